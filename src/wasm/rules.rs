//! The rules alone, for the package's `Game`. The host keeps each game, and nothing is kept here.
//!
//! Every export takes the rules first, as a JSON list of the protocol's option names and values.

use serde::Serialize;
use serde_json::Value;

use super::host::{emit_result, text_arguments};
use crate::coach::teaching::BoardReport;
use crate::notation;
use crate::rules::{Game, Move, Rules, Trace, excerpt};
use crate::session::{Setting, drawn_board};

/// A game after one of its moves, or at its start.
#[derive(Serialize)]
struct Ply {
    #[serde(rename = "move")]
    played: Option<Move>,
    board: BoardReport,
    /// How many of the moves before it the host must pass back with it.
    repeatable: usize,
}

impl Ply {
    fn of(game: &Game) -> Ply {
        let position = game.position();
        let reversible = match position.rules().definition().ends_on_repetition {
            true => position.moves_since_capture() as usize,
            false => 0,
        };
        Ply {
            played: game.last_turn().map(|&(_, played)| played),
            board: BoardReport::of(position),
            repeatable: reversible.min(game.length()),
        }
    }
}

/// Takes a position as the engine would, and gives each of its plies.
#[unsafe(no_mangle)]
extern "C" fn read_position() {
    let [settings, text] = text_arguments();
    emit_result(rules(&settings).and_then(|rules| {
        plies(&notation::read(&text, rules).map_err(|error| error.brief())?.game)
    }));
}

/// Takes a game in any form, and gives each of its plies.
#[unsafe(no_mangle)]
extern "C" fn read_pasted() {
    let [settings, text] = text_arguments();
    emit_result(rules(&settings).and_then(|rules| {
        plies(&notation::read_pasted(&text, rules).map_err(|error| error.brief())?.game)
    }));
}

/// Takes a game and a move, and gives the move's trace and the ply that it leads to.
#[unsafe(no_mangle)]
extern "C" fn play() {
    #[derive(Serialize)]
    struct Played {
        trace: Trace,
        ply: Ply,
    }
    let [settings, text, chosen] = text_arguments();
    emit_result(game(&settings, &text).and_then(|game| {
        let trace = trace(&game, &chosen)?;
        json(Played { ply: Ply::of(&game.after(trace.played)), trace })
    }));
}

/// Takes a game and any text.
#[unsafe(no_mangle)]
extern "C" fn is_legal() {
    let [settings, text, chosen] = text_arguments();
    emit_result(game(&settings, &text).and_then(|game| json(trace(&game, &chosen).is_ok())));
}

/// Takes a game.
#[unsafe(no_mangle)]
extern "C" fn draw() {
    let [settings, text] = text_arguments();
    let game = game(&settings, &text);
    emit_result(game.map(|game| drawn_board(game.position(), &|_, seeds| seeds.into())));
}

/// Gives the variant and the options that bear on it, as an object.
#[unsafe(no_mangle)]
extern "C" fn rules_in_force() {
    let [settings] = text_arguments();
    emit_result(rules(&settings).map(|rules| {
        // Numbers and switches are written as JSON writes them.
        let options = rules.options_in_force().map(|(name, value)| format!(",\"{name}\":{value}"));
        let variant = Value::from(rules.variant().name());
        format!("{{\"Variant\":{variant}{}}}", String::from_iter(options))
    }));
}

fn rules(settings: &str) -> Result<Rules, String> {
    let settings: Vec<(String, String)> =
        serde_json::from_str(settings).map_err(|error| error.to_string())?;
    settings
        .iter()
        .try_fold(Rules::default(), |rules, (name, value)| Setting::change_rule(rules, name, value))
}

fn game(settings: &str, text: &str) -> Result<Game, String> {
    notation::parse(text, rules(settings)?).map_err(|error| error.brief())
}

fn trace(game: &Game, chosen: &str) -> Result<Trace, String> {
    let played = chosen.parse::<Move>().map_err(|error| error.to_string())?;
    game.trace(played).map_err(|cause| format!("'{}' is illegal: {cause}", excerpt(chosen)))
}

fn plies(game: &Game) -> Result<String, String> {
    let stages = game.turns().map(|(before, _)| before).chain([game]);
    json(Vec::from_iter(stages.map(Ply::of)))
}

fn json(value: impl Serialize) -> Result<String, String> {
    serde_json::to_string(&value).map_err(|error| error.to_string())
}
