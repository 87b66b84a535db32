//! Saving the page's game, and opening games in any form.

use std::error::Error;

use serde_json::{Value, json};

use super::error::RequestError;
use super::limits;
use super::request::ExportFormat;
use crate::notation::Context;
use crate::protocol::{ELO, Level};
use crate::records::{Games, ImpossibleGame, Ogn, Pgn, Player, Record, Termination};
use crate::rules::{Game, Outcome, Rules, Side};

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

/// A file for another program. `ending` is for a game that was decided before its end.
pub(crate) fn export(
    format: ExportFormat,
    game: &Game,
    names: [String; 2],
    ending: Option<(Outcome, Termination)>,
) -> Result<String, RequestError> {
    let mut record = Record::new(&Game::new(*game.first_position()), game.moves(), names)?;
    if let Some((result, termination)) = ending {
        (record.result, record.termination) = (Some(result), termination);
        record.verify()?;
    }
    Ok(match format {
        ExportFormat::Ogn => Ogn::of(&record)?.to_string(),
        ExportFormat::Pgn => Pgn::of(&record).to_string(),
    })
}

/// The games of a file, as a JSON list in the form that a page opens. A game that cannot be read has
/// an `error` in its place. If the file ends in the middle of a further record, the last of them has
/// `cut_off_at`, the number of that line.
///
/// `rules` are the page's, as JSON, for games that name none. Without them those are the defaults.
pub(crate) fn read(file: &[u8], rules: &[u8]) -> Result<String, Box<dyn Error + Send + Sync>> {
    let rules: Rules =
        if rules.is_empty() { Rules::default() } else { serde_json::from_slice(rules)? };
    let context = Context::default().naming(rules.into());
    let mut games = Games::new(file, context);
    let (mut list, mut latest, mut count) = (String::from("["), None::<Value>, 0);
    let (mut first_refusal, mut has_game) = (None, false);
    while count <= limits::GAMES
        && let Some(game) = games.next()
    {
        let mut refused = |cause: String| {
            first_refusal.get_or_insert_with(|| cause.clone());
            json!({"error": cause})
        };
        let next = match game {
            _ if count == limits::GAMES => {
                json!({"error": format!("only the first {count} games are read")})
            }
            Ok(record) => {
                has_game = true;
                describe(games.json_of(&record), record, games.notes())
            }
            Err(error) if !error.concerns_one_game() => return Err(error.into()),
            Err(error) => refused(error.to_string()),
        };
        // Each is held back until the next is read, and then kept as text, which is far smaller.
        list.extend(latest.replace(next).map(|earlier| format!("{earlier},")));
        count += 1;
    }
    let Some(mut latest) = latest.filter(|_| has_game) else {
        return Err(first_refusal.unwrap_or("it holds no whole game".into()).into());
    };
    if let Some(line) = games.torn_line() {
        latest["cut_off_at"] = line.into();
    }
    Ok(format!("{list}{latest}]"))
}

fn describe(line: String, mut record: Record, notes: &[String]) -> Value {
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
        "notes": notes,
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
    let is_weak_level = |level: &str| Level::NAMES[..Level::Wise as usize].contains(&level);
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
