//! Large zeroed memory, straight from the system.

use memmap2::MmapMut;

/// Memory that the system would not give.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate {} MiB of memory", .0.div_ceil(1 << 20))]
pub(crate) struct OutOfMemory(pub u64);

/// Zeroed bytes that cost nothing until touched.
pub(crate) fn zeroed_pages(bytes: u64) -> Result<MmapMut, OutOfMemory> {
    let length = usize::try_from(bytes).ok().filter(|_| bytes <= physical_memory());
    length.and_then(|length| MmapMut::map_anon(length).ok()).ok_or(OutOfMemory(bytes))
}

/// Asks for huge pages, where there are any: random reads of a large table otherwise miss the TLB
/// as well as the cache. The first touch of each can then take milliseconds.
pub(crate) fn prefer_huge_pages(pages: &MmapMut) {
    #[cfg(target_os = "linux")]
    if let Err(error) = pages.advise(memmap2::Advice::HugePage) {
        log::debug!("no huge pages: {error}");
    }
    #[cfg(not(target_os = "linux"))]
    let _ = pages;
}

/// The machine's memory in bytes. A system that overcommits would grant more, and kill us later.
pub(crate) fn physical_memory() -> u64 {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        // SAFETY: `sysconf` only reads a setting, and answers -1 to a name that it lacks.
        let found = unsafe { [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|n| libc::sysconf(n)) };
        if let [Ok(pages), Ok(page_size)] = found.map(u64::try_from) {
            return pages.saturating_mul(page_size);
        }
    }
    u64::MAX
}
