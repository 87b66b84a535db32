//! Where each position lies in a table.
//!
//! A table has one layer for each number of seeds in play, and a byte for each position: the seeds
//! that the mover takes of those. A Kalah, Avalanche or Mangala layer is one matrix for each split of its
//! seeds between the rows, indexed by the rank of the mover's row, then of the other. A Kiothi
//! layer is one list of all boards for each number of moves left. Oware's hold [bounds](super::guarantee).

use super::lanes;
use super::narrow::narrow;
use super::rank::{MAX_SEEDS, compositions};
use crate::rules::{Definition, GameId, TableBuilder};

/// Matrix rows are padded to whole blocks of this many bytes, for vector code.
pub(super) const BLOCK: usize = 16;

/// The positions of one split.
#[derive(Clone, Copy, Debug)]
pub(super) struct Matrix {
    pub offset: usize,
    pub stride: usize,
}

/// Whether a layer is a list for each number of moves left, and not a matrix for each split.
pub(super) const fn is_by_moves_left(game: &Definition) -> bool {
    match game.table_builder {
        Some(TableBuilder::KiothiByMovesLeft) => true,
        Some(
            TableBuilder::KalahByRow
            | TableBuilder::MangalaByRow
            | TableBuilder::AvalancheByPosition
            | TableBuilder::OwareByFixedPoint,
        )
        | None => false,
    }
}

impl GameId {
    /// The most seeds in play that a table can have.
    pub(crate) fn most_table_seeds(self) -> u32 {
        if self.definition().ends_on_repetition { lanes::MOST_SEEDS } else { MAX_SEEDS }
    }

    /// The size of the layer with `seeds` in play, saturating.
    pub(crate) fn layer_bytes(self, seeds: u32) -> u64 {
        if seeds > self.most_table_seeds() {
            return u64::MAX;
        } else if self.definition().ends_on_repetition {
            return lanes::layer_bytes(seeds);
        } else if is_by_moves_left(self.definition()) {
            let limit = self.rules().no_capture_limit();
            return compositions(2 * self.width(), seeds).saturating_mul(limit.into());
        }
        (0..=seeds).map(|mine| self.matrix_bytes(mine, seeds - mine)).fold(0, u64::saturating_add)
    }

    /// The size of a table of up to `seeds` in play, saturating.
    pub(crate) fn table_bytes(self, seeds: u32) -> u64 {
        (0..=seeds).map(|layer| self.layer_bytes(layer)).fold(0, u64::saturating_add)
    }

    pub(super) fn matrix_bytes(self, mine: u32, theirs: u32) -> u64 {
        compositions(self.width(), mine).saturating_mul(self.stride(theirs))
    }

    fn stride(self, theirs: u32) -> u64 {
        compositions(self.width(), theirs)
            .checked_next_multiple_of(BLOCK as u64)
            .unwrap_or(u64::MAX)
    }

    /// A layer's matrices by the seeds on the mover's row. Kiothi has one, by moves left.
    pub(super) fn matrices(self, seeds: u32) -> Vec<Matrix> {
        if is_by_moves_left(self.definition()) {
            return vec![Matrix {
                offset: 0,
                stride: narrow(compositions(2 * self.width(), seeds)),
            }];
        }
        let mut end = 0;
        let matrix = |mine| {
            let offset = end;
            end += narrow::<_, usize>(self.matrix_bytes(mine, seeds - mine));
            Matrix { offset, stride: narrow(self.stride(seeds - mine)) }
        };
        (0..=seeds).map(matrix).collect()
    }
}
