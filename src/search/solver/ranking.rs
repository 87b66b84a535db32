//! From yes-or-no questions to exact margins, a ranking of moves and perfect lines.

use super::node::Solver;
use crate::eval::SEED;
use crate::rules::fast::Game;
use crate::rules::{KIOTHI_PITS, Move, Phase, Pit, Position, Setup};
use crate::search::root::Standing;
use crate::search::watch::Halted;
use crate::tables::rank::each_spread;

/// Past every margin.
const UNBOUNDED: i32 = 10_000;
/// A perfect line is given up to this many moves. Kiothi's can be far longer.
const LONGEST_LINE: usize = 1000;

/// A bound on the mover's final margin: a lower one if it reaches the margin asked for, and
/// `witness` then gets there; otherwise an upper one.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Finding {
    pub margin: i32,
    pub witness: Option<Move>,
}

/// Something that answers exactly.
pub(in crate::search) trait Oracle {
    /// Whether the mover takes `need` of the seeds of a position in ordinary play: a bound on
    /// that number, and a pit that reaches a lower one.
    fn takes(&mut self, position: &Position, need: u32) -> Result<(u32, usize), Halted>;

    /// Hears that the bounds on the best of some moves have narrowed.
    fn narrowed(&mut self, _rank: usize, _candidates: &[Candidate]) {}

    /// Whether the mover's final margin is at least `target`.
    fn reaches(&mut self, position: &Position, target: i32) -> Result<Finding, Halted> {
        let (stored, seeds) = (position.margin(position.mover()), position.seeds_in_play() as i32);
        let need = (target - stored + seeds + 1).div_euclid(2);
        let margin = |take: i32| stored + 2 * take - seeds;
        match position.phase() {
            Phase::Over => Ok(Finding { margin: stored, witness: None }),
            Phase::Pie | Phase::Setup => best_until(position.choices(), target, |choice| {
                self.choice_reaches(position, choice, target)
            }),
            Phase::Play if need <= 0 => {
                Ok(Finding { margin: margin(0), witness: position.choices().next() })
            }
            Phase::Play if need > seeds => Ok(Finding { margin: margin(seeds), witness: None }),
            Phase::Play => {
                let (take, pit) = self.takes(position, need as u32)?;
                Ok(Finding {
                    margin: margin(take as i32),
                    witness: Some(Move::Sow(Pit::from_index(pit))),
                })
            }
        }
    }

    /// [`reaches`](Oracle::reaches) for one choice. In Kiothi's setup that is every placement of a pit.
    fn choice_reaches(
        &mut self,
        position: &Position,
        choice: Move,
        target: i32,
    ) -> Result<Finding, Halted> {
        self.go_on()?;
        if let (Phase::Setup, Move::Sow(pit)) = (position.phase(), choice) {
            let seeds = position.row(position.mover())[pit.index()];
            let setups = each_spread(2 * KIOTHI_PITS, seeds.into())
                .map(|placed| Move::Setup(Setup { pit, placed }));
            return best_until(setups, target, |setup| {
                self.choice_reaches(position, setup, target)
            });
        }
        let after = position.after(choice);
        let margin = if after.mover() == position.mover() {
            self.reaches(&after, target)?.margin
        } else {
            -self.reaches(&after, 1 - target)?.margin
        };
        Ok(Finding { margin, witness: Some(choice) })
    }

    /// Halts if the search is over.
    fn go_on(&mut self) -> Result<(), Halted>;
}

fn best_until(
    moves: impl Iterator<Item = Move>,
    target: i32,
    mut ask: impl FnMut(Move) -> Result<Finding, Halted>,
) -> Result<Finding, Halted> {
    let mut best = Finding { margin: -UNBOUNDED, witness: None };
    for candidate in moves {
        best = std::cmp::max_by_key(best, ask(candidate)?, |finding| finding.margin);
        if best.margin >= target {
            break;
        }
    }
    Ok(best)
}

impl<G: Game> Oracle for Solver<'_, G> {
    fn takes(&mut self, position: &Position, need: u32) -> Result<(u32, usize), Halted> {
        let answer = self.answer(&self.guide.tools.game.board(position), need)?;
        Ok((answer.take, answer.pit.into()))
    }

    fn go_on(&mut self) -> Result<(), Halted> {
        self.guide.meter.tick()
    }
}

