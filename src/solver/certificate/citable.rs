//! The claims that a part may cite: those that some part has proven, or that wait for their own.
//!
//! To forget one only costs a second proof of it, so the cheapest give way when memory is short.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::rules::fast::FastGame;
use crate::solver::null_window::NodeType;
use crate::tables::narrow;

/// Enough that threads seldom want the same one.
const SHARDS: u64 = 1024;

/// A board, and whether the prover or the refuter is to move.
pub(super) struct Turn<G: FastGame> {
    pub board: G::Board,
    pub node_type: NodeType,
}

pub(super) type TurnMap<G, T> = HashMap<Turn<G>, T, BuildHasherDefault<Unmixed>>;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The seeds that the prover takes.
    threshold: u32,
    /// The length of the proof.
    moves: u32,
}

pub(super) struct Citable<G: FastGame> {
    shards: Vec<Mutex<TurnMap<G, Entry>>>,
    /// The most entries of a shard.
    room: usize,
}

impl<G: FastGame> Citable<G> {
    /// A map has a power of two of slots, each with a control byte, and fills seven in eight.
    const SLOT_BYTES: u64 = size_of::<(Turn<G>, Entry)>() as u64 + 1;

    pub(super) fn new(bytes: u64) -> Self {
        let slots = 1 << (bytes / SHARDS / Self::SLOT_BYTES).clamp(4, 1 << 30).ilog2();
        Citable { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), room: slots / 2 * 7 / 4 }
    }

    pub(super) fn bytes(&self) -> u64 {
        let room: usize = self.shards.iter().map(|shard| lock(shard).capacity()).sum();
        room as u64 * 8 / 7 * Self::SLOT_BYTES
    }

    pub(super) fn clear(&self) {
        self.shards.iter().for_each(|shard| lock(shard).clear());
    }

    pub(super) fn contains(&self, turn: &Turn<G>, threshold: u32) -> bool {
        self.shard(turn).get(turn).is_some_and(|known| known.threshold >= threshold)
    }

    /// Adds a claim whose proof has, or is taken to have, so many moves.
    pub(super) fn insert(&self, turn: Turn<G>, threshold: u32, moves: u64) {
        let mut shard = self.shard(&turn);
        if shard.len() == self.room {
            // A new map, since one that entries were removed from may grow before it is full.
            let mut entries = Vec::from_iter(shard.drain());
            entries.select_nth_unstable_by_key(self.room / 2, |(_, entry)| entry.moves);
            *shard = entries.split_off(self.room.div_ceil(2)).into_iter().collect();
        }
        let known = shard.entry(turn).or_default();
        if threshold >= known.threshold {
            *known = Entry { threshold, moves: moves.try_into().unwrap_or(u32::MAX) };
        }
    }

    fn shard(&self, turn: &Turn<G>) -> MutexGuard<'_, TurnMap<G, Entry>> {
        // A map uses the hash's lowest bits and its highest.
        lock(&self.shards[narrow::<_, usize>((G::hash(&turn.board) >> 32) % SHARDS)])
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<G: FastGame> Clone for Turn<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: FastGame> Copy for Turn<G> {}

impl<G: FastGame> PartialEq for Turn<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.board, self.node_type) == (other.board, other.node_type)
    }
}

impl<G: FastGame> Eq for Turn<G> {}

impl<G: FastGame> Hash for Turn<G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(G::hash(&self.board));
    }
}

/// Passes on a hash that is well mixed already.
#[derive(Default)]
pub(super) struct Unmixed(u64);

impl Hasher for Unmixed {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a turn is hashed as one word");
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{samples, with_game};

    #[test]
    fn the_costliest_claims_are_kept_within_the_memory() {
        const BYTES: u64 = 1 << 20;
        fn check<G: FastGame>(game: &G) {
            let turn = |number: u32| {
                let pits = [0, 1, 2, 3].map(|digit| (number / 20u32.pow(digit) % 20).to_string());
                let fen = format!("{},1,1/1,1,1,1,1,1", pits.join(","));
                let board = game.board(&samples::position("kalah", &fen));
                Turn::<G> { board, node_type: NodeType::Cut }
            };
            let (citable, claims) = (Citable::new(BYTES), 0..60_000);
            let is_costly = |number: &u32| number.is_multiple_of(100);
            for number in claims.clone() {
                citable.insert(turn(number), 5, if is_costly(&number) { 1000 } else { 32 });
            }
            assert!((BYTES / 4..=BYTES).contains(&citable.bytes()), "{}", citable.bytes());
            for costly in claims.filter(is_costly).map(turn) {
                assert!(citable.contains(&costly, 5) && !citable.contains(&costly, 6));
            }
        }
        with_game!(&samples::position("kalah", "19,19,19,19,1,1/1,1,1,1,1,1"), |game| check(game));
    }
}
