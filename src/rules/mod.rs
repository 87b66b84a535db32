//! The games: positions, moves, notation and traces. No I/O and no threads.
//!
//! ```
//! use sower::rules::{Position, Rules};
//!
//! let mut position = Position::start(Rules::default());
//! position.play("3".parse()?)?;
//! assert_eq!(position.to_string(), "4,4,0,5,5,5/4,4,4,4,4,4 1 0 s");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod deal;
mod definition;
mod encoding;
pub(crate) mod fast;
mod fen;
mod game;
mod game_id;
mod games;
mod moves;
mod named;
mod options;
mod position;
#[cfg(test)]
pub(crate) mod samples;
mod side;
mod sowing;
mod start_kind;
mod stated;
#[cfg(test)]
mod tests;
mod trace;
mod variant;

pub use batch::{Batch, BatchStep, StepError};
pub(crate) use definition::{Definition, Mark, RuleOption, TableBuilder};
pub use encoding::Encoding;
pub use fen::FenError;
pub use game::Game;
pub(crate) use game_id::GameId;
pub(crate) use games::{
    KIOTHI_LAP_LIMIT, MANGALA_PITS, MANGALA_SEEDS, OWARE_PITS, OWARE_SEEDS, with_game,
};
pub use moves::{Move, ParseMoveError, Pit, Setup};
pub use named::ReadError;
pub use options::{Rules, RulesError};
pub use position::{IllegalMove, Phase, Position};
pub use side::{Outcome, Side};
pub(crate) use sowing::MOST_QUIET_MOVES;
pub(crate) use start_kind::StartKind;
pub(crate) use stated::{FlagError, StatedRules};
pub(crate) use trace::as_text;
pub use trace::{EndReason, Place, Step, Trace};
pub use variant::Variant;

/// The most pits in a row, in any game.
pub(crate) const MAX_PITS: usize = 16;
/// The pits in a row of Kiothi, whose setup moves have a place for each.
pub(crate) const KIOTHI_PITS: usize = 10;

/// Alternatives for a message: `a, b or c`.
pub(crate) fn one_of(names: &[&str]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => names.concat(),
    }
}

/// A count and its noun: `1 seed`, `2 seeds`.
pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Text from a file or an engine, made safe for a terminal and kept to one line.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// User text cut to a length that fits in an error message, with control characters escaped.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::new();
    for character in text.chars().take(SHOWN) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        shown.push_str("...");
    }
    shown
}
