//! Memory from the allocator, where nothing can be mapped.

use std::fs::File;
use std::io;
use std::sync::atomic::AtomicU64;

/// Atomic, so that it may be written through a shared reference.
#[derive(Default)]
#[repr(align(64))]
struct Line(#[allow(dead_code, reason = "it is reached by pointer")] [AtomicU64; 8]);

/// Owns so many bytes that start a cache line, and lends only a pointer to them.
pub(in crate::platform) struct Region(Vec<Line>, usize);

impl Region {
    pub(in crate::platform) fn zeroed(length: usize) -> Option<Region> {
        let (mut lines, count) = (Vec::new(), length.div_ceil(size_of::<Line>()));
        lines.try_reserve_exact(count).ok()?;
        lines.resize_with(count, Line::default);
        Some(Region(lines, length))
    }

    pub(in crate::platform) fn of_file(_: &File, _: u64, _: usize) -> io::Result<Region> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(in crate::platform) fn faults() -> usize {
        0
    }

    #[inline(always)]
    pub(in crate::platform) fn bytes(&self) -> *mut [u8] {
        std::ptr::slice_from_raw_parts_mut(self.0.as_ptr().cast_mut().cast(), self.1)
    }

    pub(in crate::platform) fn prefer_huge_pages(&self) {}
}
