//! How many threads a limit on address space (`ulimit -v`) has room for.
//!
//! Threads that use it up make some other allocation fail, and that would abort the process.

/// A solver's stack, and the arena that glibc's allocator sets aside for a thread.
const BYTES_A_THREAD: u64 = 128 << 20;

/// At least one. The threads get half of the limit, and the tables the rest.
pub(crate) fn room_for_threads() -> usize {
    let threads = address_space_limit().map_or(u64::MAX, |bytes| bytes / 2 / BYTES_A_THREAD);
    threads.max(1).try_into().unwrap_or(usize::MAX)
}

#[cfg(target_os = "linux")]
fn address_space_limit() -> Option<u64> {
    let mut limit = libc::rlimit64 { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `getrlimit64` writes only to the struct that it is given.
    let known = unsafe { libc::getrlimit64(libc::RLIMIT_AS, &mut limit) } == 0;
    known.then_some(limit.rlim_cur)
}

#[cfg(not(target_os = "linux"))]
fn address_space_limit() -> Option<u64> {
    None
}
