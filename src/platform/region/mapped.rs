//! Memory straight from the system, which costs nothing until it is touched.

use std::fs::File;
use std::io;

use memmap2::{MmapMut, MmapOptions, MmapRaw};

/// Owns page-aligned bytes, and lends only a pointer to them.
pub(in crate::platform) struct Region(MmapRaw);

impl Region {
    pub(in crate::platform) fn zeroed(length: usize) -> Option<Region> {
        MmapMut::map_anon(length).ok().map(|pages| Region(pages.into()))
    }

    /// A part of a file, which must not be written through the pointer.
    pub(in crate::platform) fn of_file(
        file: &File,
        offset: u64,
        length: usize,
    ) -> io::Result<Region> {
        MmapOptions::new().offset(offset).len(length).map_raw_read_only(file).map(Region)
    }

    #[inline(always)]
    pub(in crate::platform) fn bytes(&self) -> *mut [u8] {
        std::ptr::slice_from_raw_parts_mut(self.0.as_mut_ptr(), self.0.len())
    }

    pub(in crate::platform) fn prefer_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        if let Err(error) = self.0.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
    }
}
