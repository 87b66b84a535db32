//! Large blocks of memory, each lent in one way only: as bytes, or as atomic words.

use std::fs::File;
use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::memory::{OutOfMemory, memory_limit};
use super::region::Region;

/// Up to this size, wiping is quick and leaves the pages ready. Past it, fresh pages are quicker.
const WIPED_BYTES: usize = 256 << 20;

fn zeroed(bytes: u64) -> Result<Region, OutOfMemory> {
    let length = usize::try_from(bytes).ok().filter(|_| bytes <= memory_limit());
    length.and_then(Region::zeroed).ok_or(OutOfMemory(bytes))
}

/// Bytes that no longer change.
pub(crate) struct ReadOnlyPages(Region);

impl ReadOnlyPages {
    /// Maps a part of a file, so that processes share one copy of it.
    ///
    /// # Safety
    ///
    /// Another program may change the file, and if it cuts it short the bytes turn to zeros. So no
    /// unsafe code may depend on their values, nor on reading the same value twice.
    pub(crate) unsafe fn of_file(
        file: &File,
        offset: u64,
        length: usize,
    ) -> io::Result<ReadOnlyPages> {
        Region::of_file(file, offset, length).map(ReadOnlyPages)
    }

    /// How many times this process has failed to read a mapped file, and got zeros.
    pub(crate) fn faults() -> usize {
        Region::faults()
    }
}

impl Deref for ReadOnlyPages {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        // SAFETY: the region is initialised, and is written only through a `&mut Pages`.
        unsafe { &*self.0.bytes() }
    }
}

/// Bytes to fill, which start as zeros.
pub(crate) struct Pages(ReadOnlyPages);

impl Pages {
    pub(crate) fn zeroed(bytes: u64) -> Result<Pages, OutOfMemory> {
        zeroed(bytes).map(|region| Pages(ReadOnlyPages(region)))
    }

    /// Random reads of a large table otherwise miss the TLB as well as the cache. The first touch
    /// of each huge page can take milliseconds.
    pub(crate) fn prefer_huge_pages(&self) {
        self.0.0.prefer_huge_pages();
    }

    pub(crate) fn freeze(self) -> ReadOnlyPages {
        self.0
    }
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: a zeroed region is writable, and `&mut self` excludes every other borrow of it.
        unsafe { &mut *self.0.0.bytes() }
    }
}

/// A hash table's entry is one word of these, so no thread can ever see half of one.
pub(crate) type CacheLine = [AtomicU64; 8];

/// Words that any thread may read and write, which start as zeros.
///
/// Safe code would have to write every page to make them, which an unused table should not cost.
pub(crate) struct AtomicPages(Region);

impl AtomicPages {
    pub(crate) fn zeroed(bytes: usize) -> Result<AtomicPages, OutOfMemory> {
        zeroed(bytes as u64).map(AtomicPages)
    }

    #[inline(always)]
    pub(crate) fn lines(&self) -> &[CacheLine] {
        let bytes = self.0.bytes();
        // SAFETY: the region is aligned and writable, any bytes are a valid `AtomicU64`, and no
        // reference of another type is ever made to it.
        unsafe { std::slice::from_raw_parts(bytes.cast(), bytes.len() / size_of::<CacheLine>()) }
    }

    /// For long work only: a short search of a fresh table would do little but wait for pages.
    pub(crate) fn prefer_huge_pages(&self) {
        self.0.prefer_huge_pages();
    }

    pub(crate) fn clear(&mut self) {
        let bytes = self.0.bytes();
        match (bytes.len() > WIPED_BYTES).then(|| Region::zeroed(bytes.len())).flatten() {
            Some(fresh) => self.0 = fresh,
            None => {
                self.prefer_huge_pages();
                // SAFETY: the region is writable, and `&mut self` excludes every borrow of it.
                unsafe { bytes.cast::<u8>().write_bytes(0, bytes.len()) };
            }
        }
    }

    /// Thousandths of a sample of the words that are not zero, and for which `counts` holds.
    pub(crate) fn permille(&self, counts: impl Fn(u64) -> bool) -> u32 {
        let sample = self.lines().as_flattened().iter().take(1000);
        sample.map(|word| word.load(Relaxed)).filter(|&word| word != 0 && counts(word)).count()
            as u32
    }
}
