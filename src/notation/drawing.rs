//! A board as Sower draws it, whole or a line at a time.

use super::Game;
use super::error::Unreadable;
use crate::rules::{Position, Rules};

const FRAME: [char; 7] = ['+', '-', '|', '(', ')', '[', ']'];

/// A drawing without its frame and its pits' numbers, or just its FEN if that is below it.
pub(super) fn unframed(text: &str) -> Option<String> {
    let (_, rest) = text.trim_start().strip_prefix("North")?.split_once('\n')?;
    let (board, rest) = rest.split_once("South")?;
    let below = rest.split_once('\n').map_or("", |(_, below)| below);
    if let Some(fen) = below.find("fen ") {
        return Some(below[fen..].into());
    }
    let board = board.replace(FRAME, " ");
    let status = below.split_once(':').map_or(below, |(_, status)| status);
    let has_three_lines = board.lines().filter(|line| !line.trim().is_empty()).count() == 3;
    has_three_lines.then(|| format!("board {board}{status}"))
}

/// The refusal of a line that may be part of a drawing, given how it reads alone. A list cannot
/// wait for the rest, since its writer may be waiting for this line's answer.
pub(super) fn refuse_part(
    line: &str,
    alone: Result<&Game, &Unreadable>,
    rules: Rules,
) -> Option<Unreadable> {
    let bare = line.replace(FRAME, " ");
    let is_seeds = |word: &str| word.trim_end_matches('n').parse::<u32>().is_ok();
    let (count, width) = (bare.split_whitespace().count(), Position::start(rules).width());
    let is_row_or_stores = bare.split_whitespace().all(is_seeds) && [2, width].contains(&count);
    if !(is_row_or_stores || line.starts_with("+-")) {
        return None;
    }
    let cause = match alone {
        Ok(game) if game.position().width() == width => return None,
        // Stores are drawn far apart, so these are two moves with a slip.
        Err(Unreadable::Illegal { number: 2, .. }) if count == 2 && !bare.contains("  ") => {
            return None;
        }
        Err(cause @ Unreadable::Illegal { .. }) => cause.to_string(),
        _ => "this is neither moves nor a whole board".into(),
    };
    Some(Unreadable::Other(format!(
        "{cause}; a list has one position a line, so give a drawn board as one quoted argument"
    )))
}
