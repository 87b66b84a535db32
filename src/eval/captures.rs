//! The captures that Kalah's two rows have ready, found without playing a move.

use crate::rules::fast::{FastGame, MINE, THEIRS};

/// Tells of each Kalah pit that would capture from the facing row if it were sown now, and of how
/// many seeds. The mover's pits are numbered first.
#[inline(always)]
pub(super) fn for_each_capture<G: FastGame>(
    game: &G,
    board: &G::Board,
    mut tell: impl FnMut(usize, usize),
) {
    let width = game.width();
    let circuit = 2 * width + 1;
    let (occupied, mut capturing) =
        ([game.occupied(board, MINE), game.occupied(board, THEIRS)], 0u32);
    for row in [MINE, THEIRS] {
        // A bit for each place along a sowing at which its last seed would capture. One that has
        // been round the board has put a seed in every facing pit.
        let empty = u64::from(!occupied[row] & ((1 << width) - 1));
        let faces_seeds = u64::from(occupied[1 - row].reverse_bits() >> (32 - width));
        let traps = empty & faces_seeds | empty << circuit;
        for pit in 0..width {
            let counts = traps >> pit & ((1 << circuit) - 2) | 1 << circuit;
            let captures = counts >> G::seeds(board, row, pit).min(63) & 1;
            capturing |= (captures as u32) << (row * width + pit);
        }
    }
    while capturing != 0 {
        let number = capturing.trailing_zeros() as usize;
        capturing &= capturing - 1;
        let row = usize::from(number >= width);
        let end = number - row * width + G::seeds(board, row, number - row * width);
        let laps = usize::from(end >= circuit);
        tell(number, G::seeds(board, 1 - row, width - 1 - (end - laps * circuit)) + laps);
    }
}
