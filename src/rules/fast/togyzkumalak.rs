//! Togyzkumalak: a row is nine bytes of a double word.
//!
//! Seeds that fall in the opponent's tuzdyk lie there until that player's next move collects them, so
//! that a move has a gain for its maker alone. A board knows how far each store is from the majority,
//! which ends the game.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use super::lap::Lap;
use super::{FastGame, MINE, Pits, Played, THEIRS, byte_sum, mix, occupied_bytes};
use crate::rules::games::togyzkumalak::{MAJORITY, PITS, SEEDS};
use crate::rules::{Definition, Position, Rules, Variant};

/// In place of a pit: a byte of a row that is always 0.
const NOWHERE: u8 = PITS as u8;
/// Past this many moves left, the count no longer changes a board's hash, so lines transpose.
const HASHED_MOVES_LEFT: u16 = 64;
/// Each row has its tuzdyk in one of eight pits, or has none.
const TUZDYK_STATES: u64 = (PITS * PITS) as u64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    rows: [u128; 2],
    /// By the row that it lies on, so the mover's own is the second.
    tuzdyks: [u8; 2],
    /// The seeds that each store lacks for a majority.
    lacking: [u8; 2],
    moves_left: u16,
}

#[inline(always)]
fn lane(row: u128, pit: u8) -> u8 {
    (row >> (8 * (pit % 16))) as u8
}

#[inline(always)]
fn in_lane(seeds: u8, pit: u8) -> u128 {
    u128::from(seeds) << (8 * (pit % 16))
}

fn pack(row: &[u16]) -> u128 {
    (0..).zip(&row[..PITS]).map(|(pit, &seeds)| in_lane(seeds as u8, pit)).sum()
}

#[inline(always)]
fn row_sum(row: u128) -> u32 {
    byte_sum(row as u64 + (row >> 64) as u64)
}

/// One lap, ready to add to the rows.
#[derive(Clone, Copy, Default)]
struct Sowing {
    /// Wrapping differences: the lifted seeds are already taken off.
    add: [u128; 2],
    /// The pit of the last seed, if it is on the other row.
    reached: u8,
}

/// By the seeds in the pit, then the pit.
static SOWINGS: LazyLock<Vec<[Sowing; PITS]>> = LazyLock::new(|| {
    let sowing = |seeds, pit| {
        let sown = Togyzkumalak::DEFINITION.seeds_carried(seeds);
        let lap = Lap::new(PITS, false, (MINE, pit), sown);
        let mut add = lap.dropped.map(|dropped| pack(&dropped));
        add[MINE] = add[MINE].wrapping_sub(in_lane(sown as u8, pit as u8));
        let reached = if let Some((THEIRS, last)) = lap.last { last as u8 } else { NOWHERE };
        Sowing { add, reached }
    };
    (0..=SEEDS).map(|seeds| std::array::from_fn(|pit| sowing(seeds, pit))).collect()
});

pub(crate) struct Togyzkumalak {
    sowings: &'static [[Sowing; PITS]],
    no_capture_limit: u16,
}

impl Togyzkumalak {
    pub(crate) fn new(rules: Rules) -> Togyzkumalak {
        Togyzkumalak { sowings: &SOWINGS, no_capture_limit: rules.no_capture_limit() as u16 }
    }
}

impl FastGame for Togyzkumalak {
    type Board = Board;

    const DEFINITION: &Definition = Variant::Togyzkumalak.definition();

    #[inline(always)]
    fn width(&self) -> usize {
        PITS
    }

    fn board(&self, position: &Position) -> Board {
        let sides = [position.mover(), !position.mover()];
        let lacking = |side| MAJORITY.saturating_sub(position.store(side)) as u8;
        let tuzdyk = |owner| position.tuzdyk(owner).map_or(NOWHERE, |pit| pit.index() as u8);
        Board {
            rows: sides.map(|side| pack(position.row(side))),
            tuzdyks: sides.map(|side| tuzdyk(!side)),
            lacking: sides.map(lacking),
            moves_left: self.no_capture_limit.saturating_sub(position.moves_since_capture),
        }
    }

    #[inline(always)]
    fn seeds(board: &Board, row: usize, pit: usize) -> usize {
        lane(board.rows[row], pit as u8).into()
    }

    #[inline(always)]
    fn totals(board: &Board) -> [u32; 2] {
        [row_sum(board.rows[MINE]), row_sum(board.rows[THEIRS])]
    }

