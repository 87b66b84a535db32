//! The parts of a layer that can be built apart.

use super::narrow::narrow;
use crate::rules::{GameId, RuleOption};

/// The two matrices of a layer that lead to one another by moves that score nothing.
pub(super) struct Pair<'a> {
    /// The seeds on the two rows, `few <= many`.
    pub few: u32,
    pub many: u32,
    /// The positions in which the row of `many` seeds is to move.
    pub many_to_move: &'a mut [u8],
    /// `None` when the rows hold the same number, and the matrix is its own partner.
    pub few_to_move: Option<&'a mut [u8]>,
}

/// Fills in the finished games of a layer, and splits the rest into pairs, the largest first. A pair
/// with an empty row comes last, where the game goes on from that.
pub(super) fn pairs(game_id: GameId, seeds: u32, mut layer: &mut [u8]) -> Vec<Pair<'_>> {
    let mut matrices = Vec::new();
    for mine in 0..=seeds {
        let matrix;
        (matrix, layer) = layer.split_at_mut(narrow(game_id.matrix_bytes(mine, seeds - mine)));
        matrices.push(Some(matrix));
    }
    let rules = game_id.rules();
    let winner = if rules.sweeps_to_empty() { 0 } else { seeds as usize };
    matrices[winner].iter_mut().for_each(|finished| finished.fill(narrow(seeds)));
    let mut matrix = |mine: u32| matrices[mine as usize].take();
    let pair = |few| {
        let many = seeds - few;
        Some(Pair { few, many, many_to_move: matrix(many)?, few_to_move: matrix(few) })
    };
    let fewest = u32::from(seeds == 0 || !rules.is_on(RuleOption::EndOnMoverEmpty));
    (fewest..=seeds / 2).rev().filter_map(pair).collect()
}
