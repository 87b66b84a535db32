//! The usual notation: a FEN, moves from the start, or both, as in a `position` command whose
//! keywords are all optional.

use super::context::Context;
use super::error::{Unreadable, play};
use crate::rules::Game;

pub(super) fn read(text: &str, context: &Context) -> Result<Game, Unreadable> {
    let mut words = text.split_whitespace().peekable();
    let mut skip = |keyword| words.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some();
    skip("position");
    let named_fen = skip("fen");
    let from_start = skip("startpos") || !(named_fen || text.contains('/'));
    let is_moves = |word: &&str| word.eq_ignore_ascii_case("moves");
    let mut game = if from_start {
        context.start()?
    } else {
        let fen: Vec<_> = words.by_ref().take_while(|word| !is_moves(word)).collect();
        context.board(&fen.join(" "))?
    };
    words.filter(|word| !is_moves(word)).try_for_each(|word| play(&mut game, word.parse()?))?;
    Ok(game)
}

/// Such text would read as the start, but it is a column's title or a command that lost its end.
pub(super) fn is_only_keywords(text: &str) -> bool {
    text.split_whitespace().all(|word| ["position", "moves"].contains(&&*word.to_lowercase()))
}

/// Whether the FEN's own parser is the better judge of what is wrong with the text.
pub(super) fn looks_like_fen(text: &str) -> bool {
    if text.starts_with("fen ") && !text.contains(char::is_numeric) {
        return true;
    }
    let mut words = text.trim_start_matches("position ").trim_start_matches("fen ").split(' ');
    // An `S` marks PlayStrategy's FEN.
    let is_part = |mark: char| (mark.is_alphanumeric() && !"sS".contains(mark)) || mark == ',';
    let is_row = |row: &str| row.chars().all(is_part);
    words.next().and_then(|rows| rows.split_once('/')).is_some_and(|(a, b)| is_row(a) && is_row(b))
        && words.all(|word| word.len() == 1 || word.bytes().all(|byte| byte.is_ascii_digit()))
}
