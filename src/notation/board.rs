//! What the notations of a board share: its parts, its side to move, and the way to a position.

use super::context::Context;
use super::error::{Attempt, Meaning, Unreadable};
use super::tokens::Token;
use crate::rules::{Side, excerpt};

/// Words which say that a board follows, and not moves.
pub(super) const BOARD_WORDS: &[&str] = &["fen", "board", "state", "pits", "rows", "row", "houses"];
pub(super) const STORE_WORDS: &[&str] = &["store", "score", "stores", "scores"];
pub(super) const TURN_WORDS: &[&str] =
    &["turn", "to", "move", "play", "mover", "player", "side", "current"];
/// The name of the one layout that never stands for the start. See [`Turn::read`].
pub(super) const FEN: &str = "a FEN";

/// One way to take a board's numbers as pits and stores.
pub(super) struct Layout {
    name: &'static str,
    /// South's and North's, each from its own pit 1.
    rows: [Vec<Token>; 2],
    /// South's and North's, or none.
    stores: Vec<Token>,
}

impl Layout {
    pub(super) fn new(name: &'static str, rows: [&[Token]; 2], stores: &[&Token]) -> Layout {
        Layout {
            name,
            rows: rows.map(Vec::from),
            stores: stores.iter().copied().cloned().collect(),
        }
    }

    /// `stores` are from left to right.
    pub(super) fn drawn(top: &[Token], stores: &[Token], bottom: &[Token]) -> Layout {
        let name = "a drawn board, with North's row on top and its store on the left";
        let reversed = |tokens: &[Token]| tokens.iter().rev().cloned().collect();
        Layout { name, rows: [bottom.into(), reversed(top)], stores: reversed(stores) }
    }

    pub(super) fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub(super) fn seeds(&self) -> u64 {
        self.rows.iter().flatten().chain(&self.stores).filter_map(Token::seeds).map(u64::from).sum()
    }

    /// No seed leaves a game, so its boards hold a whole number of seeds for each pit.
    pub(super) fn could_be_reached(&self) -> bool {
        self.seeds() > 0 && self.seeds().is_multiple_of(2 * self.width() as u64)
    }

    pub(super) fn is_a_start(&self) -> bool {
        let each = self.seeds() / (2 * self.width() as u64);
        let is_full = |pit: &Token| pit.seeds().map(u64::from) == Some(each);
        self.could_be_reached() && self.rows.iter().flatten().all(is_full)
    }
}

/// What follows the stores in a FEN.
#[derive(Default)]
pub(super) struct Turn {
    pub mover: Option<Side>,
    /// `pie`, `setup` or Kiothi's count of moves.
    pub state: Option<String>,
}

impl Turn {
    /// Takes it out of `tokens`, and checks that only seeds and known labels are left.
    pub(super) fn take(tokens: &mut Vec<Token>, context: &Context) -> Result<Turn, Unreadable> {
        let sides: Vec<_> = (0..tokens.len()).filter(|&at| tokens[at].side().is_some()).collect();
        let state = match &tokens[..] {
            [.., last] if last.is(&["pie", "setup"]) => tokens.pop(),
            [.., _, _, count] if sides == [tokens.len() - 2] && count.number().is_some() => {
                if !context.rules()?.definition().has_no_capture_limit {
                    let cause = "a number follows the side to move: put 'moves' before a move";
                    return Err(Unreadable::Other(cause.into()));
                }
                tokens.pop()
            }
            _ => None,
        };
        // The mover is the only side that is named, or the one that labels no numbers.
        let is_label = |next: &Token| next.side().is_none() && !next.is(&["to", "turn"]);
        let mover =
            sides.iter().find(|&&at| sides.len() == 1 || !tokens.get(at + 1).is_some_and(is_label));
        let mover = mover.and_then(|&at| tokens.remove(at).side());
        let is_known = |token: &&Token| {
            token.seeds().is_some()
                || token.side().is_some()
                || [BOARD_WORDS, TURN_WORDS, STORE_WORDS].iter().any(|it| token.is(it))
        };
        if let Some(unknown) = tokens.iter().find(|token| !is_known(token)) {
            return Err(Unreadable::Other(format!(
                "found '{}', expected a number of seeds, or south or north to move",
                excerpt(&unknown.text)
            )));
        }
        let is_player = |pair: &&[Token]| pair[0].is(TURN_WORDS) && pair[1].number().is_some();
        match tokens.windows(2).find(is_player).filter(|_| mover.is_none()) {
            Some(pair) => Err(numbered_player(&pair[1])),
            None => Ok(Turn { mover, state: state.map(|state| state.text) }),
        }
    }

    pub(super) fn read(&self, layout: &Layout, context: &Context) -> Attempt {
        let fen = self.fen(layout);
        // Only a FEN can say that the pie rule is open or a setup due, so a bare start has them.
        let is_start = layout.name != FEN && context.usual_start()?.to_string().starts_with(&fen);
        let game = if is_start { context.start() } else { context.board(&fen) }?;
        let assumed = if self.mover.is_none() { ", with South to move" } else { "" };
        Ok(Some((game, format!("{}{assumed}", layout.name))))
    }

    /// The refusal of numbers that fit two layouts.
    pub(super) fn either(&self, one: &Layout, other: &Layout) -> Unreadable {
        Unreadable::ambiguous(self.meaning(one), self.meaning(other))
    }

    pub(super) fn meaning(&self, layout: &Layout) -> Meaning {
        let name = format!("{} ({} pits a side)", layout.name, layout.width());
        Meaning { name, written: self.fen(layout) }
    }

    fn fen(&self, layout: &Layout) -> String {
        let join =
            |tokens: &[Token], mark| Vec::from_iter(tokens.iter().map(|it| &*it.text)).join(mark);
        let [south, north] = layout.rows.each_ref().map(|row| join(row, ","));
        let stores =
            if layout.stores.is_empty() { "0 0".into() } else { join(&layout.stores, " ") };
        let (mover, state) = (self.mover.unwrap_or(Side::South).letter(), self.state.as_deref());
        format!("{south}/{north} {stores} {mover} {}", state.unwrap_or("")).trim_end().into()
    }
}

pub(super) fn numbered_player(number: &Token) -> Unreadable {
    Unreadable::Other(format!(
        "player {} may be South or North, as programs count from 0 or from 1: write s or n",
        excerpt(&number.text)
    ))
}
