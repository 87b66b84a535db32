//! Finding setups that are worth searching, by hill climbing on the static evaluation.
//!
//! Nothing here depends on a search's results, so every search of a position weighs the same setups.

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::rules::fast::FastGame;
use crate::rules::{Move, Phase, Pit, Position, Setup};
use crate::search::alpha_beta::AlphaBeta;
use crate::search::control::Aborted;
use crate::search::units::INFINITY;

/// The changes that one climb tries.
const TRIES: usize = 96;
/// How many of North's answers to one setup are searched.
const ANSWERS: usize = 10;

/// A setup of North's, with its static value to North.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub setup: Setup,
    pub value: i32,
}

pub(super) struct Climber<'a, 's, G> {
    search: &'a mut AlphaBeta<'s, G>,
    rng: Xoshiro256PlusPlus,
}

impl<'a, 's, G: FastGame> Climber<'a, 's, G> {
    pub(super) fn new(search: &'a mut AlphaBeta<'s, G>, seed: u64) -> Self {
        Climber { search, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    pub(super) fn random(&mut self, position: &Position, pit: Pit) -> Setup {
        Setup::random(pit, position.row(position.mover())[pit.index()], &mut self.rng)
    }

    /// The setup's value to its maker, against the worst of `answers` if one is due. At or below
    /// `floor` it is only a bound.
    pub(super) fn value(
        &self,
        position: &Position,
        setup: Setup,
        answers: &[Setup],
        floor: i32,
    ) -> (i32, u32) {
        let after = position.after(Move::Setup(setup));
        if after.phase() != Phase::Setup {
            return (-self.search.static_eval(&after), 1);
        }
        let (mut worst, mut nodes) = (INFINITY, 0);
        let fitting = answers.iter().filter_map(|&answer| fitted(answer, &after));
        let put_back = after.choices().find_map(|it| fitted(Setup::new(it.pit()?, [])?, &after));
        for answer in fitting.chain(put_back) {
            worst = worst.min(self.search.static_eval(&after.after(Move::Setup(answer))));
            nodes += 1;
            if worst <= floor {
                break;
            }
        }
        (worst, nodes)
    }

    /// Moves a seed or two at a time, for as long as that helps.
    pub(super) fn climb(
        &mut self,
        position: &Position,
        start: Setup,
        answers: &[Setup],
    ) -> Result<Answer, Aborted> {
        let (mut best, mut setup) = (Answer { setup: start, value: -INFINITY }, start);
        for _ in 0..TRIES {
            let (value, nodes) = self.value(position, setup, answers, best.value);
            (0..nodes).try_for_each(|_| self.search.counter.tick())?;
            if value > best.value {
                best = Answer { setup, value };
            }
            setup = best.setup.with_seed_moved(&mut self.rng);
            while self.rng.random_bool(0.25) {
                setup = setup.with_seed_moved(&mut self.rng);
            }
        }
        Ok(best)
    }

    /// The best of `known` and of a climb for each of North's pits. Each starts from the first of
    /// `starts` that lifts its pit, or else at random.
    pub(super) fn answers(
        &mut self,
        position: &Position,
        known: &[Answer],
        starts: &[Setup],
    ) -> Result<Vec<Answer>, Aborted> {
        let mut answers = known.to_vec();
        for pit in position.choices().filter_map(|choice| choice.pit()) {
            let start = starts.iter().find(|it| it.pit == pit).and_then(|&it| fitted(it, position));
            let start = start.unwrap_or_else(|| self.random(position, pit));
            let found = self.climb(position, start, &[])?;
            if answers.iter().all(|answer| answer.setup != found.setup) {
                answers.push(found);
            }
        }
        answers.sort_by_key(|answer| {
            (Reverse(answer.value), answer.setup.pit.index(), answer.setup.placed)
        });
        answers.truncate(ANSWERS);
        Ok(answers)
    }
}

/// The setup made legal for a position in which its pit holds more or fewer seeds, if it holds any.
fn fitted(setup: Setup, position: &Position) -> Option<Setup> {
    let seeds = position.row(position.mover())[setup.pit.index()];
    let places = setup.destinations().chain(std::iter::repeat(setup.pit.number()));
    Setup::new(setup.pit, places.take(seeds.into())).filter(|_| seeds > 0)
}
