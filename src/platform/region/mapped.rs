//! Memory straight from the system, which costs nothing until it is touched.

use std::fs::File;
use std::io;

use memmap2::{MmapMut, MmapOptions, MmapRaw};

#[cfg(unix)]
use super::bus_errors::{self, BusErrorGuard};

/// Owns page-aligned bytes, and lends only a pointer to them.
pub(in crate::platform) struct Region {
    /// Before the pages, so that it is dropped first.
    #[cfg(unix)]
    _guard: Option<BusErrorGuard>,
    pages: MmapRaw,
}

impl Region {
    pub(in crate::platform) fn zeroed(length: usize) -> Option<Region> {
        Some(Region {
            #[cfg(unix)]
            _guard: None,
            pages: MmapMut::map_anon(length).ok()?.into(),
        })
    }

    /// A part of a file, which must not be written through the pointer.
    pub(in crate::platform) fn of_file(
        file: &File,
        offset: u64,
        length: usize,
    ) -> io::Result<Region> {
        let pages = MmapOptions::new().offset(offset).len(length).map_raw_read_only(file)?;
        Ok(Region {
            #[cfg(unix)]
            _guard: Some(BusErrorGuard::new(pages.as_ptr(), length)),
            pages,
        })
    }

    /// Windows lets no mapped file be cut short.
    pub(in crate::platform) fn faults() -> usize {
        #[cfg(unix)]
        return bus_errors::faults();
        #[cfg(not(unix))]
        0
    }

    #[inline(always)]
    pub(in crate::platform) fn bytes(&self) -> *mut [u8] {
        std::ptr::slice_from_raw_parts_mut(self.pages.as_mut_ptr(), self.pages.len())
    }

    pub(in crate::platform) fn prefer_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        if let Err(error) = self.pages.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
    }
}
