//! A list of moves, however it is punctuated.

use super::tokens::{Gap, Suffix, Token};
use super::{Game, Unreadable};
use crate::rules::{Side, excerpt};

/// Plays the moves on from `game`.
pub(super) fn play(mut game: Game, tokens: &[Token]) -> Result<Game, Unreadable> {
    // In `1. 3 6 2. 5` the full stops mark the numbers of turns, and in `3. 6.` floats.
    let is_dotted = |token: &Token| token.suffix == Suffix::Dot;
    let numbered = tokens.first().is_some_and(is_dotted) && !tokens.iter().all(is_dotted);
    let mut rest = tokens;
    while let [token, after @ ..] = rest {
        rest = after;
        if token.is(&["moves"]) || (numbered && is_dotted(token) && !rest.is_empty()) {
            continue;
        }
        let text = match token.suffix {
            Suffix::Colon => format!("{}:{}", token.text, destinations(&mut rest).join(",")),
            Suffix::Nki => format!("{}n", token.text),
            Suffix::None | Suffix::Dot => pit_of_mover(&token.text, &game)?.into(),
        };
        super::play(&mut game, text.parse()?)?;
    }
    Ok(game)
}

/// Takes a setup's destinations, which go on for as long as the same mark separates them.
fn destinations<'a>(rest: &mut &'a [Token]) -> Vec<&'a str> {
    let mark = rest.get(1).map(|second| second.gap).filter(|gap| *gap < Gap::Cell);
    let belongs = |&(index, token): &(usize, &Token)| {
        (index == 0 || Some(token.gap) == mark)
            && token.number().is_some()
            && token.suffix == Suffix::None
    };
    let (taken, after) = rest.split_at(rest.iter().enumerate().take_while(belongs).count());
    *rest = after;
    taken.iter().map(|token| token.text.as_str()).collect()
}

/// A pit may be named as in a trace, `s3` or `n3`, if that side is to move.
fn pit_of_mover<'a>(text: &'a str, game: &Game) -> Result<&'a str, Unreadable> {
    let named = Side::BOTH.into_iter().find_map(|side| {
        let pit = text.strip_prefix(side.letter())?;
        pit.parse::<u32>().is_ok().then_some((side, pit))
    });
    match named {
        None => Ok(text),
        Some((side, pit)) if side == game.position().mover() => Ok(pit),
        Some((side, _)) => Err(Unreadable::Other(format!(
            "move {}, {}, is {side}'s, but {} is to move",
            game.length() + 1,
            excerpt(text),
            !side
        ))),
    }
}
