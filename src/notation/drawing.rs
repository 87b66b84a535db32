//! A board drawn on three lines, with or without borders: North's row, the stores, South's row.

use super::board::{Layout, Turn};
use super::command;
use super::context::Context;
use super::error::{Attempt, refuse};
use super::tokens::{Gap, Token, is_numbering};
use crate::rules::{Side, StatedRules};

pub(super) fn read(text: &str, context: &Context) -> Attempt {
    if !text.trim().contains('\n') || text.contains("],") || text.contains("),") {
        return Ok(None);
    }
    let lines: Vec<_> = text.lines().map(words).filter(|line| !line.is_empty()).collect();
    let (mut rows, captions): (Vec<_>, Vec<_>) =
        lines.iter().partition(|line| line.iter().all(|word| word.seeds().is_some()));
    // The pits' numbers may stand above and below.
    if rows.len() == 5 && is_numbering(rows[0]) && is_numbering(rows[4]) {
        rows = rows[1..4].into();
    }
    // `d` prints the game's name before the side to move, and then the FEN.
    let variant = captions.iter().find_map(|line| line[0].text.parse().ok());
    let context = variant.map_or(*context, |it| context.naming(StatedRules::of_variant(Some(it))));
    let has_borders = text.contains(['|', '+']) || text.contains("][") || text.contains(")(");
    let layout = match rows[..] {
        [top, stores, bottom] if stores.len() == 2 && top.len() == bottom.len() => {
            Layout::drawn(top, stores, bottom)
        }
        _ if has_borders && !text.contains("e+") => {
            refuse!("a drawn board has North's row, then a line with both stores, then South's row")
        }
        _ => return Ok(None),
    };
    if let Some(fen) = text.lines().find(|line| line.trim_start().starts_with("fen ")) {
        return Ok(Some((command::read(fen, &context)?, "a drawn board's FEN".into())));
    }
    let is_status =
        |line: &[Token]| line.iter().any(|word| word.is(&["turn", "to", "move", "play", "mover"]));
    let side = |line: &[Token]| line.iter().find_map(Token::side);
    if side(&lines[0]) == Some(Side::South) && !is_status(&lines[0]) {
        refuse!("a drawn board has North's row on top");
    }
    let status = captions.into_iter().find(|line| is_status(line));
    let status = status.or(lines.last().filter(|line| line.len() == 1 && side(line).is_some()));
    let mover = status.and_then(|line| side(line));
    if status.is_some() && mover.is_none() {
        refuse!("expected south or north to move");
    }
    let says = |word| status.is_some_and(|line| line.iter().any(|token| token.is(&[word])));
    let state = [("swap", "pie"), ("set", "setup")].into_iter().find(|&(word, _)| says(word));
    Turn { mover, state: state.map(|(_, state)| state.into()) }.read(&layout, &context)
}

/// A line's numbers and words. Everything else is a border.
fn words(line: &str) -> Vec<Token> {
    let words = line.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| Token::new(Gap::Space, word)).collect()
}
