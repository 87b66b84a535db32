//! Tries the notations in order.

use super::context::Context;
use super::error::{Attempt, PositionError, Unreadable, refuse, shortened};
use super::{auale, command, drawing, json, kgp, moves, numbers, playstrategy, tokens};
use crate::rules::{Game, Rules};

type Notation = fn(&str, &Context) -> Attempt;

/// Notations of a whole game, which get the text as it is.
const GAMES: [Notation; 2] = [json::read, board_and_moves];
/// Notations of what may stand before the word `moves`. They get it with its punctuation in ASCII.
const BOARDS: [Notation; 6] =
    [drawing::read, auale::read, playstrategy::read, kgp::read, numbers::read, moves::read];

/// Longer text must be in the usual notation.
pub(super) const LONGEST_PASTED_TEXT: usize = 1 << 20;

/// What a text was taken to mean.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// Under the rules that the text names, if it names any.
    pub game: Game,
    /// How the text was read, unless it was in the usual notation and could mean nothing else.
    pub note: Option<String>,
}

/// Reads the usual notation alone, as Sower itself writes it. Nothing at all is the start.
pub(crate) fn parse(text: &str, rules: Rules) -> Result<Game, PositionError> {
    command::read(text, &rules.into()).map_err(|cause| PositionError { cause, rules })
}

pub(super) fn in_any_notation(text: &str, context: &Context) -> Result<Reading, Unreadable> {
    if text.trim().is_empty() {
        refuse!("no position was given");
    }
    if command::is_only_keywords(text) {
        return Err(Unreadable::Heading(text.into()));
    }
    let usual = command::read(text, context);
    // Three lines that draw this game's board are that board, even if they are legal as moves.
    let is_drawn = |game: &Game| {
        let drawn = drawing::read(text, context).ok().flatten();
        drawn.is_some_and(|(drawn, _)| drawn.position().width() == game.position().width())
    };
    if text.len() > LONGEST_PASTED_TEXT || usual.as_ref().is_ok_and(|game| !is_drawn(game)) {
        return usual.map(|game| Reading { note: other_meaning(text, &game, context), game });
    }
    match (first_of(&GAMES, text, context), usual) {
        (Ok((game, how)), _) => {
            Ok(Reading { note: Some(format!("read as {how}: {}", shortened(&game))), game })
        }
        (Err(Unreadable::Other(_) | Unreadable::Heading(_)), Err(cause))
            if command::looks_like_fen(text) =>
        {
            Err(cause)
        }
        (Err(cause), _) => Err(cause),
    }
}

fn first_of(all: &[Notation], text: &str, context: &Context) -> Result<(Game, String), Unreadable> {
    let found = all.iter().find_map(|read| read(text, context).transpose());
    found.unwrap_or_else(|| Err(Unreadable::Heading(text.into())))
}

fn board_and_moves(text: &str, context: &Context) -> Attempt {
    let text = tokens::in_ascii(text);
    let (board, list) =
        text.split_at(text.to_ascii_lowercase().find("moves").unwrap_or(text.len()));
    let (game, how) = match moves::is_start(board, list) {
        true => (context.start()?, moves::FROM_THE_START.into()),
        false => first_of(&BOARDS, board, context)?,
    };
    Ok(Some((moves::play_on(game, list)?, how)))
}

/// Legal moves with only spaces between them stay moves, but the note tells of a board that they
/// could be.
fn other_meaning(text: &str, game: &Game, context: &Context) -> Option<String> {
    let has_a_boards_length = game.length() == 2 * game.position().width() + 2;
    match has_a_boards_length.then(|| numbers::read(text, context))? {
        Err(Unreadable::Ambiguous(_, board)) => {
            Some(format!("read as {} moves; for {board}", game.length()))
        }
        _ => None,
    }
}
