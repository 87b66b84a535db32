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

pub(crate) mod fast;
mod fen;
mod moves;
mod options;
mod position;
#[cfg(test)]
pub(crate) mod samples;
mod side;
mod sowing;
#[cfg(test)]
mod tests;
mod trace;

pub use fen::FenError;
pub use moves::{Move, ParseMoveError, Pit, Setup};
pub use options::{Rules, RulesError, Variant};
pub use position::{IllegalMove, Phase, Position};
pub use side::{Outcome, Side};
pub(crate) use trace::as_text;
pub use trace::{EndReason, Place, Step, Trace};

/// The most pits in a row, in any game.
pub(crate) const MAX_PITS: usize = 16;
/// The pits in a Kiothi row.
pub(crate) const KIOTHI_PITS: usize = 10;
/// A Kiothi move stops after this many laps, because some relays never end.
pub(crate) const KIOTHI_LAP_LIMIT: u32 = 1000;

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
