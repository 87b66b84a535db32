//! The moves of a game in the terminal, and its file.

use std::fs::canonicalize;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use serde_json::{Map, Value};

use crate::files::{check_creatable, open_regular, write_atomically};
use crate::records::{Record, Records, Termination};
use crate::rules::{Game, Move, Position, Side};

/// The fields of a record that stop being true when its moves change.
const FIELDS_OF_THE_MOVES: [&str; 9] = [
    "result",
    "termination",
    "end_reason",
    "stores",
    "moves",
    "scores",
    "times_ms",
    "fault",
    "match",
];

struct Loaded {
    path: PathBuf,
    record: Record,
    /// The record as the file has it, with any fields that this program does not know.
    line: String,
}

pub(super) struct TerminalGame {
    /// Where `new` goes back to.
    start: Game,
    game: Game,
    /// For each move that a save writes: the computer's score, if it played at full strength.
    scores: Vec<Option<i32>>,
    /// Empty, unless a loaded record has times.
    times_ms: Vec<f64>,
    turn_began: Instant,
    loaded: Option<Loaded>,
    /// The lines that this game has been saved as.
    saved: Vec<String>,
}

impl TerminalGame {
    /// Any moves of `start` are part of the game.
    pub(super) fn new(start: Game) -> TerminalGame {
        TerminalGame {
            scores: vec![None; start.length()],
            game: start.clone(),
            start,
            times_ms: Vec::new(),
            turn_began: Instant::now(),
            loaded: None,
            saved: Vec::new(),
        }
    }

    pub(super) fn load(path: &Path) -> anyhow::Result<TerminalGame> {
        let (_, record, line) = read_last(path)?;
        let mut game = TerminalGame::new(record.start()?);
        record.moves.iter().for_each(|&played| game.game.push(played));
        (game.scores, game.times_ms) = (record.scores.clone(), record.times_ms.clone());
        game.scores.resize(record.moves.len(), None);
        game.loaded = Some(Loaded { path: canonicalize(path)?, record, line });
        Ok(game)
    }

    pub(super) fn position(&self) -> &Position {
        self.game.position()
    }

    pub(super) fn so_far(&self) -> &Game {
        &self.game
    }

    /// South and North, as a loaded record names them.
    pub(super) fn loaded_players(&self) -> Option<[&str; 2]> {
        Some(self.loaded.as_ref()?.record.players.each_ref().map(|player| &*player.name))
    }

    pub(super) fn push(&mut self, legal: Move, score: Option<i32>) {
        let time = std::mem::replace(&mut self.turn_began, Instant::now()).elapsed();
        if !self.times_ms.is_empty() && self.times_ms.len() == self.scores.len() {
            self.times_ms.push(time.as_millis() as f64);
        }
        self.game.push(legal);
        self.scores.push(score);
    }

    /// Goes back to before the last move of a side that is a person's. Returns whether there was one.
    pub(super) fn undo(&mut self, is_person: impl Fn(Side) -> bool) -> bool {
        let mut earlier = self.game.clone();
        for kept in (0..self.scores.len()).rev() {
            earlier.undo();
            if is_person(earlier.position().mover()) {
                self.game = earlier;
                self.scores.truncate(kept);
                self.times_ms.truncate(kept);
                return true;
            }
        }
        false
    }

    pub(super) fn restart(&mut self) {
        *self = TerminalGame::new(self.start.clone());
    }

    /// Replaces a file only if that loses nothing but moves which were played and undone here.
    pub(super) fn save(&mut self, path: &Path, names: [String; 2]) -> anyhow::Result<()> {
        let moves = self.game.moves().split_off(self.game.length() - self.scores.len());
        let line = self.line(&moves, names)?;
        if path.exists() {
            let is_ours = |held: &String| {
                self.saved.contains(held) || self.loaded.iter().any(|it| it.line == *held)
            };
            ensure!(
                matches!(read_last(path), Ok((1, _, held)) if is_ours(&held)),
                "it exists and holds something else, expected a new name"
            );
            if let Some(Loaded { path: source, record, line: original }) = &self.loaded
                && canonicalize(path)? == *source
                && line != *original
            {
                let lost = match record.termination {
                    _ if !moves.starts_with(&record.moves) => Some("moves that were taken back"),
                    _ if record.settings.is_some() => Some("a game of a match"),
                    Termination::Normal | Termination::Unfinished => None,
                    _ => Some("how the game was forfeited"),
                };
                if let Some(lost) = lost {
                    bail!("it exists and holds {lost}, expected a new name");
                }
            }
        } else {
            check_creatable(path)?;
        }
        write_atomically(path, |file| writeln!(file, "{line}"))?;
        self.saved.push(line);
        Ok(())
    }

    /// The game's record, without a line ending.
    fn line(&self, moves: &[Move], names: [String; 2]) -> anyhow::Result<String> {
        let first = Game::new(*self.game.first_position());
        let opening = if self.loaded.is_some() { &self.start } else { &first };
        let mut record = Record::new(opening, moves.into(), names.clone())?;
        (record.scores, record.times_ms) = (self.scores.clone(), self.times_ms.clone());
        match &self.loaded {
            None => Ok(record.to_line().trim_end().into()),
            Some(loaded) if loaded.record.moves == moves => Ok(loaded.line.clone()),
            Some(loaded) => loaded.continued_as(&record, names),
        }
    }
}

impl Loaded {
    /// The loaded line with the moves of `record`. Every other field is kept, known or not.
    fn continued_as(&self, record: &Record, names: [String; 2]) -> anyhow::Result<String> {
        #[derive(serde::Serialize)]
        struct VersionFirst {
            version: Option<Value>,
            #[serde(flatten)]
            fields: Map<String, Value>,
        }
        let mut fields: Map<String, Value> = serde_json::from_str(&self.line)?;
        let mut new: Map<String, Value> = serde_json::from_str(&record.to_line())?;
        for field in FIELDS_OF_THE_MOVES {
            fields.remove(field);
            fields.extend(new.remove_entry(field));
        }
        for (side, (earlier, name)) in self.record.players.iter().zip(names).enumerate() {
            if !earlier.name.ends_with(&name)
                && let Some(slot) = fields["players"][side].get_mut("name")
            {
                *slot = format!("{}, then {name}", earlier.name).into();
            }
        }
        Ok(serde_json::to_string(&VersionFirst { version: fields.remove("version"), fields })?)
    }
}

/// The number of games in a file, and the last of them with its JSON.
fn read_last(path: &Path) -> anyhow::Result<(usize, Record, String)> {
    let (mut records, mut last) = (Records::new(open_regular(path)?), None);
    for (count, record) in (1..).zip(&mut records) {
        last = Some((count, record?));
    }
    if let Some(number) = records.torn_line() {
        bail!("its last game, on line {number}, is cut short");
    }
    let (count, record) = last.context("it holds no game")?;
    Ok((count, record, records.last_json()))
}
