//! The moves that score nothing, which lead from one matrix of a pair to the other.
//!
//! Such a move only carries seeds forward, so rows can be settled level by level. The matrix of
//! the shorter row is worked on in a mirror, so that both are indexed by the longer row first.

use super::rows::RowSet;
use super::tile::{LANES, Lanes, gather, raise, scatter};
use crate::platform::{Cpu, Pages};
use crate::rules::MAX_PITS;
use crate::tables::layout::BLOCK;
use crate::tables::narrow::narrow;
use crate::tables::pair::Pair;
use crate::tables::pool::{BuildError, BuildPool, table_pages};

/// Working space that a thread keeps from one pair to the next.
#[derive(Default)]
pub(super) struct Scratch {
    pub strips: Vec<Vec<Lanes>>,
    mirror: Option<Pages>,
}

/// Finishes a pair whose scoring moves are in place.
pub(super) fn settle(
    pair: Pair,
    few: &RowSet,
    many: &RowSet,
    scratch: &mut Scratch,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    let Pair { many_to_move, few_to_move, .. } = pair;
    let size = many_to_move.len();
    let pages = match scratch.mirror.take() {
        Some(pages) if pages.len() >= size => pages,
        _ => {
            let mut pages = table_pages(size as u64)?;
            pool.prefault(&mut pages)?;
            pages
        }
    };
    let mirror = &mut scratch.mirror.insert(pages)[..size];
    transpose(few_to_move.as_deref().unwrap_or(many_to_move), few, many, mirror, pool)?;

    let occupied = occupied_columns(few);
    let [best, replies] = &mut [(); 2].map(|()| vec![[0; LANES]; few.stride()]);
    for group in many.levels.iter().flat_map(|level| level.chunks(LANES)) {
        pool.check_stop()?;
        pool.cpu.vectorised(
            #[inline(always)]
            || {
                move_many(many_to_move, mirror, group, few, many, &occupied);
                rows_to_strip(pool.cpu, many_to_move, group, replies);
                rows_to_strip(pool.cpu, mirror, group, best);
                move_few(best, replies, group, few, many);
                strip_to_rows(pool.cpu, best, group, mirror);
            },
        );
    }
    few_to_move.map_or(Ok(()), |matrix| transpose(mirror, many, few, matrix, pool))
}

/// For each pit and each row, 255 if the pit holds seeds. One more pit never does.
fn occupied_columns(rows: &RowSet) -> Vec<Vec<u8>> {
    let column = |pit: usize| {
        let held =
            |rank: usize| rows.all.get(rank).and_then(|row| row.get(pit)).is_some_and(|&s| s > 0);
        (0..rows.stride()).map(|rank| if held(rank) { u8::MAX } else { 0 }).collect()
    };
    (0..=rows.width).map(column).collect()
}

/// Plays the quiet moves of a group of longer rows, against every shorter row.
#[inline(always)]
fn move_many(
    matrix: &mut [u8],
    mirror: &[u8],
    group: &[u32],
    few: &RowSet,
    many: &RowSet,
    occupied: &[Vec<u8>],
) {
    let (stride, total) = (few.stride(), narrow::<_, u8>(few.total + many.total));
    for &rank in group {
        let best = &mut matrix[rank as usize * stride..][..stride];
        for quiet in many.quiet_moves(rank as usize) {
            let replies = &mirror[quiet.after as usize * stride..][..stride];
            let captures = &occupied[usize::from(quiet.facing)];
            let [replies, captures] = [replies, captures].map(|row| row.as_chunks::<LANES>());
            let (whole, tail) = best.as_chunks_mut::<LANES>();
            for ((best, replies), captures) in whole.iter_mut().zip(replies.0).zip(captures.0) {
                raise(best, total, replies, captures);
            }
            let [replies, captures] =
                [replies.1, captures.1].map(|tail| tail.as_chunks::<BLOCK>().0);
            for ((best, replies), captures) in
                tail.as_chunks_mut().0.iter_mut().zip(replies).zip(captures)
            {
                raise(best, total, replies, captures);
            }
        }
    }
}

