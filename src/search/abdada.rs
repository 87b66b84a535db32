//! Which boards the threads of a search are in, so that they spread out (as in ABDADA).
//!
//! It only changes the order of work: a wrong answer from it costs time, never correctness.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOT_BITS: u32 = 13;

pub(crate) struct AbdadaTable(Vec<AtomicU64>);

/// Marks a board as being searched until it is dropped.
pub(crate) struct AbdadaMark<'a>(&'a AtomicU64);

impl AbdadaTable {
    pub(crate) fn new() -> AbdadaTable {
        AbdadaTable((0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline(always)]
    pub(crate) fn is_marked(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    #[inline(always)]
    pub(crate) fn mark(&self, key: u64) -> AbdadaMark<'_> {
        let slot = self.slot(key);
        slot.store(key, Relaxed);
        AbdadaMark(slot)
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize]
    }
}

impl Drop for AbdadaMark<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
