//! Rows and stores under the names of their sides, in any order: `south 4 4 4, north 4 4 4`.

use super::board::{Layout, STORE_WORDS, Turn};
use super::context::Context;
use super::error::{Attempt, refuse};
use super::numbers::two_groups;
use super::tokens::{Gap, Token, tokens};
use crate::rules::Side;

pub(super) fn read(text: &str, context: &Context) -> Attempt {
    const UNLABELLED: &str = "expected one side to move, or a row after each of south and north";
    const BOTH_STORES: usize = 4;
    let mut tokens = tokens(text)?;
    if tokens.iter().filter_map(Token::side).count() < 2 {
        return Ok(None);
    }
    let turn = Turn::take(&mut tokens, context)?;
    // South's row, North's row, South's store, North's store, and a pair of stores.
    let (mut parts, mut part) = (<[Vec<Token>; 5]>::default(), None);
    for token in &tokens {
        if let Some(side) = token.side() {
            part = Some(side.index());
        } else if token.is(&["stores", "scores"]) {
            part = Some(BOTH_STORES);
        } else if token.is(STORE_WORDS) {
            part = Some(part.map_or(BOTH_STORES, |part| 2 + part % 2));
        } else if token.seeds().is_some() {
            let Some(part) = part else { refuse!("{UNLABELLED}") };
            parts[part].push(token.clone());
        }
    }
    let [south, north, south_store, north_store, both] = &parts;
    let layout = |name, stores: [&Token; 2]| Layout::new(name, [south, north], &stores);
    let is_north_first = tokens.iter().find_map(Token::side) == Some(Side::North);
    let layout = match (&south_store[..], &north_store[..], &both[..]) {
        _ if south.is_empty() || north.is_empty() => refuse!("{UNLABELLED}"),
        ([], [], []) => two_groups([south, north], Gap::Bracket, &turn, context),
        ([], [], [one, other]) if is_north_first && one.text != other.text => Err(turn.either(
            &layout("South's store first", [one, other]),
            &layout("North's store first", [other, one]),
        )),
        ([one], [other], []) | ([], [], [one, other]) => {
            Ok(layout("the rows as labelled, each from its own pit 1", [one, other]))
        }
        _ => refuse!("expected one store for each side"),
    };
    turn.read(&layout?, context)
}
