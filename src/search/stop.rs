//! How another thread steers a search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::platform::Instant;

/// Cancels searches from any thread. Its clones are the same token, and it cannot be reset, so a
/// late stop never touches a search that has a new one.
///
/// ```
/// use sower::engine::{Request, Searcher, StopToken};
/// use sower::rules::{Position, Rules};
///
/// let stop = StopToken::new();
/// let request = Request::new(Position::start(Rules::default())).until_stopped(&stop);
/// let search = std::thread::spawn(move || Searcher::new().search(request));
/// stop.stop();
/// assert!(search.join().unwrap()?.best_move().is_some());
/// # Ok::<(), sower::engine::SearchError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct StopToken(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    ponder_hit: OnceLock<Instant>,
}

impl StopToken {
    /// A token that has not been stopped.
    pub fn new() -> StopToken {
        StopToken::default()
    }

    /// Ends the token's searches within milliseconds. One that starts later looks no move ahead.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`stop`](StopToken::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    /// Makes a pondering search bounded, timed from now or from its start if that is later.
    pub(crate) fn ponder_hit(&self) {
        self.0.ponder_hit.get_or_init(Instant::now);
    }

    pub(crate) fn ponder_hit_at(&self) -> Option<Instant> {
        self.0.ponder_hit.get().copied()
    }
}
