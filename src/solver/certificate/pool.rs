//! What the threads that write a certificate share.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::citable::{Citable, Turn, lock};
use crate::rules::fast::{FastGame, Played};
use crate::solver::null_window::NodeType;

/// How long an idle thread waits before it looks for a reason to stop.
const PATIENCE: Duration = Duration::from_millis(20);

/// That the prover takes `threshold` of the `total` seeds in play.
pub(super) struct Claim<G: FastGame> {
    pub turn: Turn<G>,
    pub threshold: u32,
    pub total: u32,
    /// Of the whole strategy, if all replies cost the same. It only shows progress.
    pub share: f64,
}

pub(super) struct Pool<G: FastGame> {
    pub citable: Citable<G>,
    work: Mutex<Work<G>>,
    changed: Condvar,
}

struct Work<G: FastGame> {
    /// The newest is last and goes first, which keeps to what the solver's tables hold.
    waiting: Vec<Claim<G>>,
    /// The parts that are waiting or being written.
    unfinished: usize,
    share_done: f64,
    parts: Vec<u8>,
}

impl<G: FastGame> Pool<G> {
    /// With so many bytes for the claims that can be cited.
    pub(super) fn new(bytes: u64) -> Self {
        let work = Work { waiting: Vec::new(), unfinished: 0, share_done: 0.0, parts: Vec::new() };
        Pool { citable: Citable::new(bytes), work: work.into(), changed: Condvar::new() }
    }

    /// Starts on one side's strategy, which has no use for the other's claims.
    pub(super) fn begin(&self, claim: Claim<G>) {
        self.citable.clear();
        let mut work = lock(&self.work);
        (work.waiting, work.unfinished, work.share_done) = (vec![claim], 1, 0.0);
    }

    /// A claim to write a part for, unless none turns up soon.
    pub(super) fn take(&self) -> Option<Claim<G>> {
        let is_idle = |work: &mut Work<G>| work.waiting.is_empty() && work.unfinished > 0;
        let waited = self.changed.wait_timeout_while(lock(&self.work), PATIENCE, is_idle);
        waited.unwrap_or_else(PoisonError::into_inner).0.waiting.pop()
    }

    /// Takes the part for a claim with this share, and the claims that it left to new parts.
    pub(super) fn finish(&self, part: &[u8], share: f64, deferred: Vec<Claim<G>>) {
        let mut work = lock(&self.work);
        work.parts.extend(part);
        work.share_done += share - deferred.iter().map(|claim| claim.share).sum::<f64>();
        work.unfinished = work.unfinished + deferred.len() - 1;
        work.waiting.extend(deferred.into_iter().rev());
        self.changed.notify_all();
    }

    pub(super) fn is_done(&self) -> bool {
        lock(&self.work).unfinished == 0
    }

    pub(super) fn share_done(&self) -> f64 {
        lock(&self.work).share_done
    }

    pub(super) fn bytes(&self) -> u64 {
        self.citable.bytes() + lock(&self.work).parts.len() as u64
    }

    pub(super) fn into_parts(self) -> Vec<u8> {
        std::mem::take(&mut lock(&self.work).parts)
    }
}

impl<G: FastGame> Claim<G> {
    /// What is left to show after a move, which is one of so many in the strategy.
    pub(super) fn after(&self, played: &Played<G::Board>, moves: usize) -> Claim<G> {
        let taken = if self.turn.node_type == NodeType::Cut { played.gain } else { 0 };
        Claim {
            turn: Turn { board: played.board, node_type: self.turn.node_type.after(played) },
            threshold: self.threshold.saturating_sub(taken),
            total: self.total - played.gain,
            share: self.share / moves as f64,
        }
    }
}
