//! The positions that the pairs of games start from.

mod balance;
mod book;
mod dealt;
mod random;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub(crate) use book::Book;
pub(crate) use dealt::DealtOpenings;
pub(crate) use random::RandomOpenings;

use crate::rules::{Game, Position};

/// A finite list of openings, none of them a finished game, and never empty.
pub(crate) trait Source {
    fn next_opening(&mut self) -> Option<Game>;
    /// Goes back to the first opening.
    fn rewind(&mut self);
    /// Tells this source from others, for `--resume`.
    fn identity(&self) -> String;
    /// Whether it is known beforehand that all its openings are the same.
    fn is_single(&self) -> bool;
}

/// A source's openings by number, starting again when they run out.
pub(crate) struct Openings {
    source: Box<dyn Source>,
    latest: Option<Game>,
    drawn: u32,
    distinct: Option<u32>,
}

impl Openings {
    pub(crate) fn new(source: impl Source + 'static) -> Openings {
        Openings { source: Box::new(source), latest: None, drawn: 0, distinct: None }
    }

    pub(crate) fn identity(&self) -> String {
        self.source.identity()
    }

    pub(crate) fn is_single(&self) -> bool {
        self.source.is_single()
    }

    /// How many openings there are, once they have had to repeat.
    pub(crate) fn repeating_after(&self) -> Option<u32> {
        self.distinct
    }

    /// The opening of this number, from 0. Numbers must not go down from call to call.
    ///
    /// It draws all those before it too, which can take minutes, so it stops when told to give up.
    pub(crate) fn get(&mut self, number: u32, give_up: impl Fn() -> bool) -> Option<Game> {
        while self.drawn <= number {
            if give_up() {
                return None;
            }
            let spent = self.distinct.is_some_and(|count| self.drawn.is_multiple_of(count));
            self.latest = if spent { None } else { self.source.next_opening() };
            if self.latest.is_none() {
                self.distinct.get_or_insert(self.drawn);
                self.source.rewind();
                self.latest = self.source.next_opening();
            }
            self.drawn += 1;
        }
        Some(self.latest.clone().expect("a source is never empty"))
    }
}

/// Stands for a position in a set of those seen, at a tenth of the size.
fn position_key(position: &Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(position)
}
