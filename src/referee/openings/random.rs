//! Seeded random openings that are distinct and roughly balanced.

use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::balance::imbalance;
use super::{Source, position_key};
use crate::rules::{Game, Position, Rules};

/// New positions weighed for one opening. If none is balanced, the nearest is taken.
const CANDIDATES: u32 = 24;
/// Walks in a row that find nothing new, after which walks get longer or the source ends.
const FRUITLESS_WALKS: u32 = 200;
/// Walks stop growing here.
const LONGEST_WALK: u32 = 24;

pub(crate) struct RandomOpenings {
    rules: Rules,
    seed: u64,
    /// The number of moves that was asked for, if any.
    fixed_length: Option<u32>,
    /// This generator's output is the same on every platform and in every release.
    rng: Xoshiro256PlusPlus,
    length: u32,
    seen: HashSet<u64>,
}

impl RandomOpenings {
    pub(crate) fn new(rules: Rules, seed: u64, fixed_length: Option<u32>) -> RandomOpenings {
        // Kiothi's two setups give millions of positions by themselves.
        let usual = if rules.definition().has_setup {
            4
        } else {
            Position::start(rules).width().min(6) as u32
        };
        RandomOpenings {
            rules,
            seed,
            fixed_length,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            length: fixed_length.unwrap_or(usual),
            seen: HashSet::new(),
        }
    }

    /// Random moves from the start, stopping short of one that would end the game.
    fn walk(&mut self) -> Game {
        let mut path = Game::start(self.rules);
        // Lengths of both parities, so that either side may be the one to move.
        let extra = if self.fixed_length.is_some() { 0 } else { self.rng.random_range(0..=1) };
        for _ in 0..self.length + extra {
            match path.position().random_move(&mut self.rng) {
                Some(next) if !path.after(next).position().is_over() => path.push(next),
                _ => break,
            }
        }
        path
    }

    fn unseen(&mut self) -> Option<Game> {
        (0..FRUITLESS_WALKS).find_map(|_| {
            Some(self.walk()).filter(|path| !self.seen.contains(&position_key(path.position())))
        })
    }

    /// The first balanced candidate or else the nearest.
    fn best_candidate(&mut self, tolerance: u32) -> Option<Game> {
        let mut best: Option<(u32, Game)> = None;
        for _ in 0..CANDIDATES {
            let Some(path) = self.unseen() else { break };
            let tilt = imbalance(path.position());
            if tilt <= tolerance {
                return Some(path);
            }
            best = best.filter(|(least, _)| *least <= tilt).or(Some((tilt, path)));
        }
        best.map(|(_, path)| path)
    }
}

impl Source for RandomOpenings {
    fn next_opening(&mut self) -> Option<Game> {
        let tolerance = Position::start(self.rules).seeds_in_play().div_ceil(48);
        loop {
            if let Some(path) = self.best_candidate(tolerance) {
                self.seen.insert(position_key(path.position()));
                return Some(path);
            } else if self.fixed_length.is_some() || self.length >= LONGEST_WALK {
                return None;
            }
            self.length += 1;
        }
    }

    fn rewind(&mut self) {
        *self = RandomOpenings::new(self.rules, self.seed, self.fixed_length);
    }

    fn is_single(&self) -> bool {
        self.fixed_length == Some(0)
    }

    fn identity(&self) -> String {
        self.fixed_length.map_or("random".into(), |length| format!("random, {length} moves"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    fn openings(rules: Rules, count: usize) -> Vec<Position> {
        let mut source = RandomOpenings::new(rules, 1, None);
        std::iter::from_fn(|| source.next_opening()).take(count).map(|p| *p.position()).collect()
    }

    #[test]
    fn every_size_has_playable_openings() {
        for variant in [Variant::Kalah, Variant::Avalanche] {
            for (pits, seeds) in [(1, 1), (1, 30), (2, 1), (2, 2), (16, 1), (16, 30)] {
                let rules = Rules::new(variant).with_pits(pits).unwrap().with_seeds(seeds).unwrap();
                let found = openings(rules, 3);
                assert!(!found.is_empty() && !found.iter().any(Position::is_over), "{rules:?}");
            }
        }
    }

    #[test]
    fn a_small_board_runs_out_without_repeating() {
        let found = openings(Rules::default().with_pits(2).unwrap().with_seeds(2).unwrap(), 1000);
        assert!((5..1000).contains(&found.len()));
        assert_eq!(found.iter().collect::<HashSet<_>>().len(), found.len());
    }

    #[test]
    fn openings_are_balanced_where_random_moves_are_not() {
        let mut source = RandomOpenings::new(Rules::default(), 1, None);
        let lopsided = (0..50).filter(|_| imbalance(source.walk().position()) > 1).count();
        assert!(lopsided > 15);
        assert!(openings(Rules::default(), 50).iter().all(|opening| imbalance(opening) <= 1));
    }
}
