//! A list of moves, however it is punctuated.

use super::auale;
use super::context::Context;
use super::error::{Attempt, Unreadable, play, refuse, shortened};
use super::tokens::{Gap, Token, tokens};
use crate::rules::{Game, Move, Pit, Side, excerpt};

pub(super) const FROM_THE_START: &str = "moves from the start";

pub(super) fn read(text: &str, context: &Context) -> Attempt {
    let start = context.start()?;
    let is_letters = || auale::is_letters(text.trim_matches([' ', '"']), start.position());
    if text.trim().is_empty() || !(text.contains(char::is_numeric) || is_letters()) {
        return Ok(None);
    }
    let game = play_on(start.clone(), text).map_err(|cause| {
        let hint = tokens(text).ok().and_then(|tokens| in_other_numbering(&start, &tokens));
        hint.unwrap_or(cause)
    })?;
    Ok(Some((game, FROM_THE_START.into())))
}

/// Whether what stands before a list of moves, which may be missing, means the start.
pub(super) fn is_start(before: &str, list: &str) -> bool {
    let words = before.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.map(str::to_lowercase).filter(|word| word != "position" && word != "fen");
    match &words.collect::<Vec<_>>()[..] {
        [] if list.is_empty() => ["[]", "()"].contains(&before.trim()),
        [] => list["moves".len()..].contains(char::is_alphanumeric) || list.contains("[]"),
        words => words == ["startpos"],
    }
}

/// Plays the moves on from `game`.
pub(super) fn play_on(mut game: Game, list: &str) -> Result<Game, Unreadable> {
    let mut tokens = tokens(list)?;
    tokens.retain(|token| !token.is(&["moves"]));
    if tokens.iter().skip(1).any(|token| token.gap >= Gap::Border) {
        refuse!("moves have no bars or slashes between them");
    }
    let (mut rest, is_numbered) = (&tokens[..], has_turn_numbers(&tokens));
    while let [Token { text, is_dotted, .. }, after @ ..] = rest {
        rest = after;
        let moves = match text.chars().last() {
            _ if is_numbered && *is_dotted && !rest.is_empty() => Vec::new(),
            Some(':') => vec![format!("{text}{}", destinations(&mut rest).join(",")).parse()?],
            _ if auale::is_letters(text, game.position()) => {
                auale::moves(game.position().mover(), text)?
            }
            _ => vec![pit_of_mover(&text.to_lowercase(), &game)?.parse()?],
        };
        moves.into_iter().try_for_each(|played| play(&mut game, played))?;
    }
    Ok(game)
}

/// In `1. 3 6 2. 5` the full stops mark the numbers of turns, and in `3. 6.` floats.
pub(super) fn has_turn_numbers(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|first| first.is_dotted) && !tokens.iter().all(|it| it.is_dotted)
}

/// Takes a setup's destinations, which go on for as long as the same mark separates them.
fn destinations<'a>(rest: &mut &'a [Token]) -> Vec<&'a str> {
    let mark = rest.get(1).map(|second| second.gap).filter(|gap| *gap < Gap::Cell);
    let belongs = |&(index, token): &(usize, &Token)| {
        (index == 0 || Some(token.gap) == mark) && token.number().is_some()
    };
    let (taken, after) = rest.split_at(rest.iter().enumerate().take_while(belongs).count());
    *rest = after;
    taken.iter().map(|token| token.text.as_str()).collect()
}

/// A pit may be named as in a trace, `s3` or `n3`, if that side is to move.
fn pit_of_mover<'a>(text: &'a str, game: &Game) -> Result<&'a str, Unreadable> {
    let (mover, number) = (game.position().mover(), game.length() + 1);
    let pit_of =
        |side: Side| text.strip_prefix(side.letter()).filter(|it| it.parse::<u8>().is_ok());
    if pit_of(!mover).is_some() {
        refuse!("move {number}, {}, is {}'s, but {mover} is to move", excerpt(text), !mover);
    }
    Ok(pit_of(mover).unwrap_or(text))
}

/// The refusal of numbers that are a legal game as other programs number the pits: from 0, or on
/// round the board through North's row. It shows that game in Sower's numbers.
pub(super) fn in_other_numbering(start: &Game, tokens: &[Token]) -> Option<Unreadable> {
    let width = start.position().width() as u32;
    tokens.iter().find(|token| token.number().is_some_and(|n| n == 0 || n > width))?;
    let numberings = [[0, 0], [0, width], [0, width + 1], [1, width + 1], [1, width + 2]];
    numberings.into_iter().find_map(|first_pits @ [south, north]| {
        let mut game = start.clone();
        for token in tokens {
            let index = token.number()?.checked_sub(first_pits[game.position().mover().index()])?;
            game.play(Move::Sow(Pit::new(index.checked_add(1)?)?)).ok()?;
        }
        let north = if north > 0 { format!(", and North's from {north}") } else { String::new() };
        Some(Unreadable::Other(format!(
            "each side's pits are numbered from 1: if these moves count from {south}{north}, \
             write '{}'",
            shortened(&game)
        )))
    })
}
