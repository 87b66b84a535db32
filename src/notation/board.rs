//! What the notations of a board share: its parts, its side to move, and the way to a position.

use super::context::Context;
use super::error::{Attempt, Unreadable, refuse};
use super::tokens::Token;
use crate::rules::{Side, excerpt};

/// The name of the one layout that never stands for the start. See [`Turn::read`].
pub(super) const FEN: &str = "a FEN";

/// One way to take a board's numbers as pits and stores.
pub(super) struct Layout {
    name: &'static str,
    /// A FEN as far as the stores.
    fen: String,
    pub width: usize,
    pub seeds: usize,
    /// No seed leaves a game, so its boards hold a whole number of seeds for each pit.
    pub could_be_reached: bool,
    pub is_a_start: bool,
}

impl Layout {
    /// South's come first, each row from its own pit 1. `stores` may be empty.
    pub(super) fn new(name: &'static str, rows: [&[Token]; 2], stores: &[&Token]) -> Layout {
        let [south, north] =
            rows.map(|row| Vec::from_iter(row.iter().map(|it| &*it.text)).join(","));
        let store = |side| stores.get(side).map_or("0", |store: &&Token| &store.text);
        let fen = format!("{south}/{north} {} {}", store(0), store(1));
        let count = |token: &Token| token.seeds().unwrap_or(0).min(u16::MAX.into()) as usize;
        let (pits, width) = (|| rows.into_iter().flatten(), rows[0].len());
        let seeds = pits().chain(stores.iter().copied()).map(count).fold(0, usize::saturating_add);
        let could_be_reached = seeds > 0 && seeds.is_multiple_of(2 * width);
        let is_a_start = could_be_reached && pits().all(|pit| count(pit) == seeds / (2 * width));
        Layout { name, fen, width, seeds, could_be_reached, is_a_start }
    }

    /// `stores` are from left to right.
    pub(super) fn drawn(top: &[Token], stores: &[Token], bottom: &[Token]) -> Layout {
        let name = "a drawn board, with North's row on top and its store on the left";
        let north: Vec<_> = top.iter().rev().cloned().collect();
        Layout::new(name, [bottom, &north], &Vec::from_iter(stores.iter().rev()))
    }
}

/// What follows the stores in a FEN.
pub(super) struct Turn {
    pub mover: Option<Side>,
    /// `pie`, `setup` or a count of moves.
    pub state: Option<String>,
}

impl Turn {
    /// Takes it out of `tokens`, and checks that only seeds are left.
    pub(super) fn take(tokens: &mut Vec<Token>, context: &Context) -> Result<Turn, Unreadable> {
        let has_count =
            matches!(&tokens[..], [_, .., side, last] if side.side().and(last.number()).is_some());
        if has_count && !context.rules()?.definition().has_no_capture_limit {
            refuse!("a number follows the side to move: put 'moves' before a move");
        }
        let state = tokens.pop_if(|last| has_count || last.is(&["pie", "setup"]));
        while tokens.pop_if(|last| last.is(&["to", "move", "play", "turn"])).is_some() {}
        tokens.retain(|token| !token.is(&["fen", "board"]));
        let mover = tokens.iter().position(|token| token.side().is_some());
        let mover = mover.and_then(|at| tokens.remove(at).side());
        if let Some(word) = tokens.iter().find(|token| token.seeds().is_none()) {
            let found = excerpt(&word.text);
            refuse!("found '{found}', expected a number of seeds, or south or north to move");
        }
        Ok(Turn { mover, state: state.map(|state| state.text) })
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
        Unreadable::Ambiguous(self.meaning(one), self.meaning(other))
    }

    pub(super) fn meaning(&self, layout: &Layout) -> String {
        format!("{} ({} pits a side), write '{}'", layout.name, layout.width, self.fen(layout))
    }

    fn fen(&self, layout: &Layout) -> String {
        let (mover, state) = (self.mover.unwrap_or(Side::South).letter(), self.state.as_deref());
        format!("{} {mover} {}", layout.fen, state.unwrap_or("")).trim_end().into()
    }
}
