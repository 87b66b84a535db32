//! The exact search of a game that ends on a repetition.
//!
//! What such a position is worth depends on the play before it, so nothing is hashed. The plain rules
//! judge every move, and the search deepens until every line that matters has ended, or the table's
//! bounds decide it. That reaches a forced majority, or an ending.

use std::cmp::Reverse;

use super::error::{Halt, SearchError};
use super::null_window::{ScoreBound, pit_byte};
use super::proof_search::ProofSearch;
use crate::rules::fast::FastGame;
use crate::rules::{Game, MAX_PITS, Move, Pit};

/// A search is given up after about this much work, or at this depth.
const MOST_WORK: u64 = 3_000_000;
const MOST_MOVES: u32 = 160;
/// Looking for a repetition among this many moves takes as long as a node of the playing search.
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
            let known = self.search.context.table.score_range(&next).filter(|_| left > 0);
            let [mut at_most, mut at_least] = known.unwrap_or([0, left]).map(|it| gain + left - it);
            let is_open = (at_least + 1..=at_most).contains(&threshold);
            if is_open && depth > 1 && self.search.counter.nodes < last_node {
                debug_assert_ne!(after.mover(), mover);
                let reply = self.score_range(&next, total + 1 - threshold, depth - 1, last_node)?;
                at_least = at_least.max(total - reply.at_most);
                at_most = at_most.min(total - reply.at_least);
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

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IteratorRandom;
    use rand::{RngExt, SeedableRng};

    use crate::rules::{Game, GameId, Position, samples};
    use crate::search::Request;
    use crate::solver::{Goal, Solver, Value};
    use crate::tables::{BuildPool, Builder};

    /// Whether the mover's margin is at least `target`, by trying every line. `None` past `nodes`.
    fn reaches(game: &Game, target: i32, nodes: &mut u32) -> Option<bool> {
        let [least, most] = game.position().possible_margins();
        if least >= target || most < target {
            return Some(least >= target);
        }
        *nodes = nodes.checked_sub(1)?;
        for choice in game.position().choices() {
            if !reaches(&game.after(choice), 1 - target, nodes)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// An unfinished ending after some random moves. Most have stores that a majority may end.
    fn ending(rng: &mut Xoshiro256PlusPlus) -> Game {
        let rules = samples::rules(["oware", "oware+play-on-while-empty"][rng.random_range(0..2)]);
        let seeds = rng.random_range(2..=6);
        let south = 24 - rng.random_range(0..=seeds);
        let stores = if rng.random_bool(0.8) { [south, 48 - seeds - south] } else { [0, 0] };
        let fen = samples::scattered(rules, 6, seeds, rng).to_string();
        let fen = format!("{} {} {} s", fen.split(' ').next().unwrap(), stores[0], stores[1]);
        let mut game = Game::new(Position::from_fen(&fen, rules).unwrap());
        for _ in 0..rng.random_range(0..3) * rng.random_range(0..25) {
            game.position().choices().choose(rng).into_iter().for_each(|it| game.push(it));
        }
        if game.position().is_over() { ending(rng) } else { game }
    }

    /// Holds bounds on the mover's margin to minimax, and counts those that it could decide.
    fn check(game: &Game, [at_least, at_most]: [i32; 2]) -> usize {
        let verdicts = [(at_least, true), (at_most + 1, false)].map(|(target, expected)| {
            let found = reaches(game, target, &mut 3000);
            assert_ne!(found, Some(!expected), "{game}: {at_least}..{at_most}");
            found
        });
        let counted = game.position().possible_margins();
        let is_news = [at_least > counted[0], at_most < counted[1]];
        verdicts.into_iter().zip(is_news).filter(|&(found, news)| found.is_some() && news).count()
    }

    #[test]
    fn the_tables_bounds_hold_in_the_game_as_played() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut builder = Builder::new(GameId::of(&Position::start(samples::rules("oware"))));
        (0..=6).for_each(|_| builder.grow(&BuildPool::new(2)).unwrap());
        let (mut checked, mut exact) = (0, 0);
        for game in (0..1500).map(|_| ending(&mut rng)) {
            let range = builder.table().whole().score_range(&game).unwrap();
            let [least, _] = game.position().possible_margins();
            checked += check(&game, range.map(|score| least + 2 * score as i32));
            exact += usize::from(range[0] == range[1]);
        }
        assert!(checked > 600 && exact > 900, "{checked} bounds checked, {exact} values exact");
    }

    #[test]
    fn solved_values_and_bounds_hold_in_the_game_as_played() {
        let (mut rng, mut solver) = (Xoshiro256PlusPlus::seed_from_u64(2), Solver::default());
        let mut checked = 0;
        for game in (0..150).map(|_| ending(&mut rng)) {
            let request = Request::new(game.clone()).with_nodes(20_000);
            checked += match solver.solve(&request, Goal::Margin, &mut |_| ()).unwrap().value {
                Value::Margin(margin) => check(&game, [margin; 2]),
                Value::Bounds(bounds) => check(&game, bounds),
                Value::Outcome(_) => unreachable!(),
            };
        }
        assert!(checked > 60, "{checked} bounds checked");
    }
}
