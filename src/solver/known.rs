//! What play takes as proven without a search. A solve never does.

use super::error::Halt;
use super::null_window::ScoreBound;
use super::oracle::Oracle;
use super::progress::Activity;
use super::value::MoveBounds;
use crate::rules::{Game, Move, Position};
use crate::search::Aborted;

/// A store of earlier proofs. Its margins are final ones, for the side to move.
pub(crate) trait OpeningBook {
    /// The least and the most that a legal move gives, if anything is known of it.
    fn bounds(&self, position: &Position, choice: Move) -> Option<[i32; 2]>;

    /// The margin that a strategy for this side secures from the start of this game.
    fn promise(&self, position: &Position) -> Option<i32>;

    /// The move with the greatest lower bound, and that bound.
    fn surest(&self, position: &Position) -> Option<(Move, i32)> {
        let bounded = |choice| Some((choice, self.bounds(position, choice)?[0]));
        position.choices().filter_map(bounded).min_by_key(|&(_, at_least)| -at_least)
    }
}

/// For a search that must prove everything itself.
pub(crate) struct NoBook;

impl OpeningBook for NoBook {
    fn bounds(&self, _: &Position, _: Move) -> Option<[i32; 2]> {
        None
    }

    fn promise(&self, _: &Position) -> Option<i32> {
        None
    }
}

/// Asks the book first, and then `search` if there is one.
pub(super) struct BookOracle<'a> {
    pub book: &'a dyn OpeningBook,
    pub search: Option<&'a mut dyn Oracle>,
}

impl Oracle for BookOracle<'_> {
    fn scores(&mut self, root: &Game, threshold: u32) -> Result<ScoreBound, Halt> {
        self.search.as_mut().ok_or(Aborted::Budget)?.scores(root, threshold)
    }

    fn recall(&self, position: &Position, choice: Move, target: i32) -> Option<i32> {
        match self.book.bounds(position, choice)? {
            [at_least, _] if at_least >= target => Some(at_least),
            [_, at_most] => (at_most < target).then_some(at_most),
        }
    }

    fn begin(&mut self, activity: Activity, candidates: &[MoveBounds]) {
        self.search.iter_mut().for_each(|search| search.begin(activity, candidates));
    }

    fn check_stop(&mut self) -> Result<(), Halt> {
        self.search.as_mut().map_or(Ok(()), |search| search.check_stop())
    }
}
