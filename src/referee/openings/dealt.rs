//! Dealt starts as openings, each different from those before.

use std::collections::HashSet;

use super::{Source, position_key};
use crate::rules::{Game, Position, StartKind};

/// Seeds in a row that give no new start, after which there are taken to be no more.
const FRUITLESS_SEEDS: usize = 40;

pub(crate) struct DealtOpenings<F> {
    kind: StartKind,
    first_seed: u64,
    next_seed: u64,
    deal: F,
    seen: HashSet<u64>,
}

impl<E, F: FnMut(u64) -> Result<Position, E>> DealtOpenings<F> {
    /// The starts that `deal` gives for `seed` and the numbers after it. It fails if the first does.
    pub(crate) fn new(kind: StartKind, seed: u64, mut deal: F) -> Result<Self, E> {
        deal(seed)?;
        Ok(DealtOpenings { kind, first_seed: seed, next_seed: seed, deal, seen: HashSet::new() })
    }
}

impl<E, F: FnMut(u64) -> Result<Position, E>> Source for DealtOpenings<F> {
    fn next_opening(&mut self) -> Option<Game> {
        (0..FRUITLESS_SEEDS).find_map(|_| {
            let start = (self.deal)(self.next_seed).ok();
            self.next_seed = self.next_seed.wrapping_add(1);
            start.filter(|it| self.seen.insert(position_key(it))).map(Game::new)
        })
    }

    fn rewind(&mut self) {
        self.next_seed = self.first_seed;
        self.seen.clear();
    }

    fn is_single(&self) -> bool {
        false
    }

    fn identity(&self) -> String {
        format!("{} starts", self.kind)
    }
}
