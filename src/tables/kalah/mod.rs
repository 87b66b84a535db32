//! Building Kalah's layers with vector code.
//!
//! What a move does to the mover's row does not depend on the other row, so one move is tried
//! against many opposing rows at once. Moves that score lead to finished layers and come first
//! (`scoring`). Moves that do not tie the two matrices of a pair together (`quiet`).

mod quiet;
mod rows;
mod scoring;
mod tile;

pub(super) use rows::Rows;

use super::TableView;
use super::build::{Crew, Halt, Pair};
use super::rank::{spreads, spreads_up_to};
use crate::rules::GameId;
use tile::{LANES, Lanes};

/// Working space that a thread keeps from one pair to the next.
#[derive(Default)]
struct Scratch {
    strips: [Vec<Lanes>; 2],
    mirror: Option<memmap2::MmapMut>,
}

/// Lists the rows that a layer needs: all those with fewer seeds than it has.
pub(super) fn list_rows(
    rows: &mut Vec<Rows>,
    game_id: GameId,
    seeds: u32,
    crew: Crew,
) -> Result<(), Halt> {
    for total in rows.len() as u32..seeds {
        rows.push(Rows::new(game_id, total, crew)?);
    }
    Ok(())
}

pub(super) fn fill(
    pairs: Vec<Pair>,
    rows: &[Rows],
    done: TableView,
    crew: Crew,
) -> Result<(), Halt> {
    crew.share(pairs, |mut pair, scratch: &mut Scratch| {
        let (few, many) = (&rows[pair.few as usize], &rows[pair.many as usize]);
        scoring::fill(pair.many_to_move, many, few, done, &mut scratch.strips[0], crew)?;
        if let Some(matrix) = &mut pair.few_to_move {
            scoring::fill(matrix, few, many, done, &mut scratch.strips[0], crew)?;
        }
        quiet::settle(pair, few, many, scratch, crew)
    })
}

/// The memory needed beside the table: the listed rows, and each thread's scratch.
pub(super) fn working_bytes(game_id: GameId, seeds: u32, threads: usize) -> u64 {
    let (width, longest) = (game_id.width(), seeds.saturating_sub(1));
    let listed = spreads_up_to(width, longest).saturating_mul(40 + 8 * width as u64);
    let mirror = game_id.matrix_bytes(seeds.div_ceil(2), seeds / 2);
    let scratch = spreads(width, longest).saturating_mul(2 * LANES as u64).saturating_add(mirror);
    listed.saturating_add(scratch.saturating_mul(threads.min(seeds as usize / 2) as u64))
}
