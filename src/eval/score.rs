//! The units of an evaluation.

use crate::rules::MAX_PITS;

/// One seed, in the units of a value. All 1,000 seeds of a board then fit 16 bits.
pub(crate) const SEED: i32 = 32;

/// A value in the protocol's hundredths of a seed.
pub(crate) fn centiseeds(value: i32) -> i32 {
    value * 100 / SEED
}

/// A board's value, with what a search needs to spend its effort well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Assessment {
    pub value: i32,
    /// How far off the value is likely to be.
    pub spread: i32,
    /// Log-odds that each pit is the best move, plus any constant, below 2^20 in size. Empty pits hold anything.
    pub policy: [i32; MAX_PITS],
}

impl Assessment {
    /// The policy's unit: odds of e to one.
    pub(crate) const LOGIT: i32 = 32;
}
