//! A puzzle's difficulty: the weakest rating on the scale of `UCI_Elo` that solves it.

use anyhow::Result;

use crate::engine::{Request, Searcher};
use crate::protocol::ELO;
use crate::rules::{Game, Move, Position};

const RATING_STEP: usize = 100;
/// The weaker levels choose with random noise, so one lucky try proves little.
const TRIES: u64 = 8;
const MISSES_ALLOWED: u32 = 2;

/// The top of the scale if no rating below it solves the puzzle.
pub(super) fn difficulty(
    searcher: &mut Searcher,
    start: Position,
    solution: &[Move],
) -> Result<u32> {
    let game = solution.iter().fold(Game::new(start), |game, &played| game.after(played));
    let decisions: Vec<_> =
        game.turns().filter(|(before, _)| before.position().mover() == start.mover()).collect();
    for elo in (*ELO.start()..*ELO.end()).step_by(RATING_STEP) {
        if solves(searcher, elo, &decisions)? {
            return Ok(elo);
        }
    }
    Ok(*ELO.end())
}

fn solves(searcher: &mut Searcher, elo: u32, decisions: &[&(Game, Move)]) -> Result<bool> {
    let mut misses = 0;
    for seed in 1..=TRIES {
        for (before, answer) in decisions {
            let request = Request::new(before.clone()).with_elo(elo).with_random_seed(seed);
            // With no limit of its own, a search would get a second, and so depend on the machine.
            if searcher.search(request.with_nodes(u64::MAX))?.best_move() != Some(*answer) {
                misses += 1;
                break;
            }
        }
        if misses > MISSES_ALLOWED {
            return Ok(false);
        }
    }
    Ok(true)
}