/// A choice at the root, with proven bounds on the mover's final margin after it.
#[derive(Clone, Debug)]
pub(in crate::search) struct Candidate {
    pub at_least: i32,
    pub at_most: i32,
    /// Starts with a move that reaches `at_least`.
    pub moves: Vec<Move>,
    guess: i32,
}

/// The choices of a position on their way to being ranked exactly.
pub(in crate::search) struct Ranking {
    position: Position,
    pub candidates: Vec<Candidate>,
    /// This many leading candidates are in their final order.
    pub settled: usize,
    /// Only the sign of each margin is wanted.
    outcome_only: bool,
}

impl Ranking {
    pub(in crate::search) fn new(
        position: Position,
        guesses: &[Standing],
        outcome_only: bool,
    ) -> Ranking {
        let (stored, seeds) = (position.margin(position.mover()), position.seeds_in_play() as i32);
        // A swap hands over the stores too.
        let [least, most] = if position.phase() == Phase::Pie {
            [-stored.abs(), stored.abs()]
        } else {
            [stored; 2]
        };
        let candidate = |guess: &Standing| Candidate {
            at_least: least - seeds,
            at_most: most + seeds,
            moves: guess.moves[..1].to_vec(),
            // The nearest margin of the right parity.
            guess: stored
                + seeds
                + 2 * (guess.value + SEED - (stored + seeds) * SEED).div_euclid(2 * SEED),
        };
        Ranking {
            position,
            candidates: guesses.iter().map(candidate).collect(),
            settled: 0,
            outcome_only,
        }
    }

    /// Settles the first `lines` ranks. What is proven stays if it halts.
    pub(in crate::search) fn settle(
        &mut self,
        oracle: &mut dyn Oracle,
        lines: usize,
    ) -> Result<(), Halted> {
        while self.settled < lines.min(self.candidates.len()) {
            self.settle_next(oracle, lines >= self.candidates.len())?;
            self.settled += 1;
        }
        self.candidates[..self.settled].sort_by_key(|candidate| -candidate.at_least);
        Ok(())
    }

    /// Closes in on the best of the unsettled candidates with null windows, from the first one's
    /// guess. When every move is wanted, each is simply solved in turn.
    fn settle_next(&mut self, oracle: &mut dyn Oracle, each_alone: bool) -> Result<(), Halted> {
        let end = if each_alone { self.settled + 1 } else { self.candidates.len() };
        let mut target = self.candidates[self.settled].guess;
        loop {
            let rivals = &mut self.candidates[self.settled..end];
            let leader =
                (0..rivals.len()).rev().max_by_key(|&index| rivals[index].at_least).unwrap_or(0);
            rivals[..=leader].rotate_right(1);
            let at_least = rivals[0].at_least;
            let at_most = rivals.iter().map(|rival| rival.at_most).max().unwrap_or(at_least);
            if at_least == at_most || (self.outcome_only && at_least.signum() == at_most.signum()) {
                return Ok(());
            }
            target = if self.outcome_only { target.clamp(0, 1) } else { target }
                .clamp(at_least + 1, at_most);
            for rival in rivals.iter_mut().filter(|rival| rival.at_most >= target) {
                let choice = rival.moves[0].pit().map_or(Move::Swap, Move::Sow);
                let Finding { margin, witness } =
                    oracle.choice_reaches(&self.position, choice, target)?;
                if margin >= target {
                    (rival.at_least, rival.moves) = (margin, witness.into_iter().collect());
                    break;
                }
                rival.at_most = margin;
            }
            oracle.narrowed(self.settled, &self.candidates[self.settled..]);
        }
    }

    /// Carries each settled move on to the end of the game, with perfect play by both sides.
    pub(in crate::search) fn extend_lines(
        &mut self,
        oracle: &mut dyn Oracle,
    ) -> Result<(), Halted> {
        for candidate in
            self.candidates[..self.settled].iter_mut().filter(|c| c.at_least == c.at_most)
        {
            candidate.moves.truncate(1);
            let mut reached = self.position.after(candidate.moves[0]);
            while !reached.is_over() && candidate.moves.len() < LONGEST_LINE {
                let sign = if reached.mover() == self.position.mover() { 1 } else { -1 };
                let Some(next) = oracle.reaches(&reached, sign * candidate.at_least)?.witness
                else {
                    break;
                };
                candidate.moves.push(next);
                reached = reached.after(next);
            }
        }
        Ok(())
    }
}
