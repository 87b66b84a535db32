//! Running one search on several threads, and taking the first result.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;

use super::error::SearchError;
use crate::platform::HAS_THREADS;

const HEARTBEAT: Duration = Duration::from_millis(250);
const STACK_BYTES: usize = 64 << 20;
/// The longest line of a proof. The certificate's writer follows it by recursion, on such a stack.
pub(super) const MAX_PLY: usize = STACK_BYTES / 2048;

/// Runs `work` on each of `threads`, and cancels the rest when one returns. Meanwhile it calls
/// `heartbeat` now and then, and cancels them all if that says `false`.
pub(super) fn first_result<T: Send>(
    threads: usize,
    work: impl Fn(&AtomicBool) -> T + Sync,
    mut heartbeat: impl FnMut() -> bool,
) -> Result<T, SearchError> {
    let cancelled = AtomicBool::new(false);
    if !HAS_THREADS {
        return Ok(work(&cancelled));
    }
    let (sender, results) = crossbeam_channel::unbounded();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads) {
            let (work, cancelled) = (&work, &cancelled);
            let result = move || drop(sender.send(work(cancelled)));
            if let Err(error) =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, result)
            {
                log::warn!("a solver thread did not start: {error}");
            }
        }
        loop {
            match results.recv_timeout(HEARTBEAT) {
                Err(RecvTimeoutError::Timeout) => _ = cancelled.fetch_or(!heartbeat(), Relaxed),
                result => {
                    cancelled.store(true, Relaxed);
                    return result.map_err(|_| SearchError::NoThread);
                }
            }
        }
    })
}
