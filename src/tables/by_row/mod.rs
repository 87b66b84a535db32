//! Building the layers of Kalah and Mangala with vector code.
//!
//! What a move does to the mover's row does not depend on the other row, so one move is tried
//! against many opposing rows at once. Moves that score lead to finished layers and come first
//! (`scoring`). Moves that do not tie the two matrices of a pair together (`quiet`).

mod quiet;
mod rows;
mod scoring;
mod tile;
mod transpose;

pub(super) use rows::RowSet;

use super::pair::Pair;
use super::pool::{BuildError, BuildPool};
use super::rank::{compositions, compositions_up_to};
use super::table::TableView;
use crate::rules::GameId;
use crate::tables::narrow::narrow;
use quiet::Scratch;
use tile::LANES;

/// Lists the rows that a layer needs: all those with fewer seeds than it has.
pub(super) fn list_rows(
    rows: &mut Vec<RowSet>,
    game_id: GameId,
    seeds: u32,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    for total in narrow(rows.len())..seeds {
        rows.push(RowSet::new(game_id, total, pool)?);
    }
    Ok(())
}

pub(super) fn fill(
    pairs: Vec<Pair>,
    rows: &[RowSet],
    done: TableView,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    pool.threads.try_for_each(pairs, |scratch: &mut Scratch, mut pair| {
        let (few, many) = (&rows[pair.few as usize], &rows[pair.many as usize]);
        scoring::fill(pair.many_to_move, many, few, done, &mut scratch.strips, pool)?;
        if let Some(matrix) = &mut pair.few_to_move {
            scoring::fill(matrix, few, many, done, &mut scratch.strips, pool)?;
        }
        quiet::settle(pair, few, many, scratch, pool)
    })
}

/// The memory needed beside the table: the listed rows, and each thread's scratch. The threads
/// begin with the largest pairs, and keep that scratch for the rest.
pub(super) fn working_bytes(game_id: GameId, seeds: u32, threads: usize) -> u64 {
    let (width, longest) = (game_id.width(), seeds.saturating_sub(1));
    let listed = compositions_up_to(width, longest).saturating_mul(40 + 8 * width as u64);
    let strips = compositions(width, longest).saturating_mul(2 * LANES as u64);
    let scratch = |few| {
        let mirror = game_id.matrix_bytes(seeds - few, few);
        strips.saturating_add(mirror).saturating_add(mirror / scoring::BAND_STRIPS as u64)
    };
    (1..=seeds / 2).rev().take(threads).map(scratch).fold(listed, u64::saturating_add)
}
