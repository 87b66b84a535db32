//! What the threads that write a certificate share.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::rules::fast::{FastGame, Played};
use crate::solver::null_window::NodeType;

/// Enough that threads seldom want the same one.
const SHARDS: u64 = 1024;
/// How long an idle thread waits before it looks for a reason to stop.
const PATIENCE: Duration = Duration::from_millis(20);

/// A board, and whether the prover or the refuter is to move.
pub(super) struct Turn<G: FastGame> {
    pub board: G::Board,
    pub node_type: NodeType,
}

/// That the prover takes `threshold` of the `total` seeds in play.
pub(super) struct Claim<G: FastGame> {
    pub turn: Turn<G>,
    pub threshold: u32,
    pub total: u32,
    /// Of the whole strategy, if all replies cost the same. It only shows progress.
    pub share: f64,
}

/// The seeds that the prover takes.
pub(super) type Thresholds<G> = HashMap<Turn<G>, u32, BuildHasherDefault<Unmixed>>;

pub(super) struct Pool<G: FastGame> {
    /// What a part may cite: the claims that some part has proven, or that wait for their own.
    citable: Vec<Mutex<Thresholds<G>>>,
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<G: FastGame> Pool<G> {
    pub(super) fn new() -> Self {
        let work = Work { waiting: Vec::new(), unfinished: 0, share_done: 0.0, parts: Vec::new() };
        let citable = (0..SHARDS).map(|_| Mutex::default()).collect();
        Pool { citable, work: work.into(), changed: Condvar::new() }
    }

    /// Starts on one side's strategy, which has no use for the other's claims.
    pub(super) fn begin(&self, claim: Claim<G>) {
        self.citable.iter().for_each(|shard| lock(shard).clear());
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

    pub(super) fn into_parts(self) -> Vec<u8> {
        std::mem::take(&mut lock(&self.work).parts)
    }

    pub(super) fn is_citable(&self, turn: &Turn<G>, threshold: u32) -> bool {
        self.shard(turn).get(turn).is_some_and(|&known| known >= threshold)
    }

    pub(super) fn make_citable(&self, turn: Turn<G>, threshold: u32) {
        let mut shard = self.shard(&turn);
        let known = shard.entry(turn).or_default();
        *known = threshold.max(*known);
    }

    fn shard(&self, turn: &Turn<G>) -> MutexGuard<'_, Thresholds<G>> {
        // A map uses the hash's lowest bits and its highest.
        lock(
            &self.citable[crate::tables::narrow::<_, usize>((G::hash(&turn.board) >> 32) % SHARDS)],
        )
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
