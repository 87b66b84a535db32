//! A pasted board: its labels, its side to move, and its numbers in the groups that they came in.

use super::Unreadable;
use super::layout::{Layout, Numbers};
use super::tokens::{Gap, Suffix, Token};
use crate::rules::{Phase, Position, Rules, Side, excerpt};

/// Words which say that a board follows, and not moves.
const BOARD_WORDS: &[&str] = &["fen", "board", "state", "pits", "rows", "row", "houses"];
const TURN_WORDS: &[&str] = &["turn", "to", "move", "play", "mover", "player", "side", "current"];
const STORE_WORDS: &[&str] = &["store", "score", "stores", "scores"];

/// Whether there is anything here that only a board has.
pub(super) fn is_marked(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| {
        token.gap >= Gap::Slash
            || token.suffix == Suffix::Nki
            || token.side().is_some()
            || token.is(BOARD_WORDS)
            || token.is(STORE_WORDS)
    })
}

/// The position, and in words how its numbers were taken.
pub(super) fn read(tokens: &[Token], rules: Rules) -> Result<(Position, String), Unreadable> {
    if is_heading_or_row(tokens, rules) {
        return Err(Unreadable::Other("this is a heading or one row, not a whole board".into()));
    }
    let mut tokens = tokens.to_vec();
    let ending = FenTail::take(&mut tokens, rules)?;
    let is_labelled = tokens.iter().any(|token| token.side().is_some());
    let known = |token: &Token| {
        token.number().is_some()
            || token.side().is_some()
            || [BOARD_WORDS, TURN_WORDS, STORE_WORDS].iter().any(|words| token.is(words))
    };
    if let Some(unknown) = tokens.iter().find(|token| !known(token)) {
        return Err(Unreadable::Other(format!(
            "found '{}', expected a number of seeds, or south or north to move",
            excerpt(&unknown.text)
        )));
    }
    let tail = format!("{}{}", ending.mover.unwrap_or(Side::South).letter(), ending.state);
    let numbers = Numbers { rules, tail: &tail };
    let layout =
        if is_labelled { labelled(&tokens, numbers)? } else { numbers.lay_out(&tokens)? };
    let mut position = Position::from_fen(&layout.fen(&tail), rules)?;
    // Only a FEN can say that the pie rule is open or a setup due, so a bare start means the start.
    let start = Position::start(rules);
    let is_fen = tokens.iter().any(|token| token.gap == Gap::Slash);
    if !is_fen && ending.state.is_empty() && same_board(&position, &start) {
        position = start;
    }
    let assumed = if ending.mover.is_none() { ", with South to move" } else { "" };
    Ok((position, format!("{}{assumed}", layout.description)))
}

/// `pits 1 2 3 4` and `South 4 4 4 4` would each pass for a board of one pit.
fn is_heading_or_row(tokens: &[Token], rules: Rules) -> bool {
    let numbers = || tokens.iter().filter_map(Token::number);
    let (count, sides) = (numbers().count(), tokens.iter().filter_map(Token::side).count());
    let has_label = tokens.iter().any(|token| token.number().is_none() && !token.is(&["fen"]));
    let counts = numbers().eq(1..=count as u32) || numbers().rev().eq(1..=count as u32);
    let is_row = count == Position::start(rules).width()
        && matches!(tokens, [side, next, ..] if side.side().is_some() && next.number().is_some());
    count > 2
        && sides < 2
        && tokens.iter().all(|token| token.gap < Gap::Slash)
        && (is_row || (has_label && counts))
}

fn same_board(one: &Position, other: &Position) -> bool {
    let seen = |position: &Position| {
        let fen = position.to_string();
        fen.split(' ').take(4).map(String::from).collect::<Vec<_>>()
    };
    seen(one) == seen(other)
}

/// What follows the stores in a FEN.
struct FenTail {
    mover: Option<Side>,
    /// With a space before it, if there is one.
    state: String,
}

