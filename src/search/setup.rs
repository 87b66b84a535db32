//! Searching Kiothi's setup, which has far too many moves to list.
//!
//! Each pit keeps its best placement so far, and every depth tries moving a seed or two of it.
//! South's placements are judged against a pool of North's answers, which are improved in turn
//! against South's favourite.

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::alpha_beta::AlphaBeta;
use super::limits::Aborted;
use super::root::{Root, RootScore};
use super::units::INFINITY;
use crate::rules::fast::Game;
use crate::rules::{Move, Phase, Pit, Position, Setup};

/// The changes tried at each depth for the best pit. The next gets half as many, and so on.
const TRIES: usize = 96;
/// How many of North's answers a placement of South's must stand up to.
const ANSWERS: usize = 3;

#[derive(Clone)]
struct Placement {
    setup: Setup,
    score: RootScore,
}

/// One player's best placement for each pit, the best first.
struct Placements(Vec<Placement>);

pub(super) struct SetupRoot {
    position: Position,
    own: Placements,
    /// North's, when the position is South's to set up.
    answers: Placements,
    rng: Xoshiro256PlusPlus,
}

impl SetupRoot {
    /// Starts from a random placement for each of `choices`, judged by static evaluation.
    pub(super) fn new<G: Game>(
        search: &AlphaBeta<G>,
        position: Position,
        choices: &[Move],
        seed: u64,
    ) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut own = Placements(Vec::new());
        for pit in choices.iter().filter_map(Move::pit) {
            own.add(&position, pit, &mut rng);
        }
        for Placement { setup, score } in &mut own.0 {
            let after = position.after(Move::Setup(*setup));
            let answer = after.random_move(&mut rng).filter(|_| after.phase() == Phase::Setup);
            score.value = answer.map_or_else(
                || -search.static_eval(&after),
                |a| search.static_eval(&after.after(a)),
            );
        }
        own.0.sort_by_key(|placement| Reverse(placement.score.value));
        SetupRoot { position, own, answers: Placements(Vec::new()), rng }
    }
}

impl<G: Game> Root<G> for SetupRoot {
    fn deepen(&mut self, search: &mut AlphaBeta<G>, depth: u32) -> Result<(), Aborted> {
        let depth = depth as i32;
        let favourite = self.position.after(Move::Setup(self.own.0[0].setup));
        if favourite.phase() == Phase::Setup {
            self.answers
                .0
                .retain(|answer| favourite.row(favourite.mover())[answer.setup.pit.index()] > 0);
            for pit in favourite.choices().filter_map(|choice| choice.pit()) {
                self.answers.add(&favourite, pit, &mut self.rng);
            }
            let mut evaluator = SetupEvaluator {
                search,
                position: &favourite,
                answers: &[],
                depth: depth - 1,
                ply: 1,
            };
            self.answers.improve(&mut evaluator, &mut self.rng)?;
        }
        let answers = &self.answers.0[..self.answers.0.len().min(ANSWERS)];
        self.own.improve(
            &mut SetupEvaluator { search, position: &self.position, answers, depth, ply: 0 },
            &mut self.rng,
        )
    }

    fn scores(&self) -> Vec<RootScore> {
        self.own.0.iter().map(|placement| placement.score.clone()).collect()
    }
}

impl Placements {
    /// Gives `pit` a random placement, unless it has one.
    fn add(&mut self, position: &Position, pit: Pit, rng: &mut Xoshiro256PlusPlus) {
        if self.0.iter().all(|placement| placement.setup.pit != pit) {
            let setup = Setup::random(pit, position.row(position.mover())[pit.index()], rng);
            self.0.push(Placement {
                setup,
                score: RootScore { value: 0, moves: vec![Move::Setup(setup)] },
            });
        }
    }

    fn improve<G: Game>(
        &mut self,
        evaluator: &mut SetupEvaluator<G>,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<(), Aborted> {
        let mut done = 0;
        let outcome = self.0.iter_mut().try_for_each(|placement| {
            placement.setup = fitted(placement.setup, evaluator.position);
            placement.score = evaluator.search_setup(placement.setup)?;
            done += 1;
            for _ in 0..TRIES >> (done - 1).min(3) {
                let mut setup = placement.setup.with_seed_moved(rng);
                while rng.random_bool(0.3) {
                    setup = setup.with_seed_moved(rng);
                }
                if evaluator.beats(setup, placement.score.value)? {
                    let score = evaluator.search_setup(setup)?;
                    if score.value > placement.score.value {
                        *placement = Placement { setup, score };
                    }
                }
            }
            Ok(())
        });
        // Values from different depths do not compare.
        self.0[..done].sort_by_key(|placement| Reverse(placement.score.value));
        outcome
    }
}

/// Values placements in one position, to the player who makes them.
struct SetupEvaluator<'a, 's, G> {
    search: &'a mut AlphaBeta<'s, G>,
    position: &'a Position,
    answers: &'a [Placement],
    depth: i32,
    ply: usize,
}

impl<G: Game> SetupEvaluator<'_, '_, G> {
    fn search_setup(&mut self, setup: Setup) -> Result<RootScore, Aborted> {
        let mut worst = RootScore { value: INFINITY, moves: Vec::new() };
        for (mut moves, reached) in self.outcomes(setup) {
            let (depth, ply) = (self.depth - moves.len() as i32, self.ply + moves.len());
            let value =
                self.search.search_position::<true>(&reached, [-INFINITY, INFINITY], depth, ply)?;
            let value = if moves.len() == 1 { -value } else { value };
            if value < worst.value {
                moves.extend(self.search.moves_from(ply));
                worst = RootScore { value, moves };
            }
        }
        Ok(worst)
    }

    fn beats(&mut self, setup: Setup, value: i32) -> Result<bool, Aborted> {
        for (moves, reached) in self.outcomes(setup) {
            let (depth, ply) = (self.depth - moves.len() as i32, self.ply + moves.len());
            let (sign, window) =
                if moves.len() == 1 { (-1, [-value - 1, -value]) } else { (1, [value, value + 1]) };
            if sign * self.search.search_position::<false>(&reached, window, depth, ply)? <= value {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The ways from the placement to ordinary play, at least one.
    fn outcomes(&self, setup: Setup) -> Vec<(Vec<Move>, Position)> {
        let (own, after) = (Move::Setup(setup), self.position.after(Move::Setup(setup)));
        if after.phase() != Phase::Setup {
            return vec![(vec![own], after)];
        }
        let row = after.row(after.mover());
        let mut answers: Vec<_> =
            self.answers.iter().map(|a| a.setup).filter(|a| row[a.pit.index()] > 0).collect();
        if answers.is_empty() {
            answers.extend(after.choices().find_map(|choice| Setup::new(choice.pit()?, [])));
        }
        let answered = |answer| Move::Setup(fitted(answer, &after));
        answers
            .into_iter()
            .map(answered)
            .map(|answer| (vec![own, answer], after.after(answer)))
            .collect()
    }
}

/// The setup made legal for a position in which its pit holds more or fewer seeds.
fn fitted(setup: Setup, position: &Position) -> Setup {
    let seeds = position.row(position.mover())[setup.pit.index()];
    let places = setup.destinations().chain(std::iter::repeat(setup.pit.number()));
    Setup::new(setup.pit, places.take(seeds.into())).expect("a Kiothi pit holds at most 250 seeds")
}
