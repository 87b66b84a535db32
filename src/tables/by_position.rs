//! Building a layer a position at a time, as Avalanche needs: a relay depends on both rows.

use super::layout::BLOCK;
use super::narrow::narrow;
use super::pair::Pair;
use super::pool::{BuildError, BuildPool, table_pages};
use super::rank::{compositions, each_composition, rank, way_to_go};
use super::table::TableView;
use crate::rules::fast::{FastGame, Narrow, THEIRS, Wide};
use crate::rules::{GameId, MAX_PITS, Position};

pub(super) fn fill(
    pairs: Vec<Pair>,
    game_id: GameId,
    done: TableView,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    if game_id.definition().has_relays && game_id.width() <= size_of::<u64>() {
        let word = |row: &[u8; MAX_PITS]| u64::from_le_bytes(row.as_chunks().0[0]);
        fill_on(&Narrow::<true>::new(&Position::start(game_id.rules())), word, pairs, done, pool)
    } else {
        let lanes = |row: &[u8; MAX_PITS]| Wide::row(|pit| row[pit].into());
        fill_on(&Wide::new(game_id.rules(), game_id.width()), lanes, pairs, done, pool)
    }
}

/// `pack` makes a row of the game's board.
fn fill_on<Row: Copy + Send + Sync, G: FastGame<Board = [Row; 2]>>(
    game: &G,
    pack: impl Fn(&[u8; MAX_PITS]) -> Row + Sync,
    pairs: Vec<Pair>,
    done: TableView,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    let width = game.width();
    for Pair { few, many, many_to_move, few_to_move } in pairs {
        let few_rows: Vec<_> = each_composition(width, few).map(|row| pack(&row)).collect();
        let stride = few_rows.len().next_multiple_of(BLOCK);
        // The matrix with the shorter row to move, the other way round.
        let mut mirror = table_pages(many_to_move.len() as u64)?;
        // A move that scores nothing only carries seeds forward on the mover's row. So the longer rows
        // of one level can be built together, each against the shorter rows in the order of their ranks.
        let mut levels: Vec<Vec<_>> =
            (0..=many as usize * (width - 1)).map(|_| Vec::new()).collect();
        let lines = many_to_move.chunks_mut(stride).zip(mirror.chunks_mut(stride));
        for (rank, (row, lines)) in each_composition(width, many).zip(lines).enumerate() {
            levels[way_to_go(&row[..width])].push((rank, pack(&row), lines));
        }
        let mut mirrored: Vec<&[u8]> = vec![&[]; narrow(compositions(width, many))];
        for mut level in levels {
            pool.for_each(level.iter_mut(), |(_, many_row, (line, mirror_line))| {
                for (column, &few_row) in few_rows.iter().enumerate() {
                    line[column] = best_score(game, &[*many_row, few_row], done, |rank| {
                        mirrored[rank][column]
                    });
                    mirror_line[column] =
                        best_score(game, &[few_row, *many_row], done, |rank| line[rank]);
                }
                Ok(())
            })?;
            level.into_iter().for_each(|(rank, _, (_, mirror_line))| mirrored[rank] = mirror_line);
        }
        let lines =
            few_to_move.unwrap_or_default().chunks_mut(mirrored.len().next_multiple_of(BLOCK));
        pool.for_each(lines.enumerate(), |(column, line)| {
            line.iter_mut().zip(&mirrored).for_each(|(score, from)| *score = from[column]);
            Ok(())
        })?;
    }
    Ok(())
}

/// `reply` gives what the opponent scores after a move that scores nothing, by the mover's new rank.
#[inline(always)]
fn best_score<G: FastGame>(
    game: &G,
    board: &G::Board,
    done: TableView,
    reply: impl Fn(usize) -> u8,
) -> u8 {
    let total: u32 = G::totals(board).iter().sum();
    let score = |pit| {
        let played = game.play(board, pit);
        let next = done.score(game, &played.board).unwrap_or_else(|| {
            reply(rank(game.width(), |pit| G::seeds(&played.board, THEIRS, pit))).into()
        });
        if played.again { played.gain + next } else { total - next }
    };
    narrow(G::moves(board).map(score).max().unwrap_or_else(|| game.final_score(board)))
}

/// The memory needed beside the table: a mirror of the largest matrix, and a list of the longest rows.
pub(super) fn working_bytes(game_id: GameId, seeds: u32) -> u64 {
    let listed = compositions(game_id.width(), seeds).saturating_mul(128);
    game_id.matrix_bytes(seeds.div_ceil(2), seeds / 2).saturating_add(listed)
}