impl FenTail {
    fn take(tokens: &mut Vec<Token>, rules: Rules) -> Result<FenTail, Unreadable> {
        let has_state = match tokens.as_slice() {
            [.., last] if last.is(&["pie", "setup"]) => true,
            [.., before, side, count] if side.side().is_some() && count.number().is_some() => {
                before.number().is_some() && tokens.iter().filter_map(Token::side).count() == 1
            }
            _ => false,
        };
        let state = if has_state { tokens.pop() } else { None };
        let mover = mover_index(tokens).and_then(|index| tokens.remove(index).side());
        if let [.., word, number] = tokens.as_slice()
            && word.is(TURN_WORDS)
            && number.number().is_some()
            && mover.is_none()
        {
            return Err(numbered_player(number));
        }
        let is_setup = Position::start(rules).phase() == Phase::Setup;
        if state.as_ref().is_some_and(|state| state.number().is_some()) && !is_setup {
            return Err(Unreadable::Other(
                "a number follows the side to move: put 'moves' before a move, \
                 or set the Variant option to kiothi for a move count"
                    .into(),
            ));
        }
        Ok(FenTail {
            mover,
            state: state.map_or(String::new(), |state| format!(" {}", state.text)),
        })
    }
}

pub(super) fn numbered_player(number: &Token) -> Unreadable {
    Unreadable::Other(format!(
        "player {} may be South or North, as programs count from 0 or from 1: write s or n",
        excerpt(&number.text)
    ))
}

/// The side that labels no numbers: the only one named, the last word, or one beside `turn`.
fn mover_index(tokens: &[Token]) -> Option<usize> {
    let sides: Vec<_> = (0..tokens.len()).filter(|&at| tokens[at].side().is_some()).collect();
    let labels_nothing = |&at: &usize| {
        tokens.get(at + 1).is_none_or(|next| next.side().is_some() || next.is(&["to", "turn"]))
    };
    if sides.len() == 1 { Some(sides[0]) } else { sides.into_iter().find(labels_nothing) }
}

/// Rows and stores under the names of their sides, in any order.
fn labelled<'a>(tokens: &'a [Token], numbers: Numbers) -> Result<Layout<'a>, Unreadable> {
    const BOTH_STORES: usize = 4;
    // South's row, North's row, South's store, North's store, and a pair of stores.
    let mut parts: [Vec<&Token>; 5] = Default::default();
    let (mut part, mut named) = (None, Vec::new());
    for token in tokens {
        if let Some(side) = token.side() {
            part = Some(side.index());
            named.push(side);
        } else if token.is(&STORE_WORDS[2..]) {
            part = Some(BOTH_STORES);
        } else if token.is(STORE_WORDS) {
            part = Some(part.map_or(BOTH_STORES, |part| 2 + part % 2));
        } else if token.number().is_some() {
            parts[part.ok_or_else(unlabelled)?].push(token);
        }
    }
    let [south, north, south_store, north_store, both] = parts;
    let description = "the rows as labelled, each from its own pit 1";
    match (&south_store[..], &north_store[..], &both[..]) {
        _ if south.is_empty() || north.is_empty() => Err(unlabelled()),
        ([], [], []) => numbers.two_groups(&south, &north, Gap::Bracket),
        // An unlabelled pair after North's row and then South's could be in either order.
        ([], [], [one, other]) if named[0] == Side::North && one.text != other.text => {
            let order = |stores, first| Layout::new(first, &south, &north, Some(stores));
            Err(numbers.either(
                order([one, other], "South's store first"),
                order([other, one], "North's store first"),
            ))
        }
        ([one], [other], []) | ([], [], [one, other]) => {
            Ok(Layout::new(description, &south, &north, Some([one, other])))
        }
        _ => Err(Unreadable::Other("expected one store for each side".into())),
    }
}

fn unlabelled() -> Unreadable {
    Unreadable::Other("expected one side to move, or a row after each of south and north".into())
}
