//! Oware: a row is the bytes of one word.
//!
//! A board knows neither the stores nor the play before it. Playing on past a majority changes no
//! winner, and a search watches for repetitions itself.

use std::sync::LazyLock;

use super::{FastGame, MINE, Pits, Played, THEIRS, byte_sum, mix, occupied_bytes, pack_bytes};
use crate::rules::{Definition, OWARE_PITS, OWARE_SEEDS, Position, Variant};

/// One lap, ready to add to the rows.
#[derive(Clone, Copy, Default)]
struct Sowing {
    /// Wrapping differences: the lifted seeds are already taken off.
    add: [u64; 2],
    /// The bytes of the other row up to the last seed's, if it falls there.
    reached: u64,
}

/// By the pit, then the seeds lifted.
type Sowings = [[Sowing; (OWARE_SEEDS + 1).next_power_of_two()]; 8];

static SOWINGS: LazyLock<Box<Sowings>> = LazyLock::new(|| {
    let mut table: Box<Sowings> = Box::new([[Sowing::default(); _]; _]);
    for (pit, sowings) in table[..OWARE_PITS].iter_mut().enumerate() {
        for (seeds, Sowing { add, reached }) in sowings.iter_mut().enumerate() {
            add[MINE] = ((seeds as u64) << (8 * pit)).wrapping_neg();
            let places = (1..2 * OWARE_PITS).cycle().map(|step| (pit + step) % (2 * OWARE_PITS));
            for place in places.take(seeds) {
                let (row, seed) = (place / OWARE_PITS, 1u64 << (8 * (place % OWARE_PITS)));
                add[row] = add[row].wrapping_add(seed);
                *reached = if row == THEIRS { (seed << 8) - 1 } else { 0 };
            }
        }
    }
    table
});

pub(crate) struct Oware {
    sowings: &'static Sowings,
}

impl Oware {
    pub(crate) fn new() -> Oware {
        Oware { sowings: &SOWINGS }
    }
}

impl FastGame for Oware {
    type Board = [u64; 2];

    const DEFINITION: &Definition = Variant::Oware.definition();

    #[inline(always)]
    fn final_score(&self, board: &Self::Board) -> u32 {
        Self::totals(board)[MINE]
    }

    #[inline(always)]
    fn width(&self) -> usize {
        OWARE_PITS
    }

    fn board(&self, position: &Position) -> [u64; 2] {
        [position.mover(), !position.mover()].map(|side| pack_bytes(position.row(side)))
    }

    #[inline(always)]
    fn seeds(board: &[u64; 2], row: usize, pit: usize) -> usize {
        (board[row] >> (8 * pit) & 0xff) as usize
    }

    #[inline(always)]
    fn totals(board: &[u64; 2]) -> [u32; 2] {
        [byte_sum(board[MINE]), byte_sum(board[THEIRS])]
    }

    #[inline(always)]
    fn is_over(&self, board: &[u64; 2]) -> bool {
        Self::moves(board).is_empty()
    }

    #[inline(always)]
    fn moves(board: &[u64; 2]) -> Pits {
        // Adding this sets the top bit of each pit whose seeds reach the other row.
        const SHORTFALLS: u64 = 0x7f7e_7d7c_7b7a;
        let feeding = (board[MINE] + SHORTFALLS) & 0x8080_8080_8080;
        Pits(occupied_bytes(if board[THEIRS] == 0 { feeding } else { board[MINE] }))
    }

    #[inline(always)]
    fn play(&self, board: &[u64; 2], pit: usize) -> Played<[u64; 2]> {
        let sowings = &self.sowings[pit % self.sowings.len()];
        let Sowing { add, reached } = sowings[Self::seeds(board, MINE, pit) % sowings.len()];
        let (mine, theirs) = (board[MINE].wrapping_add(add[MINE]), board[THEIRS] + add[THEIRS]);
        // The bytes of twos and threes become zero, and the capture stops at the last other one.
        let others = (theirs ^ 0x0202_0202_0202) & 0xfefe_fefe_fefe & reached;
        let spared = (1 << (u64::BITS - others.leading_zeros()).next_multiple_of(8)) - 1;
        let run = theirs & reached & !spared;
        let captured = if run == theirs { 0 } else { run };
        Played { board: [theirs - captured, mine], gain: byte_sum(captured), again: false }
    }

    #[inline(always)]
    fn hash(board: &[u64; 2]) -> u64 {
        mix(mix(board[MINE], board[THEIRS]), 0)
    }
}
