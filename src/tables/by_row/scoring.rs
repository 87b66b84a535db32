//! The best of the moves that score, all of which lead to finished layers.

use super::rows::{Family, Landing, RowSeeds, RowSet};
use super::tile::{ByteBlock, LANES, Lanes, gather, raise};
use crate::platform::prefetch;
use crate::tables::layout::BLOCK;
use crate::tables::narrow::narrow;
use crate::tables::pool::{BuildError, BuildPool};
use crate::tables::rank::{compositions, rank};
use crate::tables::table::TableView;

/// Fills the matrix in which `mine` are to move against `theirs`.
pub(super) fn fill(
    matrix: &mut [u8],
    mine: &RowSet,
    theirs: &RowSet,
    done: TableView,
    strip: &mut Vec<Lanes>,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    pool.prefault(matrix)?;
    let stride = theirs.stride();
    let (again, passing): (Vec<_>, Vec<_>) =
        mine.families.iter().partition(|family| family.landing == Landing::Again);
    let no_move = vec![u8::MAX; mine.stride()];
    for (index, opposing) in theirs.all.chunks(LANES).enumerate() {
        strip.clear();
        strip.resize(mine.all.len(), [0; LANES]);
        for family in &passing {
            pool.check_stop()?;
            let mut replies = [no_move.as_chunks().0; LANES];
            for (reply, row) in replies.iter_mut().zip(opposing) {
                if let Some((total, rank)) = answering_row(family, row, theirs) {
                    *reply = done.row(total, family.kept, rank).as_chunks().0;
                }
            }
            let blocks = narrow::<_, usize>(compositions(mine.width, family.kept)).div_ceil(BLOCK);
            let total: u8 = narrow(mine.total + theirs.total);
            pool.cpu.vectorised(
                #[inline(always)]
                || pass_turn(strip, family, &replies, blocks, opposing.len(), total, pool),
            );
        }
        let first = index * LANES;
        for (row, best) in matrix.chunks_mut(stride).zip(strip.iter()) {
            match row[first..].first_chunk_mut() {
                Some(whole) => *whole = *best,
                None => row[first..].copy_from_slice(&best[..stride - first]),
            }
        }
    }
    again.into_iter().try_for_each(|family| move_again(matrix, family, mine, theirs, done, pool))
}

/// The total and rank of the other row after a move of the family, unless there is no such move.
#[inline(always)]
fn answering_row(family: &Family, row: &RowSeeds, rows: &RowSet) -> Option<(u32, usize)> {
    let mut row: RowSeeds = std::array::from_fn(|pit| row[pit].wrapping_add(family.dropped[pit]));
    let mut total = rows.total + family.given;
    if let Landing::Capture(facing) = family.landing {
        let captured = std::mem::take(&mut row[usize::from(facing)]);
        if captured == 0 && !rows.empty_capture {
            return None;
        }
        total -= u32::from(captured);
    }
    Some((total, rank(rows.width, |pit| row[pit].into())))
}

/// Tries a family's moves against a strip of opposing rows. The opponent moves next, so each
/// lane's values lie along one row of another matrix, and are turned on their side.
#[inline(always)]
fn pass_turn(
    strip: &mut [Lanes],
    family: &Family,
    replies: &[&[ByteBlock]; LANES],
    blocks: usize,
    used: usize,
    total: u8,
    pool: &BuildPool,
) {
    /// Blocks in a cache line, and how far ahead to fetch.
    const LINE: usize = 64 / BLOCK;
    const AHEAD: usize = 2 * LINE;
    let mut tile = [[0; LANES]; BLOCK];
    let (mut loaded, mut fetched) = (usize::MAX, 0);
    for change in &family.changes {
        let (block, column) = (change.after as usize / BLOCK, change.after as usize % BLOCK);
        if block != loaded {
            fetched = fetched.max(block);
            while fetched < blocks.min(block + AHEAD) {
                replies[..used].iter().for_each(|row| prefetch(row.as_ptr().wrapping_add(fetched)));
                fetched += LINE;
            }
            gather(pool.cpu, used, |lane| replies[lane][block], &mut tile);
            loaded = block;
        }
        raise(&mut strip[change.before as usize], total, &tile[column], &[0; LANES]);
    }
}

/// Tries the moves that earn an extra turn, whose values lie the same way round as the matrix.
fn move_again(
    matrix: &mut [u8],
    family: &Family,
    mine: &RowSet,
    theirs: &RowSet,
    done: TableView,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    let gain: u8 = narrow(mine.total - family.kept - family.given);
    let shifted = theirs.all.iter().take_while(|_| family.given > 0);
    let columns: Vec<_> = shifted.filter_map(|row| answering_row(family, row, theirs)).collect();
    for changes in family.changes.chunks(64) {
        pool.check_stop()?;
        pool.cpu.vectorised(
            #[inline(always)]
            || {
                for change in changes {
                    let best =
                        &mut matrix[change.before as usize * theirs.stride()..][..theirs.stride()];
                    let next =
                        done.row(family.kept, theirs.total + family.given, change.after as usize);
                    if family.given == 0 {
                        for (best, take) in best.iter_mut().zip(next) {
                            *best = (*best).max(take.wrapping_add(gain));
                        }
                    } else {
                        for (best, &(_, column)) in best.iter_mut().zip(&columns) {
                            *best = (*best).max(next[column] + gain);
                        }
                    }
                }
            },
        );
    }
    Ok(())
}
