//! Where one thread keeps each proof: in the shared table, or in its own cache.
//!
//! Most nodes lie just above the endgame table, and those are met again soon or never. A cache that
//! fits the processor's finds nearly as many of them, with no wait for memory.

use super::proof_table::{Key, Proof, ProofTable};
use crate::platform::{Prefetches, prefetch};
use crate::rules::fast::FastGame;
use crate::tables::narrow;

/// From this gap a node's moves go in the shared table.
const SHARED_GAP: i32 = 8;
/// Without captures a small gap can take many moves to close, and their proofs would flood the cache.
const SHARED_GAP_WITHOUT_CAPTURES: i32 = 2;
const CACHE_BYTES: usize = 128 << 10;

pub(super) struct ProofStore<'a, G: FastGame> {
    pub shared: &'a ProofTable,
    shared_gap: i32,
    /// Each entry has its whole board. The default is a finished one, which nobody asks about.
    cache: Vec<(G::Board, Proof)>,
}

impl<'a, G: FastGame> ProofStore<'a, G> {
    const CACHED: usize = 1 << (CACHE_BYTES / size_of::<(G::Board, Proof)>()).ilog2();

    pub(super) fn new(shared: &'a ProofTable) -> Self {
        let has_no_captures = shared.game_id().is_some_and(|it| it.rules().no_captures());
        let shared_gap = if has_no_captures { SHARED_GAP_WITHOUT_CAPTURES } else { SHARED_GAP };
        ProofStore { shared, shared_gap, cache: vec![Default::default(); Self::CACHED] }
    }

    /// The key of a board that is met at this gap, or `None` if it belongs in the cache. A small gap
    /// does not mean a short proof where positions repeat, or where the board is so bare that few
    /// moves score.
    #[inline(always)]
    pub(super) fn key(&self, game: &G, board: &G::Board, seeds: u32, gap: i32) -> Option<Key> {
        let is_bare = 2 * seeds as usize <= 5 * game.width();
        if G::HAS_NO_CAPTURE_LIMIT || gap >= self.shared_gap || is_bare {
            self.shared.key(game, board, seeds)
        } else {
            None
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, board: &G::Board, key: Option<Key>, burst: &mut Prefetches) {
        match key {
            Some(key) => burst.push(self.shared.place(key).0),
            None => prefetch(&self.cache[Self::index(board)]),
        }
    }

    #[inline(always)]
    pub(super) fn probe(&self, board: &G::Board, key: Option<Key>) -> Option<Proof> {
        match key {
            Some(key) => self.shared.probe(key),
            None => {
                let (known, proof) = &self.cache[Self::index(board)];
                (known == board).then_some(*proof)
            }
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, board: &G::Board, key: Option<Key>, proof: Proof) {
        match key {
            Some(key) => self.shared.store(key, proof),
            None => self.cache[Self::index(board)] = (*board, proof),
        }
    }

    #[inline(always)]
    fn index(board: &G::Board) -> usize {
        narrow(G::hash(board) % Self::CACHED as u64)
    }
}
