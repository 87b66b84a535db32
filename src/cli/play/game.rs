//! The moves of a game in the terminal, and its file.

use std::fs::canonicalize;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::files::{check_creatable, open_regular, write_atomically};
use crate::records::{Record, Records};
use crate::rules::{Game, Move, Position, Side};

struct Turn {
    played: Move,
    /// What the computer expected of a move of its own.
    score: Option<i32>,
    after: Game,
}

pub(super) struct TerminalGame {
    start: Game,
    turns: Vec<Turn>,
    /// The file that this game was last written to, which alone may be replaced.
    saved_as: Option<PathBuf>,
    /// South and North, as a loaded record names them.
    pub earlier_players: Option<[String; 2]>,
}

impl TerminalGame {
    pub(super) fn new(start: Game) -> TerminalGame {
        TerminalGame { start, turns: Vec::new(), saved_as: None, earlier_players: None }
    }

    pub(super) fn load(path: &Path) -> anyhow::Result<TerminalGame> {
        let mut records = Records::new(open_regular(path)?);
        let last = (1..)
            .zip(&mut records)
            .try_fold(None, |_, (count, record)| record.map(|record| Some((count, record))))?;
        if let Some(number) = records.torn_line() {
            bail!("its last game, on line {number}, is cut short");
        }
        let (count, record) = last.context("it holds no game")?;
        let mut game = TerminalGame::new(record.start()?);
        for (index, &played) in record.moves.iter().enumerate() {
            game.push(played, record.scores.get(index).copied().flatten());
        }
        if count == 1 && record.settings.is_none() {
            game.saved_as = canonicalize(path).ok();
        }
        game.earlier_players = Some(record.players.map(|player| player.name));
        Ok(game)
    }

    pub(super) fn position(&self) -> &Position {
        self.so_far().position()
    }

    pub(super) fn so_far(&self) -> &Game {
        self.turns.last().map_or(&self.start, |turn| &turn.after)
    }

    /// The `position` command.
    pub(super) fn command(&self) -> String {
        crate::protocol::position_command(self.so_far())
    }

    pub(super) fn push(&mut self, legal: Move, score: Option<i32>) {
        self.turns.push(Turn { played: legal, score, after: self.so_far().after(legal) });
    }

    /// Goes back to before the last move of a side that is a person's. Returns whether there was one.
    pub(super) fn undo(&mut self, is_person: impl Fn(Side) -> bool) -> bool {
        let before = std::iter::once(&self.start).chain(self.turns.iter().map(|turn| &turn.after));
        let movers: Vec<_> =
            before.take(self.turns.len()).map(|game| game.position().mover()).collect();
        movers.into_iter().rposition(is_person).map(|index| self.turns.truncate(index)).is_some()
    }

    pub(super) fn restart(&mut self) {
        *self = TerminalGame::new(self.start.clone());
    }

    pub(super) fn save(&mut self, path: &Path, mut names: [String; 2]) -> anyhow::Result<()> {
        for (name, earlier) in names.iter_mut().zip(self.earlier_players.iter().flatten()) {
            let is_same = earlier.ends_with(name.as_str());
            *name = if is_same { earlier.clone() } else { format!("{earlier}, then {name}") };
        }
        let moves = self.turns.iter().map(|turn| turn.played).collect();
        let mut record = Record::new(&self.start, moves, names)?;
        record.scores = self.turns.iter().map(|turn| turn.score).collect();
        if self.saved_as.is_none() || self.saved_as != canonicalize(path).ok() {
            ensure!(!path.exists(), "it exists, expected a new name");
            check_creatable(path)?;
        }
        write_atomically(path, |file| file.write_all(record.to_line().as_bytes()))?;
        self.saved_as = canonicalize(path).ok();
        Ok(())
    }
}
