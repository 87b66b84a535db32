//! Saving and opening the records of `sower match`.

use std::error::Error;

use serde_json::{Value, json};

use crate::protocol::{ELO, Level};
use crate::records::{ImpossibleGame, Player, Record, Records, Termination};
use crate::rules::{Game, Side};

/// A record file of one game. The page's forecasts are all made at full strength.
pub(crate) fn write(
    game: &Game,
    names: [String; 2],
    mut forecasts: Vec<Option<i32>>,
) -> Result<String, ImpossibleGame> {
    forecasts.resize(game.length(), None);
    let mut record = Record::new(&Game::new(*game.first_position()), game.moves(), names)?;
    record.noiseless_from = forecasts.iter().any(Option::is_some).then_some(0);
    record.scores = forecasts;
    Ok(record.to_line())
}

/// The games of a record file, as a JSON list in the form that a page opens. If the file ends in
/// the middle of a further game, the last of them has `cut_off_at`, the number of that line.
pub(crate) fn read(file: &[u8]) -> Result<String, Box<dyn Error + Send + Sync>> {
    const EMPTY: &str = "it holds no whole game, expected a record file of sower match";
    let mut records = Records::new(file);
    // Each is held back until the next is read, and then kept as text, which is far smaller.
    let mut latest = describe(records.next().ok_or(EMPTY)??, records.last_json());
    let mut list = String::from("[");
    while let Some(record) = records.next() {
        let next = describe(record?, records.last_json());
        list += &format!("{},", std::mem::replace(&mut latest, next));
    }
    if let Some(line) = records.torn_line() {
        latest["cut_off_at"] = line.into();
    }
    Ok(format!("{list}{latest}]"))
}

fn describe(mut record: Record, line: String) -> Value {
    let is_noisy = record.players.each_ref().map(is_weakened);
    let turns = record.turns().take(record.noiseless_from.unwrap_or(usize::MAX));
    let movers: Vec<Side> = turns.map(|(before, _)| before.mover()).collect();
    for (score, mover) in record.scores.iter_mut().zip(movers) {
        score.take_if(|_| is_noisy[usize::from(mover == Side::North)]);
    }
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
        "line": line,
    })
}

/// Whether a player is below full strength, where Sower adds random noise to its scores.
fn is_weakened(player: &Player) -> bool {
    // The command's flags, then the options that override them, as `name value name value`.
    let options = player.options.iter().map(|(name, value)| format!(" {name} {value}"));
    let setup = (player.command.clone() + &options.collect::<String>()).to_lowercase();
    let words: Vec<_> = setup.split([' ', '=', '"', '\'']).filter(|it| !it.is_empty()).collect();
    let value = |name: &str| {
        words.windows(2).rfind(|pair| pair[0].trim_start_matches("--") == name).map(|pair| pair[1])
    };
    let is_weak_level = |level: &str| Level::NAMES[..Level::NAMES.len() - 1].contains(&level);
    let is_weak_elo =
        |elo: &str| elo.parse().is_ok_and(|it| (*ELO.start()..*ELO.end()).contains(&it));
    match (value("uci_limitstrength"), value("level")) {
        (Some("true"), _) => value("uci_elo").is_none_or(is_weak_elo),
        (_, Some(level)) => is_weak_level(level) || matches!(level, "1" | "2" | "3" | "4"),
        // Whoever took over a seat added no noisy score.
        _ => (player.name.split(", then ").next())
            .and_then(|name| name.strip_suffix(')')?.rsplit_once(" ("))
            .is_some_and(|(_, it)| is_weak_level(it) || is_weak_elo(it.trim_end_matches(" Elo"))),
    }
}
