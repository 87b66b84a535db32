//! What a network sees: one input for each pit's count, and in Kiothi its mark and the moves left.

use crate::rules::fast::{Game, MINE, THEIRS};
use crate::rules::{KIOTHI_PITS, MAX_PITS};

/// Counts told apart in a pit. Larger ones share the input of a count that lands in the same place.
const KALAH_COUNTS: usize = 48;
const KIOTHI_COUNTS: usize = 32;
const MOVES_LEFT_INPUTS: usize = 32;

pub(crate) fn input_count(kiothi: bool, width: usize) -> usize {
    if kiothi { KIOTHI_PIT_INPUTS + MOVES_LEFT_INPUTS } else { 2 * width * KALAH_COUNTS }
}

const KIOTHI_PIT_INPUTS: usize = 2 * KIOTHI_PITS * 2 * KIOTHI_COUNTS;

/// The inputs that a board turns on.
#[derive(Clone, Copy)]
pub(crate) struct Inputs {
    on: [u16; 2 * MAX_PITS],
    count: u8,
}

impl Inputs {
    #[inline(always)]
    pub(crate) fn of<G: Game>(game: &G, board: &G::Board) -> Inputs {
        let width = game.width();
        let (counts, circuit) =
            if G::IS_KIOTHI { (KIOTHI_COUNTS, 2 * width) } else { (KALAH_COUNTS, 2 * width + 1) };
        let input = |row: usize, pit: usize| {
            let mut seeds = G::seeds(board, row, pit);
            if seeds >= counts {
                seeds = folded(seeds, counts, circuit);
            }
            let mut group = row * width + pit;
            if G::IS_KIOTHI {
                group = 2 * group + (G::nki(board, row) >> pit & 1) as usize;
            }
            (group * counts + seeds) as u16
        };
        let mut on = [0; 2 * MAX_PITS];
        for pit in 0..width {
            (on[2 * pit], on[2 * pit + 1]) = (input(MINE, pit), input(THEIRS, pit));
        }
        if G::IS_KIOTHI {
            // The last moves one by one, the rest in sixteens.
            let left = G::moves_left(board) as usize;
            on[2 * width] =
                (KIOTHI_PIT_INPUTS + left.min(15 + left / 16).min(MOVES_LEFT_INPUTS - 1)) as u16;
        }
        Inputs { on, count: (2 * width + usize::from(G::IS_KIOTHI)) as u8 }
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[u16] {
        &self.on[..self.count.into()]
    }
}

#[cold]
fn folded(seeds: usize, counts: usize, circuit: usize) -> usize {
    counts - circuit + (seeds - counts) % circuit
}

/// The leading inputs, those of the mover's first pit. Exactly one of them is on.
pub(crate) fn first_pit_inputs(kiothi: bool) -> usize {
    if kiothi { 2 * KIOTHI_COUNTS } else { KALAH_COUNTS }
}
