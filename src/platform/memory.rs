//! How much memory this process may use.

use std::sync::LazyLock;

/// Memory that the system would not give.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate {} MiB of memory", .0.div_ceil(1 << 20))]
pub(crate) struct OutOfMemory(pub u64);

/// Taken for the machine's memory where that cannot be asked, as in a browser.
const MODEST_MEMORY: u64 = 2 << 30;

/// The machine's memory in bytes, or the share of a container or a cluster's job. A system that
/// overcommits would grant more, and kill the process later.
pub(crate) fn memory_limit() -> u64 {
    static LIMIT: LazyLock<u64> = LazyLock::new(|| {
        let physical = physical_memory().unwrap_or(MODEST_MEMORY);
        #[cfg(target_os = "linux")]
        let physical = super::cgroup::memory_limit().map_or(physical, |limit| limit.min(physical));
        physical
    });
    *LIMIT
}

/// What tables may fill of the [limit](memory_limit), leaving room for the code and the stacks.
pub(crate) fn usable_memory() -> u64 {
    let limit = memory_limit();
    limit.saturating_sub(limit / 16 + (24 << 20)).max(limit / 4)
}

#[cfg(unix)]
fn physical_memory() -> Option<u64> {
    // SAFETY: `sysconf` only reads a setting, and answers -1 to a name that it lacks.
    let found =
        unsafe { [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|name| libc::sysconf(name)) };
    let [pages, page_size] = found.map(|number| u64::try_from(number).ok());
    pages?.checked_mul(page_size?)
}

#[cfg(windows)]
fn physical_memory() -> Option<u64> {
    use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};

    let mut status =
        MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: it writes only to the struct that it is given, whose length is set as it requires.
    let known = unsafe { GlobalMemoryStatusEx(&mut status) } != 0;
    known.then_some(status.ullTotalPhys)
}

#[cfg(not(any(unix, windows)))]
fn physical_memory() -> Option<u64> {
    None
}
