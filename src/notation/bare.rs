//! Text with no keyword, whose numbers may be moves or a board.

use super::error::{Meaning, Unreadable};
use super::tokens::{Gap, Suffix, Token};
use super::{Game, board, moves};
use crate::rules::{Position, Rules};

/// The game, and in words how it was read.
pub(super) fn moves_or_board(all: &[Token], rules: Rules) -> Result<(Game, String), Unreadable> {
    let as_board = || {
        let (position, how) = board::read(all, rules)?;
        Ok((Game::new(position), how))
    };
    if board::is_marked(all) {
        return as_board();
    }
    let start = Position::start(rules);
    let as_moves = moves::play(Game::start(rules), all);
    let from_start = |game| (game, "moves from the start".into());
    let is_plain = |token: &Token| token.number().is_some() && token.suffix != Suffix::Colon;
    if !all.iter().all(is_plain) || all.iter().skip(1).any(|token| token.gap == Gap::Arrow) {
        let is_mostly_board = as_moves.is_err() && all.len() > 2 * start.width();
        let has_no_move = all.iter().any(|token| token.number() == Some(0));
        return if is_mostly_board && has_no_move && !all.iter().all(is_plain) {
            as_board()
        } else {
            as_moves.map(from_start)
        };
    }
    let strays = all.iter().filter(|token| !is_pit(token, &start)).count();
    let has_rows = all.iter().skip(1).any(|token| token.gap == Gap::Bracket)
        && all.iter().skip(1).any(|token| token.gap != Gap::Bracket);
    let fits = all.len() == 2 * start.width() + 2;
    let as_list = |written| Meaning { description: format!("{} moves", all.len()), written };
    match (as_moves, as_board()) {
        (Ok(game), Ok((board, description))) if fits || has_rows => {
            let written = board.position().to_string();
            Err(Unreadable::ambiguous(as_list(game.to_string()), Meaning { description, written }))
        }
        (Ok(game), _) => Ok(from_start(game)),
        (Err(_), board) if has_rows || (fits && strays > 0) => board,
        (Err(cause), board) => match (counted_from_zero(all, rules), board) {
            (Some(game), _) => Err(Unreadable::Other(format!(
                "pits are numbered from 1: if these moves count from 0, write '{}'",
                super::shortened(&game)
            ))),
            // One stray number is more likely a slip in a list of moves than a board.
            (None, board) if strays > 1 && all.len() > 5 => board,
            (None, Ok((board, how))) if is_whole(board.position(), &start, all) => Ok((board, how)),
            (None, Ok((board, how))) if fits => {
                Err(Unreadable::Other(format!("{cause}; for {how}, write '{}'", board.position())))
            }
            (None, _) => Err(cause),
        },
    }
}

fn is_pit(token: &Token, start: &Position) -> bool {
    token.number().is_some_and(|number| (1..=start.width()).contains(&(number as usize)))
}

/// Whether the numbers are a board of the game that the rules set up, with all its seeds.
fn is_whole(board: &Position, start: &Position, all: &[Token]) -> bool {
    let seeds = all.iter().filter_map(Token::number).fold(0, u32::saturating_add);
    board.width() == start.width() && seeds == start.seeds_in_play()
}

/// The game that the numbers are if each is one too low, as a program's indices are.
fn counted_from_zero(all: &[Token], rules: Rules) -> Option<Game> {
    all.iter().find(|token| token.number() == Some(0))?;
    let raised = all.iter().filter_map(Token::number).map(|pit| pit.saturating_add(1).to_string());
    super::parse(&Vec::from_iter(raised).join(" "), rules).ok()
}
