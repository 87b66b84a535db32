//! The entries of a board in Oware's tables. A majority ends the game, so there is one for each count of
//! seeds that the mover's store may lack of it.

use super::rank::compositions;
use crate::rules::OWARE_PITS;

/// The lane for when neither store can get a majority.
pub(super) const NO_MAJORITY: usize = 0;
/// A board's lanes fit one vector.
pub(super) const LANES: usize = 16;
pub(super) const MOST_SEEDS: u32 = 14;
pub(super) const ENTRY_BYTES: usize = 3;

/// The entries of each board with so many seeds in play.
pub(super) fn lanes(seeds: u32) -> usize {
    seeds as usize + 2
}

/// The lane of the same stores, as the other side sees them. It needs all the game's seeds.
pub(super) fn opposite(lane: usize, seeds: u32) -> usize {
    if lane == NO_MAJORITY { lane } else { lanes(seeds) - lane }
}

pub(super) fn layer_bytes(seeds: u32) -> u64 {
    compositions(2 * OWARE_PITS, seeds) * (lanes(seeds) * ENTRY_BYTES) as u64
}
