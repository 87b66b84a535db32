//! Judging a board without a network, at any size.

use super::score::{Assessment, SEED};
use crate::rules::fast::{FastGame, MINE, THEIRS};
use crate::rules::{MAX_PITS, Mark};

/// A seed that would stay on its row if its pit were sown, and one that would leave it.
const STAYING_SEED: i32 = 10;
const LEAVING_SEED: i32 = 4;
/// A pit whose last seed would reach the store, for the mover and for the other player.
const EXTRA_TURN: [i32; 2] = [SEED, SEED / 4];
const TURN: i32 = SEED;
/// What a tuzdyk will bring in, for each seed in play.
const TUZDYK: i32 = SEED / 10;

/// What the mover can expect of the seeds in play.
pub(super) fn value<G: FastGame>(game: &G, board: &G::Board) -> i32 {
    let width = game.width();
    let worth = |row: usize| -> i32 {
        let pit_worth = |pit| {
            let (seeds, to_store) = (G::seeds(board, row, pit), width - pit);
            let staying = seeds.min(to_store) as i32;
            let again = G::HAS_EXTRA_TURNS && G::DEFINITION.seeds_carried(seeds) == to_store;
            staying * STAYING_SEED
                + (seeds as i32 - staying) * LEAVING_SEED
                + i32::from(again) * EXTRA_TURN[row]
        };
        (0..width).map(pit_worth).sum()
    };
    TURN + worth(MINE) - worth(THEIRS) + tuzdyks::<G>(board)
}

fn tuzdyks<G: FastGame>(board: &G::Board) -> i32 {
    if G::DEFINITION.mark != Some(Mark::Tuzdyk) {
        return 0;
    }
    // Each side's lies on the other's row.
    let lead = i32::from(G::marks(board, THEIRS) != 0) - i32::from(G::marks(board, MINE) != 0);
    let seeds: u32 = G::totals(board).iter().sum();
    lead * TUZDYK * seeds as i32 + G::owed(board) as i32 * SEED
}

/// Adds to a value a guess at its error, and a policy: extra turns, then gains, nearest the store first.
pub(super) fn assess<G: FastGame>(game: &G, board: &G::Board, value: i32) -> Assessment {
    let mut policy = [0; MAX_PITS];
    for pit in G::moves(board) {
        let played = game.play(board, pit);
        let priority = 4 * i32::from(played.again) + played.gain.min(8) as i32;
        policy[pit] = priority * Assessment::LOGIT / 2 + pit as i32;
    }
    let seeds: u32 = G::totals(board).iter().sum();
    Assessment { value, spread: 2 * SEED + seeds as i32 * SEED / 32, policy }
}
