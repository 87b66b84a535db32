//! The books at hand, and what they say of a position.

use std::path::{Path, PathBuf};

use super::built_in::BuiltIn;
use super::format::{Book, BookError};
use crate::rules::{GameId, Move, Position, Side};
use crate::solver::OpeningBook;

/// The built-in books, and a user's own.
pub(crate) struct Books {
    pub is_on: bool,
    own: Option<(PathBuf, Book)>,
}

impl Default for Books {
    fn default() -> Books {
        Books { is_on: true, own: None }
    }
}

impl Books {
    pub(crate) fn open(&mut self, path: Option<&Path>) -> Result<(), BookError> {
        self.own = path.map(|path| Ok((path.into(), Book::open(path)?))).transpose()?;
        Ok(())
    }

    /// Why the user's own book is of no use for this position, if it is not.
    pub(crate) fn mismatch(&self, position: &Position) -> Option<BookError> {
        let (path, own) = self.own.as_ref().filter(|_| self.is_on)?;
        own.check_game(path, GameId::of(position)).err()
    }

    /// A built-in book that may hold this position, and that has yet to be fetched.
    #[cfg(js_worker)]
    pub(crate) fn missing(&self, position: &Position) -> Option<&'static str> {
        let (built_in, header) = BuiltIn::of(position).filter(|_| self.is_on)?;
        let may_hold = position.seeds_in_play() >= header.fewest_seeds;
        (may_hold && built_in.book().is_none()).then_some(built_in.name)
    }

    fn at_hand(&self, position: &Position) -> impl Iterator<Item = &Book> {
        let own = self.own.as_ref().map(|(_, book)| book);
        let built_in = || BuiltIn::of(position)?.0.book();
        self.is_on.then(|| own.into_iter().chain(built_in())).into_iter().flatten()
    }
}

impl OpeningBook for Books {
    fn bounds(&self, position: &Position, choice: Move) -> Option<[i32; 2]> {
        let known = self.at_hand(position).filter_map(|book| book.bounds(position, choice));
        known.min_by_key(|[at_least, at_most]| at_most - at_least)
    }

    fn promise(&self, position: &Position) -> Option<i32> {
        // A swap is no part of a strategy, and changes who it would be for.
        let applies = position.mover() == Side::South && !position.rules().pie_rule();
        let mut headers = self.at_hand(position).map(|book| book.header);
        Some(headers.find(|it| applies && it.strategy > 0 && it.is_for(position))?.promise)
    }
}
