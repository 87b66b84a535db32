//! What a solve is doing and what it has proven, for another thread to read while it runs.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::rules::{Move, Side};
use crate::search::MoveBounds;

/// The share done is judged from this many moves at the top of the tree.
pub(super) const WATCHED_PLIES: usize = 12;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Activity {
    #[default]
    Guessing,
    /// Whether the position, or one of its moves, gives at least a margin.
    Asking(Option<Move>, i32),
    /// Following the proven value to the end of the game.
    Following,
    /// Writing out this side's strategy.
    Certifying(Side),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    pub activity: Activity,
    /// The seeds of the table's next layer, while the activity waits for it.
    pub building: Option<u32>,
    pub nodes: u64,
    /// The bounds on each move of the root. There are none before the first question.
    pub moves: Vec<MoveBounds>,
}

impl Snapshot {
    /// The least and the most that the root's margin can be.
    pub(crate) fn bounds(&self) -> Option<[i32; 2]> {
        let best = |bound: fn(&MoveBounds) -> i32| self.moves.iter().map(bound).max();
        Some([best(|it| it.at_least)?, best(|it| it.at_most)?])
    }
}

#[derive(Default)]
pub(crate) struct SolveStatus {
    snapshot: Mutex<Snapshot>,
    /// For each node of the current line: its moves that are done, and above those how many it needs.
    branches: [AtomicU16; WATCHED_PLIES],
}

impl SolveStatus {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Snapshot> {
        self.snapshot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn reset(&self) {
        *self.lock() = Snapshot::default();
        self.forget_branches(0);
    }

    /// How much of the activity is done, from 0 to 1, if a node's moves all cost the same.
    pub(crate) fn share_done(&self) -> f64 {
        let branches = self.branches.iter().rev().map(|branch| branch.load(Relaxed).to_le_bytes());
        branches.fold(0.0, |below, [done, all]| (f64::from(done) + below) / f64::from(all.max(1)))
    }

    pub(super) fn begin(&self, activity: Activity) {
        self.lock().activity = activity;
        self.forget_branches(0);
    }

    /// The node at `ply` has `done` of the `all` moves that it is expected to need.
    pub(super) fn note_branch(&self, ply: usize, done: usize, all: usize) {
        if let Some(branch) = self.branches.get(ply) {
            branch.store(u16::from_le_bytes([done as u8, all as u8]), Relaxed);
            self.forget_branches(ply + 1);
        }
    }

    fn forget_branches(&self, from: usize) {
        self.branches[from..].iter().for_each(|branch| branch.store(0, Relaxed));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ply_refines_the_share_of_the_one_above() {
        let status = SolveStatus::default();
        status.note_branch(0, 1, 2);
        status.note_branch(1, 0, 1);
        status.note_branch(2, 3, 4);
        assert_eq!(status.share_done(), 0.875);
        status.note_branch(1, 1, 2);
        assert_eq!(status.share_done(), 0.75);
    }
}
