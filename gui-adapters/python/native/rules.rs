//! Rules as keyword arguments. The library names the games and their options.

use std::iter::from_fn;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sower::rules::{Game, Phase, Position, Rules, Side, Variant};
use sower::session::{Action, Session};

use crate::errors::{bad_position, bad_value};

type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;

/// The name of every game.
#[pyfunction]
pub fn variants() -> Vec<&'static str> {
    Variant::all().map(Variant::name).collect()
}

/// What the engine answers to `ugi`.
#[pyfunction]
pub fn handshake() -> Vec<String> {
    let mut session = Session::new();
    session.send("ugi");
    let written = |action| if let Action::Write(line) = action { Some(line) } else { None };
    from_fn(|| session.next_action()).map_while(written).collect()
}

pub fn from_keywords(keywords: Keywords) -> PyResult<Rules> {
    let Some(keywords) = keywords else { return Ok(Rules::default()) };
    let variant = keywords.get_item("variant")?.map(|name| name.to_string().parse());
    let mut rules = Rules::new(variant.transpose().map_err(bad_value)?.unwrap_or_default());
    for (name, value) in keywords {
        let name = name.to_string();
        if name != "variant" {
            check_keyword(&name, rules)?;
            let value =
                value.extract().map_or_else(|_| value.to_string(), |on: bool| on.to_string());
            rules = rules.with_option(&name, &value).map_err(bad_value)?;
        }
    }
    Ok(rules)
}

/// The library takes other spellings too, which would make `seed=1` a game of one seed a pit.
fn check_keyword(name: &str, rules: Rules) -> PyResult<()> {
    let keywords = |rules: Rules| rules.options().map(|(option, _)| snake_case(option));
    if Variant::all().map(Rules::new).flat_map(keywords).any(|keyword| keyword == name) {
        return Ok(());
    }
    let (game, known) = (rules.variant(), Vec::from_iter(keywords(rules)).join(", "));
    Err(bad_value(format!("'{name:.40}' is no option: {game} takes {known}")))
}

pub fn to_keywords(py: Python<'_>, rules: Rules) -> PyResult<Bound<'_, PyDict>> {
    let keywords = PyDict::new(py);
    keywords.set_item("variant", rules.variant().name())?;
    for (name, value) in rules.options() {
        match value.parse::<u32>() {
            Ok(number) => keywords.set_item(snake_case(name), number)?,
            Err(_) => keywords.set_item(snake_case(name), value == "true")?,
        }
    }
    Ok(keywords)
}

fn snake_case(name: &str) -> String {
    let words =
        name.chars().flat_map(|it| it.is_uppercase().then_some('_').into_iter().chain([it]));
    words.skip(1).collect::<String>().to_lowercase()
}

pub fn states_pits(keywords: Keywords) -> PyResult<bool> {
    keywords.map_or(Ok(false), |keywords| keywords.contains("pits"))
}

/// The game under rules that follow from its board, and with only the moves that bear on its
/// future. So one position is one value, whether it came from a start, a FEN or an observation.
pub fn normalised(game: &Game) -> PyResult<Game> {
    let (game, given) = (game.repeatable_part(), game.position().rules());
    let set = |rules: Rules, (name, value): (_, String)| rules.with_option(name, &value);
    let mut rules =
        given.options().try_fold(Rules::new(given.variant()), set).map_err(bad_value)?;
    let first = game.first_position();
    let stored: u32 = Side::BOTH.map(|side| first.store(side)).iter().sum();
    let pits = first.width() as u32;
    let seeds = (first.seeds_in_play() + stored) / (2 * pits);
    let is_pie = (first.phase() == Phase::Pie || rules.pie_rule()).to_string();
    // A game with one size of board refuses these, and so does a number past its range.
    rules = rules.with_option("Seeds", "1").unwrap_or(rules);
    for (name, value) in
        [("Pits", pits.to_string()), ("Seeds", seeds.to_string()), ("PieRule", is_pie)]
    {
        rules = rules.with_option(name, &value).unwrap_or(rules);
    }
    let start = Game::new(Position::from_fen(&first.to_string(), rules).map_err(bad_position)?);
    game.moves()
        .into_iter()
        .try_fold(start, |game, next| game.successor(next))
        .map_err(bad_position)
}
