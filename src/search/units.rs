//! The units of values and depths in a search.

/// Past every value.
pub(crate) const INFINITY: i32 = 1 << 20;
/// The depth that a move costs. It has fractions, for extensions and reductions.
pub(crate) const PLY: i32 = 16;
/// The deepest iteration, in moves.
pub(crate) const MAX_DEPTH: u32 = 200;
