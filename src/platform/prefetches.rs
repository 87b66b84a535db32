//! Prefetching in bursts.

use super::cpu::prefetch;

const CAPACITY: usize = 256;

/// Addresses to be prefetched together. A prefetch that misses the TLB holds the processor up until
/// the page walk ends, so the walks overlap only if the instructions are next to each other.
pub(crate) struct Prefetches {
    places: [*const u8; CAPACITY],
    count: usize,
}

impl Prefetches {
    pub(crate) fn new() -> Prefetches {
        Prefetches { places: [std::ptr::null(); _], count: 0 }
    }

    /// Past the capacity, earlier ones are forgotten.
    #[inline(always)]
    pub(crate) fn push<T>(&mut self, place: &T) {
        self.places[self.count % CAPACITY] = std::ptr::from_ref(place).cast();
        self.count += 1;
    }

    #[inline(always)]
    pub(crate) fn issue(&mut self) {
        let count = std::mem::take(&mut self.count).min(CAPACITY);
        self.places[..count].iter().copied().for_each(prefetch);
    }
}
