//! How another thread steers one search.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// The stop token of one search. Each search has its own, so a late `stop` cannot touch the next.
#[derive(Debug, Default)]
pub(crate) struct Control {
    stopped: AtomicBool,
    ponder_hit: OnceLock<Instant>,
}

impl Control {
    /// Ends the search. One that has not started yet answers as `depth 0`.
    pub(crate) fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// Makes a pondering search bounded, timed from now or from its start if that is later.
    pub(crate) fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Instant::now);
    }

    pub(crate) fn ponder_hit_at(&self) -> Option<Instant> {
        self.ponder_hit.get().copied()
    }
}
