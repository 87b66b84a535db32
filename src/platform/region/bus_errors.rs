//! Surviving a mapped file that is cut short, which would otherwise end the process with SIGBUS.
//!
//! The handler puts zeros in place of the mapping and counts the fault, so that the read goes on
//! and its owner can throw away what came of it. Any other SIGBUS goes to the earlier handler.

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::{iter, mem, ptr};

/// An entry of a list that only grows, so that a signal handler can walk it with no lock.
#[derive(Default)]
struct Range {
    /// 0 while the entry is free.
    start: AtomicUsize,
    length: AtomicUsize,
    next: OnceLock<Box<Range>>,
}

static RANGES: OnceLock<Box<Range>> = OnceLock::new();
static EARLIER_ACTION: OnceLock<libc::sigaction> = OnceLock::new();
static PAGE_BYTES: AtomicUsize = AtomicUsize::new(1);
static FAULTS: AtomicUsize = AtomicUsize::new(0);

/// Covers a mapping until it is dropped, which must be before the mapping is.
pub(super) struct BusErrorGuard(&'static Range);

impl BusErrorGuard {
    pub(super) fn new(address: *const u8, length: usize) -> BusErrorGuard {
        EARLIER_ACTION.get_or_init(install);
        let offset = address.addr() % PAGE_BYTES.load(SeqCst);
        let mut range: &Range = RANGES.get_or_init(Box::default);
        while range.start.compare_exchange(0, address.addr() - offset, SeqCst, SeqCst).is_err() {
            range = range.next.get_or_init(Box::default);
        }
        range.length.store(offset + length, SeqCst);
        BusErrorGuard(range)
    }
}

impl Drop for BusErrorGuard {
    fn drop(&mut self) {
        self.0.length.store(0, SeqCst);
        self.0.start.store(0, SeqCst);
    }
}

pub(super) fn faults() -> usize {
    FAULTS.load(SeqCst)
}

fn install() -> libc::sigaction {
    // SAFETY: zeros are a valid `sigaction`, and the handler has the form that `SA_SIGINFO` asks.
    unsafe {
        PAGE_BYTES.store(libc::sysconf(libc::_SC_PAGESIZE) as usize, SeqCst);
        let (mut action, mut earlier): (libc::sigaction, libc::sigaction) = mem::zeroed();
        action.sa_sigaction = handle as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(libc::SIGBUS, &action, &mut earlier);
        earlier
    }
}

/// The start and length of the guarded mapping that holds an address.
fn mapping_at(address: usize) -> Option<(usize, usize)> {
    iter::successors(RANGES.get(), |range| range.next.get()).find_map(|range| {
        let (start, length) = (range.start.load(SeqCst), range.length.load(SeqCst));
        // Another thread may have given the entry to another mapping between the two loads.
        (address.wrapping_sub(start) < length && start != 0 && range.start.load(SeqCst) == start)
            .then_some((start, length))
    })
}

extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the system passes a valid `info`. The pages replaced are those of a read-only mapping
    // that is still alive, since it is being read, and both calls are plain system calls.
    unsafe {
        if let Some((start, length)) = mapping_at((*info).si_addr().addr()) {
            FAULTS.fetch_add(1, SeqCst);
            let flags = libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_FIXED;
            let start = ptr::without_provenance_mut(start);
            if libc::mmap(start, length, libc::PROT_READ, flags, -1, 0) != libc::MAP_FAILED {
                return;
            }
        }
        // The faulting instruction runs again, and this time the earlier handler gets the signal.
        libc::sigaction(signal, EARLIER_ACTION.get().unwrap_or(&mem::zeroed()), ptr::null_mut());
    }
}
