//! Counting move sequences, to check and to time move generation.

use super::FastGame;
use crate::rules::{Game, Phase, with_game};

/// Subtrees this shallow are counted without asking whether to stop.
const UNINTERRUPTED_DEPTH: u32 = 3;

/// The sequences of exactly `depth` moves, or `None` once `stopped` says so. Not for a setup.
pub(crate) fn perft(root: &Game, depth: u32, stopped: &impl Fn() -> bool) -> Option<u64> {
    if stopped() {
        return None;
    }
    let position = root.position();
    // A fast board knows nothing of a swap, nor of the endings that depend on earlier play.
    let has_history = position.rules().definition().ends_on_repetition;
    if has_history && depth <= UNINTERRUPTED_DEPTH {
        return Some(root.plain_perft(depth));
    }
    if (has_history || position.phase() == Phase::Pie) && depth > 0 {
        let counts =
            position.choices().map(|choice| perft(&root.after(choice), depth - 1, stopped));
        return counts.sum();
    }
    with_game!(position, |game| watched(game, &game.board(position), depth, stopped))
}

fn watched<G: FastGame>(
    game: &G,
    board: &G::Board,
    depth: u32,
    stopped: &impl Fn() -> bool,
) -> Option<u64> {
    if stopped() {
        None
    } else if depth <= UNINTERRUPTED_DEPTH || game.is_over(board) {
        Some(count(game, board, depth))
    } else {
        G::moves(board)
            .map(|pit| watched(game, &game.play(board, pit).board, depth - 1, stopped))
            .sum()
    }
}

fn count<G: FastGame>(game: &G, board: &G::Board, depth: u32) -> u64 {
    let mut total = 0;
    match depth {
        0 => total = 1,
        1 => total = choices(game, board),
        _ if game.is_over(board) => {}
        // Loops, because a closure here is not inlined and its board goes through memory.
        2 => {
            for pit in G::moves(board) {
                total += choices(game, &game.play(board, pit).board);
            }
        }
        _ => {
            for pit in G::moves(board) {
                total += count(game, &game.play(board, pit).board, depth - 1);
            }
        }
    }
    total
}

#[inline(always)]
fn choices<G: FastGame>(game: &G, board: &G::Board) -> u64 {
    if game.is_over(board) { 0 } else { G::moves(board).len() as u64 }
}

impl Game {
    /// [`perft`] by the seed-by-seed rules.
    pub(crate) fn plain_perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.position().choices().count() as u64,
            _ => self
                .position()
                .choices()
                .map(|choice| self.after(choice).plain_perft(depth - 1))
                .sum(),
        }
    }
}
