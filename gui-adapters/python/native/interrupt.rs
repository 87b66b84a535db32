//! Long work that Ctrl-C can end.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use sower::engine::StopToken;

const STACK_BYTES: usize = 32 << 20;
const SIGNAL_CHECKS: Duration = Duration::from_millis(20);

/// Runs `work` without the GIL, while this thread runs Python's signal handlers. If one raises, `stop`
/// ends the work. No thread outlives the call, so the process can fork between calls.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    stop: &StopToken,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _running = running;
                    work()
                })?;
            while ended.recv_timeout(SIGNAL_CHECKS) == Err(RecvTimeoutError::Timeout) {
                let raised = Python::try_attach(|py| py.check_signals()).transpose();
                raised.inspect_err(|_| stop.stop())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
