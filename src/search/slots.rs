//! The memory of a hash table: words that any thread may read and write, in cache lines.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::MmapMut;

use crate::tables::{OutOfMemory, prefer_huge_pages, zeroed_pages};

/// One cache line. An entry is one word, so no thread can ever see half of one.
pub(super) type Bucket = [AtomicU64; 8];

/// Up to this size, wiping is quick and leaves the pages ready. Past it, fresh pages are quicker.
const WIPED_BYTES: usize = 256 << 20;

pub(super) struct Slots {
    /// Taken once from `pages`, which keeps it alive.
    buckets: *const [Bucket],
    pages: MmapMut,
}

// SAFETY: the pointer is to memory that `pages` owns, and only atomics are reached through it.
unsafe impl Send for Slots {}
// SAFETY: as above.
unsafe impl Sync for Slots {}

impl Slots {
    pub(super) fn new(bytes: usize) -> Result<Slots, OutOfMemory> {
        let mut pages = zeroed_pages(bytes as u64)?;
        let buckets =
            std::ptr::slice_from_raw_parts(pages.as_mut_ptr().cast(), bytes / size_of::<Bucket>());
        Ok(Slots { buckets, pages })
    }

    #[inline(always)]
    pub(super) fn buckets(&self) -> &[Bucket] {
        // SAFETY: the mapping is page-aligned, long enough, writable and never moves, and any
        // bytes are a valid `AtomicU64`. Safe code would have to write every page to make them.
        unsafe { &*self.buckets }
    }

    /// For long work only: a short search of a fresh table would do little but wait for pages.
    pub(super) fn prefer_huge_pages(&self) {
        prefer_huge_pages(&self.pages);
    }

    pub(super) fn clear(&mut self) {
        let bytes = self.pages.len();
        match (bytes > WIPED_BYTES).then(|| Slots::new(bytes)) {
            Some(Ok(fresh)) => *self = fresh,
            _ => {
                self.prefer_huge_pages();
                self.pages.fill(0);
            }
        }
    }

    /// Thousandths of a sample of the entries for which `counts` holds.
    pub(super) fn permille(&self, counts: impl Fn(u64) -> bool) -> u32 {
        let sample = self.buckets().as_flattened().iter().take(1000);
        sample.map(|entry| entry.load(Relaxed)).filter(|&entry| entry != 0 && counts(entry)).count()
            as u32
    }
}
