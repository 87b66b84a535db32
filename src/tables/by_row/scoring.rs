//! The best of the moves that score, all of which lead to finished layers.

use super::rows::{Change, Family, Landing, RowSeeds, RowSet};
use super::tile::{ByteBlock, LANES, Lanes, gather, raise};
use crate::platform::prefetch;
use crate::tables::layout::BLOCK;
use crate::tables::narrow::narrow;
use crate::tables::pool::{BuildError, BuildPool};
use crate::tables::rank::{compositions, rank};
use crate::tables::table::TableView;

/// A band is at least this many strips wide, so that all of a matrix's strips are a small part of it.
pub(super) const BAND_STRIPS: usize = 8;
/// The bytes of a matrix in one job of extra turns.
const JOB_BYTES: usize = 256 << 10;

/// Fills the matrix in which `mine` are to move against `theirs`. Threads each take a band of its columns.
pub(super) fn fill(
    matrix: &mut [u8],
    mine: &RowSet,
    theirs: &RowSet,
    done: TableView,
    strips: &mut Vec<Vec<Lanes>>,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    pool.prefault(matrix)?;
    let stride = theirs.stride();
    let columns = stride.div_ceil(pool.threads.count()).next_multiple_of(BAND_STRIPS * LANES);
    let mut bands: Vec<Vec<&mut [u8]>> = theirs.all.chunks(columns).map(|_| Vec::new()).collect();
    for row in matrix.chunks_mut(stride) {
        bands.iter_mut().zip(row.chunks_mut(columns)).for_each(|(band, part)| band.push(part));
    }
    strips.resize_with(bands.len(), Vec::new);
    let jobs = bands.into_iter().zip(theirs.all.chunks(columns)).zip(strips);
    pool.for_each(jobs, |((mut band, opposing), strip)| {
        for (first, opposing) in (0..).step_by(LANES).zip(opposing.chunks(LANES)) {
            fill_strip(strip, mine, opposing, theirs, done, pool)?;
            for (row, best) in band.iter_mut().zip(&*strip) {
                let row = &mut row[first..];
                match row.first_chunk_mut() {
                    Some(whole) => *whole = *best,
                    None => row.copy_from_slice(&best[..row.len()]),
                }
            }
        }
        Ok(())
    })?;
    move_again(matrix, mine, theirs, done, pool)
}

/// The best move that passes the turn, for each of the mover's rows against some of the other's.
fn fill_strip(
    strip: &mut Vec<Lanes>,
    mine: &RowSet,
    opposing: &[RowSeeds],
    theirs: &RowSet,
    done: TableView,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    strip.clear();
    strip.resize(mine.all.len(), [0; LANES]);
    for family in mine.families.iter().filter(|family| family.landing != Landing::Again) {
        pool.check_stop()?;
        let mut replies = [mine.no_move.as_chunks().0; LANES];
        for (reply, row) in replies.iter_mut().zip(opposing) {
            if let Some((total, rank)) = answering_row(family, row, theirs) {
                let is_swept = total == 0 && mine.sweeps_to_mover;
                let row =
                    if is_swept { &mine.nothing_left } else { done.row(total, family.kept, rank) };
                *reply = row.as_chunks().0;
            }
        }
        let blocks = narrow::<_, usize>(compositions(mine.width, family.kept)).div_ceil(BLOCK);
        let total: u8 = narrow(mine.total + theirs.total);
        pool.cpu.vectorised(
            #[inline(always)]
            || pass_turn(strip, family, &replies, blocks, opposing.len(), total, pool),
        );
    }
    Ok(())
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
    } else if let Landing::Even(last) = family.landing
        && row[usize::from(last)].is_multiple_of(2)
    {
        total -= u32::from(std::mem::take(&mut row[usize::from(last)]));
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
    mine: &RowSet,
    theirs: &RowSet,
    done: TableView,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    let columns = |family: &Family| -> Vec<_> {
        let shifted = theirs.all.iter().take_while(|_| family.given > 0);
        shifted.filter_map(|row| answering_row(family, row, theirs)).collect()
    };
    let families = mine.families.iter().filter(|family| family.landing == Landing::Again);
    let families: Vec<_> = families.map(|family| (family, columns(family))).collect();
    let (stride, rows) = (theirs.stride(), JOB_BYTES.div_ceil(theirs.stride()));
    pool.for_each((0..).step_by(rows).zip(matrix.chunks_mut(rows * stride)), |(first, part)| {
        for (family, columns) in &families {
            let gain: u8 = narrow(mine.total - family.kept - family.given);
            let [start, end] = [first, first + rows]
                .map(|row| family.changes.partition_point(|change| (change.before as usize) < row));
            pool.cpu.vectorised(
                #[inline(always)]
                || {
                    for Change { before, after } in &family.changes[start..end] {
                        let best = &mut part[(*before as usize - first) * stride..][..stride];
                        let next =
                            done.row(family.kept, theirs.total + family.given, *after as usize);
                        if family.given == 0 {
                            for (best, take) in best.iter_mut().zip(next) {
                                *best = (*best).max(take.wrapping_add(gain));
                            }
                        } else {
                            for (best, &(_, column)) in best.iter_mut().zip(columns) {
                                *best = (*best).max(next[column] + gain);
                            }
                        }
                    }
                },
            );
        }
        Ok(())
    })
}
