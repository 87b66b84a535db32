//! Saving and opening the records of `sower match`.

use std::error::Error;

use serde_json::{Value, json};

use super::request::{Forfeit, Seat};
use crate::records::{ImpossibleGame, Record, Records, Termination};
use crate::rules::Game;

/// A record file of one game.
pub(crate) fn write(
    game: &Game,
    seats: [Seat; 2],
    mut names: [Option<String>; 2],
    mut forecasts: Vec<Option<i32>>,
    forfeit: Option<Forfeit>,
    guest: Option<&str>,
) -> Result<String, ImpossibleGame> {
    let seated = seats.map(|seat| match seat {
        Seat::Person(_) => "Person".into(),
        Seat::Sower(level) => format!("Sower ({level})"),
        Seat::Guest(level) => format!("{} ({level})", guest.unwrap_or("Guest")),
    });
    let names = [0, 1].map(|side| names[side].take().unwrap_or_else(|| seated[side].clone()));
    forecasts.resize(game.length(), None);
    let mut record = Record::new(&Game::new(*game.first_position()), game.moves(), names)?;
    record.scores = forecasts;
    if let Some(Forfeit { result, termination, fault }) = forfeit {
        (record.result, record.termination, record.fault) = (Some(result), termination, fault);
        record.verify()?;
    }
    Ok(record.to_line())
}

/// The games of a record file, as a JSON list in the form that a page opens. If the file ends in
/// the middle of a further game, the last of them has `cut_off_at`, the number of that line.
pub(crate) fn read(file: &[u8]) -> Result<String, Box<dyn Error + Send + Sync>> {
    const EMPTY: &str = "it holds no whole game, expected a record file of sower match";
    let mut records = Records::new(file);
    // Each is held back until the next is read, and then kept as text, which is far smaller.
    let mut latest = describe(&records.next().ok_or(EMPTY)??);
    let mut list = String::from("[");
    for record in records.by_ref() {
        list += &format!("{},", std::mem::replace(&mut latest, describe(&record?)));
    }
    if let Some(line) = records.torn_line() {
        latest["cut_off_at"] = line.into();
    }
    Ok(format!("{list}{latest}]"))
}

fn describe(record: &Record) -> Value {
    let record = record.with_history();
    let [south, north] = &record.players;
    let [south_store, north_store] = record.stores;
    let ending = match record.termination {
        Termination::Normal => String::new(),
        other => format!(" ({other})"),
    };
    let (number, south, north) = (record.game, &south.name, &north.name);
    json!({
        "title": format!("{number}. {south} {south_store}, {north} {north_store}{ending}"),
        "game": {"rules": record.rules, "fen": record.fen, "moves": record.moves},
        "forecasts": record.scores,
        "names": [south, north],
        "result": record.result,
        "termination": record.termination,
        "fault": record.fault,
    })
}
