//! Forecasts that have been made, so that a node can use those of the nodes above it.
//!
//! It only changes the order of moves: a wrong answer from it costs time, never correctness.

use std::sync::atomic::Ordering::Relaxed;

use super::effort::Effort;
use crate::platform::{AtomicPages, CacheLine, OutOfMemory};
use crate::tables::narrow;

/// A word ends in so many bits of its key's hash, and then whether its forecast is rough.
const TAG: u64 = (1 << 19) - 2;
/// Above them are three numbers, each cut to the leading bits of its `f32`.
const FIELD_BITS: u32 = 15;

#[derive(Clone, Copy)]
pub(super) struct Forecast {
    /// The estimates that it was allowed. The smallest is replaced first.
    pub budget: f32,
    pub effort: Effort,
    /// Whether it was cut short at a ceiling, so that the true price may be higher.
    pub is_rough: bool,
}

pub(crate) struct ForecastCache(AtomicPages);

impl ForecastCache {
    pub(super) fn new(bytes: usize) -> Result<ForecastCache, OutOfMemory> {
        AtomicPages::zeroed(1 << bytes.max(size_of::<CacheLine>()).ilog2()).map(ForecastCache)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.0.lines())
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn prefer_huge_pages(&self) {
        self.0.prefer_huge_pages();
    }

    #[inline(always)]
    pub(super) fn bucket(&self, hash: u64) -> &CacheLine {
        let lines = self.0.lines();
        &lines[narrow::<_, usize>(hash >> 32) & (lines.len() - 1)]
    }

    pub(super) fn probe(&self, hash: u64) -> Option<Forecast> {
        let mut words = self.bucket(hash).iter().map(|slot| slot.load(Relaxed));
        let word = words.find(|&word| word != 0 && (word ^ hash) & TAG == 0)?;
        let [budget, nodes, odds] = [0, 1, 2].map(|field| {
            f32::from_bits(
                narrow::<_, u32>(word << (field * FIELD_BITS) >> (64 - FIELD_BITS)) << 16,
            )
        });
        Some(Forecast { budget, effort: Effort { nodes, odds }, is_rough: word & 1 == 1 })
    }

    pub(super) fn store(&self, hash: u64, Forecast { budget, effort, is_rough }: Forecast) {
        let fields =
            [budget, effort.nodes, effort.odds].map(|it| u64::from(it.abs().to_bits() >> 16));
        let word = fields.into_iter().fold(0, |word, field| word << FIELD_BITS | field)
            << (64 - 3 * FIELD_BITS);
        let worth = |word: u64| if (word ^ hash) & TAG == 0 { 0 } else { word };
        let victim = self.bucket(hash).iter().min_by_key(|slot| worth(slot.load(Relaxed)));
        victim.inspect(|slot| slot.store(word | hash & TAG | u64::from(is_rough), Relaxed));
    }
}
