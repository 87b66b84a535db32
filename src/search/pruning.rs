//! Futility pruning and reductions, by how many spreads a value is from the window.

use super::parameters::TUNED;
use super::transposition::TtEntry;
use super::units::PLY;
use crate::eval::{Assessment, SEED};

pub(super) enum Pruning {
    /// This value settles the search without trying a move.
    Cutoff(i32),
    /// The moves are to be searched, with so much less depth.
    Search { reduction: i32 },
}

/// A null-window search is settled by its entry, or because the evaluation is further from the window
/// than a search of this depth is likely to move it. Short of that, the further, the shallower.
#[inline(always)]
pub(super) fn prune_or_reduce(
    assessment: &Assessment,
    tt_entry: Option<TtEntry>,
    beta: i32,
    depth: i32,
) -> Pruning {
    let mut value = assessment.value;
    if let Some(entry) = tt_entry {
        if entry.depth >= depth && if entry.value >= beta { entry.at_least } else { entry.at_most }
        {
            return Pruning::Cutoff(entry.value);
        }
        if if entry.value > value { entry.at_least } else { entry.at_most } {
            value = entry.value;
        }
    }
    let spread = assessment.spread.clamp(SEED / 4, 64 * SEED) + TUNED.added_spread;
    let base_margin = if value >= beta { TUNED.reverse_futility } else { TUNED.futility };
    let sixteenths = base_margin + TUNED.futility_per_ply * depth / PLY;
    let distance = (value - beta).abs();
    if distance > spread * sixteenths / 16 {
        Pruning::Cutoff(value)
    } else {
        Pruning::Search { reduction: distance * TUNED.reduction_per_spread / spread }
    }
}
