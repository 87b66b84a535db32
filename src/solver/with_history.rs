//! The exact search of a game that ends on a repetition.
//!
//! What such a position is worth depends on the play before it, so nothing is hashed or looked up.
//! The plain rules judge every move, and the search deepens until every line that matters has
//! ended. That reaches a forced majority, or the last few seeds.

use std::cmp::Reverse;

use super::error::SolverError;
use super::prove::Solver;
use crate::rules::fast::FastGame;
use crate::rules::{Game, MAX_PITS, Move, Pit};
use crate::search::Aborted;

/// A question is given up after about this much work, or at this depth.
const MOST_WORK: u64 = 3_000_000;
const MOST_MOVES: u32 = 160;
/// Looking for a repetition among this many moves takes as long as a node of the playing search.
const MOVES_A_NODE: u32 = 8;

/// Bounds on the seeds that the mover takes, and a pit that reaches the lower.
struct Takes {
    at_least: u32,
    at_most: u32,
    pit: usize,
}

impl<G: FastGame> Solver<'_, G> {
    /// As [`Oracle::takes`](super::oracle::Oracle::takes).
    pub(super) fn takes_with_history(
        &mut self,
        root: &Game,
        need: u32,
    ) -> Result<(u32, usize), Aborted> {
        let (last_node, mut depth) = (self.search.counter.nodes + MOST_WORK, 1);
        while depth <= MOST_MOVES && self.search.counter.nodes < last_node {
            let takes = self.bound_take(root, need, depth, last_node)?;
            if takes.at_least >= need {
                return Ok((takes.at_least, takes.pit));
            } else if takes.at_most < need {
                return Ok((takes.at_most, takes.pit));
            }
            depth += 1 + depth / 4;
        }
        Err(self.fail(SolverError::OutOfReach(root.position().rules().definition().title)))
    }

    /// Tries to get both bounds to one side of `need`, which is from 1 to the seeds in play.
    fn bound_take(
        &mut self,
        root: &Game,
        need: u32,
        depth: u32,
        last_node: u64,
    ) -> Result<Takes, Aborted> {
        let position = root.position();
        let (mover, total) = (position.mover(), position.seeds_in_play());
        let (game, evaluator) = (self.search.context.game, self.search.context.evaluator);
        let board = game.board(position);
        let (policy, mut pits) = (evaluator.assess(game, &board).policy, [0; MAX_PITS]);
        pits.iter_mut().zip(G::moves(&board)).for_each(|(slot, pit)| *slot = pit);
        let pits = &mut pits[..G::moves(&board).len()];
        pits.sort_unstable_by_key(|&pit| Reverse((policy[pit], pit)));
        let mut best = Takes { at_least: 0, at_most: 0, pit: pits[0] };
        for &mut pit in pits {
            for _ in 0..=position.moves_since_capture() / MOVES_A_NODE {
                self.search.counter.tick()?;
            }
            // The end of a game sweeps the rows, so that this is then the whole take.
            let next = root.after(Move::Sow(Pit::from_index(pit)));
            let after = next.position();
            let (gain, left) = (after.store(mover) - position.store(mover), after.seeds_in_play());
            let (mut at_least, mut at_most) = (gain, gain + left);
            let is_open = (at_least + 1..=at_most).contains(&need);
            if is_open && depth > 1 && self.search.counter.nodes < last_node {
                debug_assert_ne!(after.mover(), mover);
                let reply = self.bound_take(&next, at_most + 1 - need, depth - 1, last_node)?;
                (at_least, at_most) = (at_most - reply.at_most, at_most - reply.at_least);
            }
            best.at_most = best.at_most.max(at_most);
            if at_least > best.at_least {
                (best.at_least, best.pit) = (at_least, pit);
            }
            if at_least >= need {
                return Ok(Takes { at_most: total, ..best });
            }
        }
        Ok(best)
    }
}
