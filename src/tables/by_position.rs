//! Building a layer a position at a time, as Avalanche needs: a relay depends on both rows.

use super::layout::BLOCK;
use super::narrow::narrow;
use super::pair::Pair;
use super::pool::{BuildError, BuildPool};
use super::rank::{compositions, each_composition, rank};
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
fn fill_on<Row: Copy, G: FastGame<Board = [Row; 2]>>(
    game: &G,
    pack: impl Fn(&[u8; MAX_PITS]) -> Row + Sync,
    pairs: Vec<Pair>,
    done: TableView,
    pool: &BuildPool,
) -> Result<(), BuildError> {
    let width = game.width();
    let rows = |seeds| each_composition::<MAX_PITS>(width, seeds).map(|row| pack(&row)).enumerate();
    pool.threads.try_for_each(
        pairs,
        |_: &mut (), Pair { few, many, many_to_move, mut few_to_move }| {
            let [few_stride, many_stride] = [few, many].map(|seeds| {
                narrow::<_, usize>(compositions(width, seeds)).next_multiple_of(BLOCK)
            });
            // A move that scores nothing lowers the rank of the mover's row and leaves the other, so
            // this order meets both matrices' positions before they are needed.
            let few_rows: Vec<_> = rows(few).collect();
            for (many_rank, many_row) in rows(many) {
                pool.check_stop()?;
                for &(few_rank, few_row) in &few_rows {
                    if few == many && few_rank > many_rank {
                        break;
                    }
                    let replies =
                        &few_to_move.as_deref().unwrap_or(many_to_move)[few_rank * many_stride..];
                    let score = best_score(game, &[many_row, few_row], done, replies);
                    many_to_move[many_rank * few_stride + few_rank] = score;
                    let replies = &many_to_move[many_rank * few_stride..];
                    let score = best_score(game, &[few_row, many_row], done, replies);
                    few_to_move.as_deref_mut().unwrap_or(many_to_move)
                        [few_rank * many_stride + many_rank] = score;
                }
            }
            Ok(())
        },
    )
}

/// `replies` is what the opponent scores after a move that scores nothing, by the mover's new rank.
#[inline(always)]
fn best_score<G: FastGame>(game: &G, board: &G::Board, done: TableView, replies: &[u8]) -> u8 {
    let total: u32 = G::totals(board).iter().sum();
    let score = |pit| {
        let played = game.play(board, pit);
        let next = done.score(game, &played.board).unwrap_or_else(|| {
            replies[rank(game.width(), |pit| G::seeds(&played.board, THEIRS, pit))].into()
        });
        if played.again { played.gain + next } else { total - next }
    };
    narrow(G::moves(board).map(score).max().unwrap_or_else(|| game.final_score(board)))
}
