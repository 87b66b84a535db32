//! Putting one question to several threads, and taking the first answer.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;

use crate::platform::HAS_THREADS;

pub(super) const HEARTBEAT: Duration = Duration::from_secs(1);
const STACK_BYTES: usize = 64 << 20;
/// The longest line of a proof. The certificate's writer follows it by recursion, on such a stack.
pub(super) const MAX_PLY: usize = STACK_BYTES / 2048;

/// Runs `work` on each of `threads`, and cancels the rest when one returns. Meanwhile it calls
/// `heartbeat` now and then, and cancels them all if that says `false`. `None` if none could start.
pub(super) fn first_answer<T: Send>(
    threads: usize,
    work: impl Fn(&AtomicBool) -> T + Sync,
    mut heartbeat: impl FnMut() -> bool,
) -> Option<T> {
    let cancelled = AtomicBool::new(false);
    if !HAS_THREADS {
        return Some(work(&cancelled));
    }
    let (sender, answers) = crossbeam_channel::unbounded();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads) {
            let (work, cancelled) = (&work, &cancelled);
            let answer = move || drop(sender.send(work(cancelled)));
            if let Err(error) =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, answer)
            {
                log::warn!("a solver thread did not start: {error}");
            }
        }
        loop {
            match answers.recv_timeout(HEARTBEAT) {
                Err(RecvTimeoutError::Timeout) => cancelled.store(!heartbeat(), Relaxed),
                answer => {
                    cancelled.store(true, Relaxed);
                    return answer.ok();
                }
            }
        }
    })
}