    #[inline(always)]
    fn is_over(&self, board: &Board) -> bool {
        (board.rows[MINE] == 0)
            | (u32::from(board.lacking[MINE]) <= Self::owed(board))
            | (board.lacking[THEIRS] == 0)
            | (board.moves_left == 0)
    }

    #[inline(always)]
    fn final_score(&self, board: &Board) -> u32 {
        row_sum(board.rows[MINE]) + Self::owed(board)
    }

    #[inline(always)]
    fn moves(board: &Board) -> Pits {
        let row = board.rows[MINE];
        Pits(occupied_bytes(row as u64) | u32::from(row >> 64 != 0) << 8)
    }

    #[inline(always)]
    fn play(&self, board: &Board, pit: usize) -> Played<Board> {
        let Sowing { add, reached } = self.sowings[Self::seeds(board, MINE, pit)][pit];
        let [their_tuzdyk, tuzdyk] = board.tuzdyks;
        let mine = board.rows[MINE].wrapping_add(add[MINE]);
        let theirs = board.rows[THEIRS] + add[THEIRS];
        let collected = lane(theirs, tuzdyk);
        let theirs = theirs - in_lane(collected, tuzdyk);
        let exposed = lane(theirs, reached);
        let makes_tuzdyk = (exposed == 3)
            & (tuzdyk == NOWHERE)
            & (usize::from(reached) != PITS - 1)
            & (reached != their_tuzdyk);
        let captured = select_unpredictable(makes_tuzdyk | (exposed & 1 == 0), exposed, 0);
        let gain = collected + captured;
        let [lacking, they_lack] = board.lacking;
        let is_counted = (gain == 0) & (board.tuzdyks == [NOWHERE; 2]);
        let board = Board {
            rows: [theirs - in_lane(captured, reached), mine],
            tuzdyks: [select_unpredictable(makes_tuzdyk, reached, tuzdyk), their_tuzdyk],
            lacking: [they_lack, lacking.saturating_sub(gain)],
            moves_left: if is_counted { board.moves_left - 1 } else { self.no_capture_limit },
        };
        Played { board, gain: gain.into(), again: false }
    }

    #[inline(always)]
    fn hash(board: &Board) -> u64 {
        let Board { rows: [mine, theirs], tuzdyks: [a, b], lacking: [c, d], moves_left } = *board;
        let left = moves_left.min(HASHED_MOVES_LEFT) as u8;
        let rest = [(mine >> 64) as u8, (theirs >> 64) as u8, a, b, c, d, left, 0];
        mix(mix(mine as u64, theirs as u64), u64::from_le_bytes(rest))
    }

    #[inline(always)]
    fn marks(board: &Board, row: usize) -> u32 {
        1 << board.tuzdyks[row] & ((1 << PITS) - 1)
    }

    #[inline(always)]
    fn owed(board: &Board) -> u32 {
        lane(board.rows[THEIRS], board.tuzdyks[THEIRS]).into()
    }

    fn without_majority(board: Board) -> Board {
        Board { lacking: [u8::MAX; 2], ..board }
    }

    #[inline(always)]
    fn moves_left(board: &Board) -> u32 {
        board.moves_left.into()
    }

    fn states(&self) -> u64 {
        (TUZDYK_STATES + u64::from(self.no_capture_limit) + 1) * (u64::from(MAJORITY) + 1)
    }

    /// Where all the game's seeds are present, what one store lacks tells what the other does. Other
    /// boards are numbered only if no majority can end them.
    #[inline(always)]
    fn state(board: &Board) -> Option<u64> {
        let seeds: u32 = Self::totals(board).iter().sum();
        let stores = match board.lacking.map(u32::from) {
            [mine, theirs] if mine.min(theirs) > seeds => 0,
            [mine @ 1..=MAJORITY, theirs] if mine + theirs == seeds + 2 => mine,
            _ => return None,
        };
        let [first, second] = board.tuzdyks.map(|pit| u64::from(pit).min(PITS as u64 - 1));
        let rest = match board.tuzdyks == [NOWHERE; 2] {
            true => TUZDYK_STATES + u64::from(board.moves_left),
            false => first * PITS as u64 + second,
        };
        Some(rest * (u64::from(MAJORITY) + 1) + u64::from(stores))
    }
}
