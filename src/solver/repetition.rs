//! The exact search of a game that ends on a repetition.
//!
//! What such a position is worth depends on the play before it, so nothing is hashed or looked up.
//! The plain rules judge every move, and the search deepens until every line that matters has
//! ended. That reaches a forced majority, or the last few seeds.

use std::cmp::Reverse;

use super::error::{Halt, SearchError};
use super::null_window::{ScoreBound, pit_byte};
use super::proof_search::ProofSearch;
use crate::rules::fast::FastGame;
use crate::rules::{Game, MAX_PITS, Move, Pit};

/// A search is given up after about this much work, or at this depth.
const MOST_WORK: u64 = 3_000_000;
const MOST_MOVES: u32 = 160;
/// Looking for a repetition among this many moves range as long as a node of the playing search.
const MOVES_A_NODE: u32 = 8;

/// Bounds on the mover's score, and a pit that reaches the lower.
struct ScoreRange {
    at_least: u32,
    at_most: u32,
    pit: usize,
}

impl<G: FastGame> ProofSearch<'_, G> {
    /// As [`Oracle::scores`](super::oracle::Oracle::scores).
    pub(super) fn scores_with_history(
        &mut self,
        root: &Game,
        threshold: u32,
    ) -> Result<ScoreBound, Halt> {
        let (last_node, mut depth) = (self.search.counter.nodes + MOST_WORK, 1);
        while depth <= MOST_MOVES && self.search.counter.nodes < last_node {
            let range = self.score_range(root, threshold, depth, last_node)?;
            if range.at_least >= threshold {
                return Ok(ScoreBound { score: range.at_least, pit: pit_byte(range.pit) });
            } else if range.at_most < threshold {
                return Ok(ScoreBound { score: range.at_most, pit: pit_byte(range.pit) });
            }
            depth += 1 + depth / 4;
        }
        Err(SearchError::OutOfReach(root.position().rules().definition().title).into())
    }

    /// Tries to get both bounds to one side of `threshold`, which is from 1 to the seeds in play.
    fn score_range(
        &mut self,
        root: &Game,
        threshold: u32,
        depth: u32,
        last_node: u64,
    ) -> Result<ScoreRange, Halt> {
        let position = root.position();
        let (mover, total) = (position.mover(), position.seeds_in_play());
        let (game, evaluator) = (self.search.context.game, self.search.context.evaluator);
        let board = game.board(position);
        let (policy, mut pits) = (evaluator.assess(game, &board).policy, [0; MAX_PITS]);
        pits.iter_mut().zip(G::moves(&board)).for_each(|(slot, pit)| *slot = pit);
        let pits = &mut pits[..G::moves(&board).len()];
        pits.sort_unstable_by_key(|&pit| Reverse((policy[pit], pit)));
        let mut best = ScoreRange { at_least: 0, at_most: 0, pit: pits[0] };
        for &mut pit in pits {
            for _ in 0..=position.moves_since_capture() / MOVES_A_NODE {
                self.search.counter.tick()?;
            }
            // The end of a game sweeps the rows, so that this is then the whole score.
            let next = root.after(Move::Sow(Pit::from_index(pit)));
            let after = next.position();
            let (gain, left) = (after.store(mover) - position.store(mover), after.seeds_in_play());
            let (mut at_least, mut at_most) = (gain, gain + left);
            let is_open = (at_least + 1..=at_most).contains(&threshold);
            if is_open && depth > 1 && self.search.counter.nodes < last_node {
                debug_assert_ne!(after.mover(), mover);
                let reply =
                    self.score_range(&next, at_most + 1 - threshold, depth - 1, last_node)?;
                (at_least, at_most) = (at_most - reply.at_most, at_most - reply.at_least);
            }
            best.at_most = best.at_most.max(at_most);
            if at_least > best.at_least {
                (best.at_least, best.pit) = (at_least, pit);
            }
            if at_least >= threshold {
                return Ok(ScoreRange { at_most: total, ..best });
            }
        }
        Ok(best)
    }
}
