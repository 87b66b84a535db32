//! What a network sees: one input for each pit's count, and in Kiothi its mark and the moves left.

use crate::rules::fast::{Game, MINE, THEIRS};
use crate::rules::{KIOTHI_PITS, MAX_PITS};

/// Counts told apart in a pit. Larger ones share the input of a count that lands in the same place.
const KALAH_COUNTS: usize = 48;
const KIOTHI_COUNTS: usize = 32;
const MOVES_LEFT_INPUTS: usize = 32;

/// The most inputs that are on at once.
pub(crate) const MAX_ACTIVE: usize = 2 * MAX_PITS;

pub(crate) fn input_count(kiothi: bool, width: usize) -> usize {
    if kiothi { KIOTHI_PIT_INPUTS + MOVES_LEFT_INPUTS } else { 2 * width * KALAH_COUNTS }
}

const KIOTHI_PIT_INPUTS: usize = 2 * KIOTHI_PITS * 2 * KIOTHI_COUNTS;

/// Calls `on` with each input that the board turns on: the same number for every board of a game.
#[inline(always)]
pub(crate) fn for_each_input<G: Game>(game: &G, board: &G::Board, mut on: impl FnMut(usize)) {
    let width = game.width();
    let (counts, circuit) =
        if G::IS_KIOTHI { (KIOTHI_COUNTS, 2 * width) } else { (KALAH_COUNTS, 2 * width + 1) };
    for row in [MINE, THEIRS] {
        for pit in 0..width {
            let mut seeds = G::seeds(board, row, pit);
            if seeds >= counts {
                seeds = counts - circuit + (seeds - counts) % circuit;
            }
            let mut group = row * width + pit;
            if G::IS_KIOTHI {
                group = 2 * group + (G::nki(board, row) >> pit & 1) as usize;
            }
            on(group * counts + seeds);
        }
    }
    if G::IS_KIOTHI {
        // The last moves one by one, the rest in sixteens.
        let left = G::moves_left(board) as usize;
        on(KIOTHI_PIT_INPUTS + left.min(15 + left / 16).min(MOVES_LEFT_INPUTS - 1));
    }
}

/// The leading inputs, those of the mover's first pit. Exactly one of them is on.
pub(crate) fn first_pit_inputs(kiothi: bool) -> usize {
    if kiothi { 2 * KIOTHI_COUNTS } else { KALAH_COUNTS }
}
