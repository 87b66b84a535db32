//! Growing a table a layer at a time, on several threads.

use std::time::Duration;

use super::pair::pairs;
use super::pool::{BuildError, BuildPool, table_pages};
use super::rank::compositions;
use super::table::Table;
use super::{by_fixed_point, by_moves_left, by_position, by_row};
use crate::rules::{GameId, TableBuilder};

/// A table in the making, with what its next layers can reuse.
pub(crate) struct Builder {
    table: Table,
    rows: Vec<by_row::RowSet>,
}

impl Builder {
    pub(crate) fn new(game_id: GameId) -> Builder {
        Builder::resume(Table::empty(game_id))
    }

    /// Goes on from the layers of `table`.
    pub(super) fn resume(table: Table) -> Builder {
        Builder { table, rows: Vec::new() }
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// Frees what only further layers would need. They can still be built.
    pub(crate) fn rest(&mut self) {
        self.rows = Vec::new();
    }

    /// Adds the next layer. If it halts, the table stays as it was.
    pub(crate) fn grow(&mut self, pool: &BuildPool) -> Result<(), BuildError> {
        let (game_id, seeds) = (self.table.game_id(), self.table.layers());
        let mut layer = table_pages(game_id.layer_bytes(seeds))?;
        let done = self.table.whole();
        match game_id.definition().table_builder {
            Some(TableBuilder::KalahByRow | TableBuilder::MangalaByRow) => {
                by_row::list_rows(&mut self.rows, game_id, seeds, pool)?;
                let pairs = pairs(game_id, seeds, &mut layer).into_iter();
                let (one_row, both_rows) = pairs.partition(|pair| pair.few == 0);
                by_row::fill(both_rows, &self.rows, done, pool)?;
                by_position::fill(one_row, game_id, done, pool)?;
            }
            Some(TableBuilder::AvalancheByPosition) => {
                by_position::fill(pairs(game_id, seeds, &mut layer), game_id, done, pool)?
            }
            Some(TableBuilder::KiothiByMovesLeft) => {
                by_moves_left::fill(&mut layer, game_id, done, pool)?
            }
            Some(TableBuilder::OwareByFixedPoint) => by_fixed_point::fill(&mut layer, done, pool)?,
            None => return Err(BuildError::NoBuilder(game_id)),
        }
        self.table.push(layer.freeze());
        Ok(())
    }
}

impl GameId {
    /// Roughly how long one thread takes over a layer. It is a fixed formula, not a measurement,
    /// so that what follows from it is the same on every machine.
    pub(crate) fn layer_cost(self, seeds: u32) -> Duration {
        let (per_byte, per_row) = match self.definition().table_builder {
            Some(TableBuilder::KalahByRow | TableBuilder::MangalaByRow) => {
                (3, 50 * self.width() as u64)
            }
            Some(TableBuilder::AvalancheByPosition) => (40, 0),
            Some(TableBuilder::KiothiByMovesLeft) => (4, 0),
            Some(TableBuilder::OwareByFixedPoint) => (60, 0),
            None => return Duration::MAX,
        };
        let listing = compositions(self.width(), seeds).saturating_mul(per_row);
        Duration::from_nanos(
            self.layer_bytes(seeds).saturating_mul(per_byte).saturating_add(listing),
        )
    }

    /// The memory that building up to `seeds` needs at its peak, the table included.
    pub(crate) fn build_bytes(self, seeds: u32, threads: usize) -> u64 {
        let working = match self.definition().table_builder {
            Some(TableBuilder::KalahByRow | TableBuilder::MangalaByRow) => {
                by_row::working_bytes(self, seeds, threads)
            }
            Some(TableBuilder::AvalancheByPosition) => by_position::working_bytes(self, seeds),
            Some(TableBuilder::KiothiByMovesLeft) => by_moves_left::working_bytes(seeds),
            Some(TableBuilder::OwareByFixedPoint) => by_fixed_point::working_bytes(seeds),
            None => u64::MAX,
        };
        self.table_bytes(seeds).saturating_add(working)
    }
}
