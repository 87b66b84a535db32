//! Memory from the allocator, where nothing can be mapped.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::fs::File;
use std::io;
use std::ptr::NonNull;

/// Owns bytes that start a cache line, and lends only a pointer to them.
pub(in crate::platform) struct Region(NonNull<[u8]>);

// SAFETY: it owns the bytes, as a box would, and never reads or writes them itself.
unsafe impl Send for Region {}
// SAFETY: as above.
unsafe impl Sync for Region {}

fn layout(length: usize) -> Option<Layout> {
    Layout::from_size_align(length.max(1), 64).ok()
}

impl Region {
    pub(in crate::platform) fn zeroed(length: usize) -> Option<Region> {
        // SAFETY: the layout's size is not zero.
        let start = NonNull::new(unsafe { alloc_zeroed(layout(length)?) })?;
        Some(Region(NonNull::slice_from_raw_parts(start, length)))
    }

    pub(in crate::platform) fn of_file(_: &File, _: u64, _: usize) -> io::Result<Region> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(in crate::platform) fn faults() -> usize {
        0
    }

    #[inline(always)]
    pub(in crate::platform) fn bytes(&self) -> *mut [u8] {
        self.0.as_ptr()
    }

    pub(in crate::platform) fn prefer_huge_pages(&self) {}
}

impl Drop for Region {
    fn drop(&mut self) {
        if let Some(layout) = layout(self.0.len()) {
            // SAFETY: `zeroed` allocated it with this layout.
            unsafe { dealloc(self.0.as_ptr().cast(), layout) };
        }
    }
}
