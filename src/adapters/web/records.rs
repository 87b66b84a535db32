//! Saving and opening the records of `sower match`.

use serde_json::{Value, json};

use super::question::{Game, Seat};
use crate::referee::records::{ImpossibleGame, ReadError, Record, Records, Termination};

/// Why a file gives no games.
#[derive(Debug, thiserror::Error)]
pub(super) enum FileError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("it holds no whole game, expected a record file of sower match")]
    Empty,
}

/// A record file of one game.
pub(super) fn write(
    game: Game,
    seats: [Seat; 2],
    mut forecasts: Vec<Option<i32>>,
    guest: Option<&str>,
) -> Result<String, ImpossibleGame> {
    let names = seats.map(|seat| match seat {
        Seat::Person(_) => "Person".into(),
        Seat::Sower(level) => format!("Sower ({level})"),
        Seat::Guest(level) => format!("{} ({level})", guest.unwrap_or("Guest")),
    });
    forecasts.resize(game.moves.len(), None);
    let mut record = Record::new(game.start, game.moves, names)?;
    record.scores = forecasts;
    Ok(record.to_line())
}

/// The games of a record file, as a JSON list in the form that a page opens.
pub(super) fn read(file: &[u8]) -> Result<String, FileError> {
    let games = Records::new(file).map(|record| Ok(describe(&record?).to_string()));
    let games = games.collect::<Result<Vec<_>, ReadError>>()?;
    if games.is_empty() { Err(FileError::Empty) } else { Ok(format!("[{}]", games.join(","))) }
}

fn describe(record: &Record) -> Value {
    let [south, north] = &record.players;
    let [south_store, north_store] = record.stores;
    let ending = match record.termination {
        Termination::Normal => String::new(),
        other => format!(" ({other})"),
    };
    let (number, south, north) = (record.game, &south.name, &north.name);
    let moves: Vec<_> = record.moves.iter().map(ToString::to_string).collect();
    json!({
        "title": format!("{number}. {south} {south_store}, {north} {north_store}{ending}"),
        "game": {"rules": record.rules, "fen": record.fen, "moves": moves},
        "forecasts": record.scores,
    })
}
