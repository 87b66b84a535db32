//! A signal to stop, which lets a solve say what it has proven.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::cli::interrupt::{self, INTERRUPTED};
use crate::engine::StopToken;

pub(super) struct Interrupt {
    pub stop: StopToken,
    /// Whether an answer is due. Otherwise the process may be waiting for input, and just exits.
    is_busy: Arc<AtomicBool>,
}

impl Interrupt {
    pub(super) fn listen() -> Interrupt {
        let interrupt = Interrupt { stop: StopToken::new(), is_busy: Arc::default() };
        let (stop, is_busy) = (interrupt.stop.clone(), Arc::clone(&interrupt.is_busy));
        let handler = move || match is_busy.swap(false, SeqCst) {
            true => stop.stop(),
            false => std::process::exit(INTERRUPTED.into()),
        };
        if let Err(error) = interrupt::listen(handler) {
            log::warn!("a signal will end the solve without its bounds: {error}");
        }
        interrupt
    }

    /// Until [`answered`](Self::answered), one signal only stops the search.
    pub(super) fn defer(&self) {
        self.is_busy.store(true, SeqCst);
    }

    /// Returns false if there was a signal meanwhile.
    pub(super) fn answered(&self) -> bool {
        self.is_busy.swap(false, SeqCst)
    }
}
