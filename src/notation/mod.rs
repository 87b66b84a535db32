//! Positions and games as people and other programs write them.

mod bare;
mod board;
mod drawing;
mod error;
mod layout;
mod moves;
mod read;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use error::PositionError;
use error::Unreadable;
pub(crate) use read::{parse, read, read_line, without_comment};

use crate::rules::{Game, Move};

/// The longest text that is searched for a position in an unusual form.
const LONGEST_TEXT: usize = 1 << 20;

/// Plays the next move of a list.
fn play(game: &mut Game, played: Move) -> Result<(), Unreadable> {
    let number = game.length() + 1;
    game.play(played).map_err(|cause| Unreadable::Illegal { number, played, cause })
}

/// As it is written, but cut to keep a message to a line or two.
fn shortened(game: &Game) -> String {
    const SHOWN: usize = 200;
    let text = game.to_string();
    let text = text.strip_prefix("fen ").unwrap_or(&text);
    if text.len() > SHOWN { format!("{}...", &text[..SHOWN]) } else { text.into() }
}
