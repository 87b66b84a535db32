//! Checking a table's values. If each is the best of its moves' values, all are exact, by induction
//! from the end of the game.

use super::by_fixed_point;
use super::pool::{BuildError, BuildPool};
use super::rank::each_composition;
use super::table::{Table, TableView};
use crate::platform::ThreadPool;
use crate::rules::fast::{FastGame, Kiothi, KiothiBoard, Mangala, Wide};
use crate::rules::{KIOTHI_PITS, MAX_PITS, TableBuilder};

/// A board whose entry does not follow from its moves.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WrongValue {
    #[error("it says that the mover takes {found} seeds of {board}, and its moves give {expected}")]
    Take { board: String, found: u32, expected: u32 },
    #[error("its bounds for {0} seeds in play are not those that the moves give")]
    Bounds(u32),
    #[error(transparent)]
    Unchecked(#[from] BuildError),
}

/// Checks the boards with `seeds` in play, given that those with fewer are right.
pub(crate) fn check_layer(table: &Table, seeds: u32, build: &BuildPool) -> Result<(), WrongValue> {
    let (game_id, view, pool) = (table.game_id(), table.whole(), &build.threads);
    let (rules, width) = (game_id.rules(), game_id.width());
    match game_id.definition().table_builder {
        Some(TableBuilder::KiothiByMovesLeft) => {
            let (game, limit) = (Kiothi::new(rules), rules.no_capture_limit());
            pool.try_for_each((1..=limit).collect(), |_: &mut (), moves_left| {
                each_composition::<{ 2 * KIOTHI_PITS }>(2 * KIOTHI_PITS, seeds).try_for_each(
                    |pits| check(&game, view, &KiothiBoard::unmarked(&pits, moves_left)),
                )
            })
        }
        // A fixed point is checked by finding it again.
        Some(TableBuilder::OwareByFixedPoint) => {
            let mut layer = vec![0; table.layer(seeds).len()];
            by_fixed_point::fill(&mut layer, view.first(seeds), build)?;
            (layer == table.layer(seeds)).then_some(()).ok_or(WrongValue::Bounds(seeds))
        }
        Some(TableBuilder::MangalaByRow) => {
            let word = |row: [u8; MAX_PITS]| u64::from_le_bytes(row.as_chunks().0[0]);
            check_splits(&Mangala::new(rules), word, view, seeds, pool)
        }
        Some(TableBuilder::KalahByRow | TableBuilder::AvalancheByPosition) | None => {
            let lanes = |row: [u8; MAX_PITS]| Wide::row(|pit| row[pit].into());
            check_splits(&Wide::new(rules, width), lanes, view, seeds, pool)
        }
    }
}

/// `pack` makes a row of the game's board.
fn check_splits<Row: Copy, G: FastGame<Board = [Row; 2]>>(
    game: &G,
    pack: impl Fn([u8; MAX_PITS]) -> Row + Sync,
    table: TableView,
    seeds: u32,
    pool: &ThreadPool,
) -> Result<(), WrongValue> {
    let rows = |seeds| each_composition(game.width(), seeds).map(&pack);
    pool.try_for_each((1..=seeds).collect(), |_: &mut (), own| {
        rows(own).try_for_each(|mine| {
            rows(seeds - own).try_for_each(|theirs| check(game, table, &[mine, theirs]))
        })
    })
}

fn check<G: FastGame>(game: &G, table: TableView, board: &G::Board) -> Result<(), WrongValue> {
    if game.is_over(board) {
        return Ok(());
    }
    let total: u32 = G::totals(board).iter().sum();
    let by_move = |pit| {
        let played = game.play(board, pit);
        let next = table.score(game, &played.board).expect("no move adds a seed or a mark");
        if played.again { played.gain + next } else { total - next }
    };
    let expected = G::moves(board).map(by_move).max().unwrap_or(0);
    let found = table.locate(game, board).map_or(u32::MAX, |&score| score.into());
    if found == expected {
        return Ok(());
    }
    let rows = [0, 1].map(|row| {
        let pits = (0..game.width()).map(|pit| G::seeds(board, row, pit).to_string());
        pits.collect::<Vec<_>>().join(",")
    });
    let mut text = rows.join("/");
    if G::HAS_NO_CAPTURE_LIMIT {
        text += &format!(" with {} moves left", G::moves_left(board));
    }
    Err(WrongValue::Take { board: text, found, expected })
}
