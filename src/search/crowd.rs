//! Which boards the threads of a search are in, so that they spread out (as in ABDADA).
//!
//! It only changes the order of work: a wrong answer from it costs time, never correctness.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOT_BITS: u32 = 13;

pub(super) struct Crowd(Vec<AtomicU64>);

/// Marks a board as being searched until it is dropped.
pub(super) struct Visit<'a>(&'a AtomicU64);

impl Crowd {
    pub(super) fn new() -> Crowd {
        Crowd((0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline(always)]
    pub(super) fn is_in(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    #[inline(always)]
    pub(super) fn enter(&self, key: u64) -> Visit<'_> {
        let slot = self.slot(key);
        slot.store(key, Relaxed);
        Visit(slot)
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize]
    }
}

impl Drop for Visit<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
