//! What a solve is doing, for its caller to show. Nothing here bears on a result.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::proof_table::ProofTable;
use super::table_guard::TableGuard;
use super::value::MoveBounds;
use crate::rules::{Move, Side};
use crate::search::{RootScore, SearchStats};

/// The share done is judged from this many moves at the top of the tree.
pub(super) const WATCHED_PLIES: usize = 12;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Activity {
    #[default]
    Guessing,
    /// Whether the position, or one of its moves, gives at least a margin.
    Testing(Option<Move>, i32),
    /// Following the proven value to the end of the game.
    Following,
    /// Writing out this side's strategy.
    Certifying(Side),
}

/// It is sent at each change of activity, and several times a second during a search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    pub activity: Activity,
    /// How much of the activity is done, from 0 to 1, if a node's moves all cost the same.
    pub share_done: f64,
    /// The seeds of the table's next layer, while the activity waits for it.
    pub building: Option<u32>,
    /// The seeds and the bytes of the largest table that the solve could build.
    pub table_limit: Option<(u32, u64)>,
    /// What the hash tables, the endgame table and a certificate's writer hold now.
    pub bytes: u64,
    /// The playing search's estimates, the best first.
    pub guesses: Vec<RootScore>,
    /// The bounds on each move of the root. There are none before the first test.
    pub moves: Vec<MoveBounds>,
    pub stats: SearchStats,
}

/// Keeps the progress, and shows it to the caller for as long as it can be trusted.
pub(super) struct Publisher<'a> {
    now: Progress,
    guard: TableGuard<'a>,
    proofs: &'a ProofTable,
    show: &'a mut dyn FnMut(&Progress),
}

impl<'a> Publisher<'a> {
    pub(super) fn new(
        guard: TableGuard<'a>,
        proofs: &'a ProofTable,
        show: &'a mut dyn FnMut(&Progress),
    ) -> Self {
        Publisher { now: Progress::default(), guard, proofs, show }
    }

    pub(super) fn stats(&self) -> SearchStats {
        let stats = SearchStats { hashfull: self.proofs.permille(), ..self.now.stats };
        stats.with_totals(self.guard.control)
    }

    pub(super) fn update(&mut self, change: impl FnOnce(&mut Progress)) {
        change(&mut self.now);
        self.now.stats = self.stats();
        if self.guard.is_sound() {
            (self.show)(&self.now);
        }
    }
}

/// For each node at the top of one thread's line: its moves that are done, and how many it needs.
#[derive(Default)]
pub(super) struct LineProgress([[AtomicU16; 2]; WATCHED_PLIES]);

impl LineProgress {
    pub(super) fn share_done(&self) -> f64 {
        self.0.iter().rev().fold(0.0, |below, [done, all]| {
            (f64::from(done.load(Relaxed)) + below) / f64::from(all.load(Relaxed).max(1))
        })
    }

    /// The node at `ply` has `done` of the `all` moves that it is expected to need.
    pub(super) fn note_branch(&self, ply: usize, done: usize, all: usize) {
        let counts = [done, all].into_iter().chain(std::iter::repeat(0));
        for (slot, count) in self.0.iter().skip(ply).flatten().zip(counts) {
            slot.store(count.try_into().unwrap_or(u16::MAX), Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ply_refines_the_share_of_the_one_above() {
        let line = LineProgress::default();
        line.note_branch(0, 1, 2);
        line.note_branch(1, 0, 1);
        line.note_branch(2, 3, 4);
        assert_eq!(line.share_done(), 0.875);
        line.note_branch(1, 1, 2);
        assert_eq!(line.share_done(), 0.75);
    }
}
