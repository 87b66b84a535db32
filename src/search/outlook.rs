//! How much effort a board off the main line deserves, by how far its value is from the window.

use super::alpha_beta::PLY;
use super::hash::Entry;
use super::parameters::TUNED;
use crate::eval::{Assessment, SEED};

pub(super) enum Outlook {
    /// This value settles the search without trying a move.
    Foregone(i32),
    /// The moves are to be searched, with so much less depth.
    Open { reduction: i32 },
}

/// A null-window search is settled by the hash, or because the evaluation is further from the window
/// than a search of this depth is likely to move it. Short of that, the further, the shallower.
#[inline(always)]
pub(super) fn outlook(
    assessment: &Assessment,
    known: Option<Entry>,
    beta: i32,
    depth: i32,
) -> Outlook {
    let mut value = assessment.value;
    if let Some(entry) = known {
        if entry.depth >= depth && if entry.value >= beta { entry.at_least } else { entry.at_most }
        {
            return Outlook::Foregone(entry.value);
        }
        if if entry.value > value { entry.at_least } else { entry.at_most } {
            value = entry.value;
        }
    }
    let spread = assessment.spread.clamp(SEED / 4, 64 * SEED) + TUNED.added_spread;
    let least_doubt = if value >= beta { TUNED.doubt_ahead } else { TUNED.doubt_behind };
    let sixteenths = least_doubt + TUNED.doubt_per_ply * depth / PLY;
    let distance = (value - beta).abs();
    if distance > spread * sixteenths / 16 {
        Outlook::Foregone(value)
    } else {
        Outlook::Open { reduction: distance * TUNED.reduction_per_spread / spread }
    }
}