/// Plays the quiet moves of every shorter row, against a group of longer rows.
#[inline(always)]
fn move_few(best: &mut [Lanes], replies: &[Lanes], group: &[u32], few: &RowSet, many: &RowSet) {
    let total: u8 = narrow(few.total + many.total);
    let mut occupied = [[0; LANES]; MAX_PITS + 1];
    for (lane, &rank) in group.iter().enumerate() {
        for (pit, &seeds) in many.all[rank as usize][..many.width].iter().enumerate() {
            occupied[pit][lane] = if seeds > 0 { u8::MAX } else { 0 };
        }
    }
    for (rank, slot) in best[..few.all.len()].iter_mut().enumerate() {
        let mut best = *slot;
        for quiet in few.quiet_moves(rank) {
            let (replies, captures) =
                (&replies[quiet.after as usize], &occupied[usize::from(quiet.facing)]);
            raise(&mut best, total, replies, captures);
        }
        *slot = best;
    }
}

/// Turns some rows of a matrix into the lanes of a strip, which is as long as they are.
#[inline(always)]
fn rows_to_strip(cpu: Cpu, matrix: &[u8], group: &[u32], strip: &mut [Lanes]) {
    let (blocks, tiles) = (matrix.as_chunks().0, strip.as_chunks_mut::<BLOCK>().0);
    let mut rows = [&blocks[..tiles.len()]; LANES];
    for (row, &rank) in rows.iter_mut().zip(group) {
        *row = &blocks[rank as usize * tiles.len()..][..tiles.len()];
    }
    for (block, tile) in tiles.iter_mut().enumerate() {
        gather(cpu, group.len(), |lane| rows[lane][block], tile);
    }
}

/// The reverse of [`rows_to_strip`].
#[inline(always)]
fn strip_to_rows(cpu: Cpu, strip: &[Lanes], group: &[u32], matrix: &mut [u8]) {
    let (blocks, tiles) = (matrix.as_chunks_mut().0, strip.as_chunks::<BLOCK>().0);
    for (block, tile) in tiles.iter().enumerate() {
        scatter(cpu, group.len(), tile, |lane, values| {
            blocks[group[lane] as usize * tiles.len() + block] = values;
        });
    }
}

/// Writes the matrix of `rows` by `columns` the other way round.
fn transpose(
    from: &[u8],
    rows: &RowSet,
    columns: &RowSet,
    into: &mut [u8],
    pool: &BuildPool,
) -> Result<(), BuildError> {
    /// The rows of `into` in one job.
    const BAND: usize = 1024;
    let (blocks, per_row) = (from.as_chunks().0, columns.stride() / BLOCK);
    let bands = (0..).step_by(BAND / BLOCK).zip(into.chunks_mut(BAND * rows.stride()));
    pool.for_each(bands, |(first_block, band)| {
        let mut tile = [[0; LANES]; BLOCK];
        for first in (0..rows.all.len()).step_by(LANES) {
            pool.check_stop()?;
            let last = rows.all.len() - 1;
            let sources: [&[_]; LANES] = std::array::from_fn(|lane| {
                &blocks[last.min(first + lane) * per_row..][first_block..per_row]
            });
            let used = LANES.min(rows.stride() - first);
            pool.cpu.vectorised(
                #[inline(always)]
                || {
                    for (block, part) in band.chunks_mut(BLOCK * rows.stride()).enumerate() {
                        gather(pool.cpu, used, |lane| sources[lane][block], &mut tile);
                        for (row, lanes) in part.chunks_exact_mut(rows.stride()).zip(&tile) {
                            match row[first..].first_chunk_mut() {
                                Some(whole) => *whole = *lanes,
                                None => row[first..].copy_from_slice(&lanes[..used]),
                            }
                        }
                    }
                },
            );
        }
        Ok(())
    })
}
