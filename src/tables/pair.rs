//! The parts of a layer that can be built apart.

use crate::rules::GameId;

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

/// Fills in the finished games of a layer, and splits the rest into pairs, the largest first.
pub(super) fn pairs(game_id: GameId, seeds: u32, mut layer: &mut [u8]) -> Vec<Pair<'_>> {
    let mut matrices = Vec::new();
    for mine in 0..=seeds {
        let matrix;
        (matrix, layer) = layer.split_at_mut(game_id.matrix_bytes(mine, seeds - mine) as usize);
        matrices.push(Some(matrix));
    }
    let mut matrix = |mine: u32| matrices[mine as usize].take();
    matrix(seeds).into_iter().for_each(|all_mine| all_mine.fill(seeds as u8));
    let pair = |few| {
        let many = seeds - few;
        Some(Pair { few, many, many_to_move: matrix(many)?, few_to_move: matrix(few) })
    };
    (1..=seeds / 2).rev().filter_map(pair).collect()
}
