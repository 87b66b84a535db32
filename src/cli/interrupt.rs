//! Requests to stop: Ctrl-C, and the SIGTERM and SIGHUP that `timeout`, Slurm or a closed terminal send.

use std::time::{Duration, Instant};

use crate::platform::hangup;

/// The exit code after any of them, as a shell reports a death by Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;
/// `timeout` signals a process and then its group. A signal this soon after another is the same request.
const SAME_REQUEST: Duration = Duration::from_millis(250);

/// Calls `handler` on a thread of its own for each request to stop. A process can listen only once.
pub(super) fn listen(mut handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    let mut latest: Option<Instant> = None;
    let on_signal = move || {
        if latest.is_none_or(|latest| latest.elapsed() > SAME_REQUEST) {
            latest = Some(Instant::now());
            handler();
        }
    };
    hangup::keeping_nohup(|| ctrlc::set_handler(on_signal))
}
