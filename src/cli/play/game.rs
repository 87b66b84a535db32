//! The moves of a game in the terminal, and its file.

use std::fs::canonicalize;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use serde_json::{Map, Value};

use crate::cli::input_file::say;
use crate::files::{check_creatable, open_regular, write_atomically};
use crate::records::{Games, LINE_LIMIT, Ogn, Pgn, Record, Records, Termination};
use crate::rules::{Game, Move, Position, Rules, Side, StatedRules};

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

const HOLDS_SOMETHING_ELSE: &str = "it exists and holds something else, expected a new name";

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
    /// The texts that this game has been saved as.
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

    pub(super) fn load(path: &Path, flags: StatedRules) -> anyhow::Result<TerminalGame> {
        let (record, line) = read_last(path, flags)?;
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
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("ogn") => return self.export(path, Ogn::of(&self.record(names)?)?.to_string()),
            Some("pgn") => return self.export(path, Pgn::of(&self.record(names)?).to_string()),
            _ => {}
        }
        let moves = self.own_moves();
        let line = self.line(&moves, names)?;
        if path.exists() {
            let is_ours = |held: &String| {
                self.saved.contains(held) || self.loaded.iter().any(|it| it.line == *held)
            };
            ensure!(only_record(path).is_some_and(|held| is_ours(&held)), HOLDS_SOMETHING_ELSE);
            if let Some(Loaded { path: source, record, line: original }) = &self.loaded
                && canonicalize(path)? == *source
                && line != *original
            {
                let lost = match record.termination {
                    _ if !moves.starts_with(&record.moves) => Some("moves that were taken back"),
                    _ if record.settings.is_some() => Some("a game of a match"),
                    Termination::Normal | Termination::Unfinished => None,
                    Termination::Resignation | Termination::Agreement => Some("how the game ended"),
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

    /// A loaded file is never replaced by this, since its comments and tags would be lost.
    fn export(&mut self, path: &Path, text: String) -> anyhow::Result<()> {
        if path.exists() {
            let mut held = String::new();
            let is_read =
                open_regular(path)?.take(LINE_LIMIT as u64).read_to_string(&mut held).is_ok();
            ensure!(is_read && self.saved.contains(&held), HOLDS_SOMETHING_ELSE);
        } else {
            check_creatable(path)?;
        }
        write_atomically(path, |file| file.write_all(text.as_bytes()))?;
        self.saved.push(text);
        Ok(())
    }

    pub(super) fn record(&self, names: [String; 2]) -> anyhow::Result<Record> {
        let line = self.line(&self.own_moves(), names)?;
        Ok(Records::new(line.as_bytes()).next().context("the game has no record")??)
    }

    /// Without the opening of a loaded record.
    fn own_moves(&self) -> Vec<Move> {
        self.game.moves().split_off(self.game.length() - self.scores.len())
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

/// The last game of a file in any form, with its JSON.
fn read_last(path: &Path, flags: StatedRules) -> anyhow::Result<(Record, String)> {
    let (mut games, mut last) = (Games::new(open_regular(path)?, flags), None);
    ensure!(
        !games.is_record_file() || flags.with_defaults()? == Rules::default(),
        "rule flags cannot be used with a record, which has its own rules"
    );
    for game in &mut games {
        last = match game {
            Err(error) if !error.concerns_one_game() => return Err(error.into()),
            game => Some(game),
        };
    }
    if let Some(number) = games.torn_line() {
        bail!("its last game, on line {number}, is cut short");
    }
    let record = last.context("it holds no game")??;
    games.notes().iter().for_each(|note| say(&format!("note: {note}")));
    let line = games.json_of(&record);
    Ok((record, line))
}

/// The JSON of a file that holds one record and nothing else.
fn only_record(path: &Path) -> Option<String> {
    let mut records = Records::new(open_regular(path).ok()?);
    records.next()?.ok()?;
    (records.next().is_none() && records.torn_line().is_none()).then(|| records.last_json())
}
