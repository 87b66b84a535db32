//! Living within a limit on address space (`ulimit -v`).
//!
//! Threads that use it up make some other allocation fail, and that would abort the process.

use super::threads::HAS_THREADS;

/// The largest stack of a thread that searches: the solver's.
const SEARCH_STACK_BYTES: u64 = 64 << 20;

/// How many threads may search.
pub(crate) fn room_for_threads() -> usize {
    if HAS_THREADS { room_for(SEARCH_STACK_BYTES) } else { 1 }
}

/// How many stacks of this size fit in half of the limit, and at least one. Tables get the rest.
pub(crate) fn room_for(stack_bytes: u64) -> usize {
    let stacks = limit().map_or(u64::MAX, |bytes| bytes / 2 / stack_bytes);
    stacks.max(1).try_into().unwrap_or(usize::MAX)
}

/// Under a limit, stops glibc's allocator from setting aside 64 MiB for each thread.
pub(crate) fn allocate_sparingly() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if limit().is_some() {
        // SAFETY: `mallopt` takes only numbers, and locks the allocator while it changes a setting.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

fn limit() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return rlimit::Resource::AS.get_soft().ok().filter(|&bytes| bytes != rlimit::INFINITY);
    #[cfg(not(target_os = "linux"))]
    None
}
