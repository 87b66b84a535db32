//! Null-window questions about whole positions, with their stores, the pie rule and the setup.

use super::error::SolverError;
use super::prove::Solver;
use super::status::Activity;
use crate::rules::fast::FastGame;
use crate::rules::{Game, Move, Phase, Pit, Position, Setup};
use crate::search::{Aborted, MoveBounds};
use crate::tables::rank::each_composition;

/// Past every margin.
const UNBOUNDED: i32 = 10_000;

/// A bound on the mover's final margin: a lower one if it reaches the margin asked for, and
/// `witness` then gets there; otherwise an upper one.
#[derive(Clone, Copy, Debug)]
pub(super) struct MarginBound {
    pub margin: i32,
    pub witness: Option<Move>,
}

/// Something that answers exactly.
pub(super) trait Oracle {
    /// Whether the mover takes `need` of the seeds of a position in ordinary play: a bound on
    /// that number, and a pit that reaches a lower one.
    fn takes(&mut self, root: &Game, need: u32) -> Result<(u32, usize), Aborted>;

    /// Hears what the next questions are for, and what is known of every move so far.
    fn begin(&mut self, _activity: Activity, _candidates: &[MoveBounds]) {}

    /// Hears that the bounds on the best move have narrowed.
    fn narrowed(&mut self, _candidates: &[MoveBounds]) {}

    /// Halts, because two of its answers cannot both be true.
    fn contradicted(&mut self) -> Aborted;

    /// Whether the mover's final margin is at least `target`.
    fn reaches(&mut self, root: &Game, target: i32) -> Result<MarginBound, Aborted> {
        let position = root.position();
        let (stored, seeds) = (position.margin(position.mover()), position.seeds_in_play() as i32);
        let need = need_for(position, target);
        let margin = |take: i32| stored + 2 * take - seeds;
        match position.phase() {
            Phase::Over => Ok(MarginBound { margin: stored, witness: None }),
            Phase::Pie | Phase::Setup => best_until(position.choices(), target, |choice| {
                self.choice_reaches(root, choice, target)
            }),
            Phase::Play if need <= 0 => {
                Ok(MarginBound { margin: margin(0), witness: position.choices().next() })
            }
            Phase::Play if need > seeds => Ok(MarginBound { margin: margin(seeds), witness: None }),
            Phase::Play => {
                let (take, pit) = self.takes(root, need as u32)?;
                Ok(MarginBound {
                    margin: margin(take as i32),
                    witness: Some(Move::Sow(Pit::from_index(pit))),
                })
            }
        }
    }

    /// [`reaches`](Oracle::reaches) for one choice. In Kiothi's setup that is every placement of a pit.
    fn choice_reaches(
        &mut self,
        root: &Game,
        choice: Move,
        target: i32,
    ) -> Result<MarginBound, Aborted> {
        self.check_stop()?;
        let position = root.position();
        if let (Phase::Setup, Move::Sow(pit)) = (position.phase(), choice) {
            let seeds = position.row(position.mover())[pit.index()];
            let setups = each_composition(2 * position.width(), seeds.into())
                .map(|placed| Move::Setup(Setup { pit, placed }));
            return best_until(setups, target, |setup| self.choice_reaches(root, setup, target));
        }
        let after = root.after(choice);
        let margin = if after.position().mover() == position.mover() {
            self.reaches(&after, target)?.margin
        } else {
            -self.reaches(&after, 1 - target)?.margin
        };
        Ok(MarginBound { margin, witness: Some(choice) })
    }

    /// Halts if the search is over.
    fn check_stop(&mut self) -> Result<(), Aborted>;
}

/// How many of the seeds in play the mover needs for a margin of `target`.
pub(super) fn need_for(position: &Position, target: i32) -> i32 {
    (target - position.margin(position.mover()) + position.seeds_in_play() as i32 + 1).div_euclid(2)
}

fn best_until(
    moves: impl Iterator<Item = Move>,
    target: i32,
    mut ask: impl FnMut(Move) -> Result<MarginBound, Aborted>,
) -> Result<MarginBound, Aborted> {
    let mut best = MarginBound { margin: -UNBOUNDED, witness: None };
    for candidate in moves {
        best = std::cmp::max_by_key(best, ask(candidate)?, |bound| bound.margin);
        if best.margin >= target {
            break;
        }
    }
    Ok(best)
}

impl<G: FastGame> Oracle for Solver<'_, G> {
    fn takes(&mut self, root: &Game, need: u32) -> Result<(u32, usize), Aborted> {
        if G::ENDS_ON_REPETITION {
            return self.takes_with_history(root, need);
        }
        let answer = self.answer(&self.search.context.game.board(root.position()), need)?;
        Ok((answer.take, answer.pit.into()))
    }

    fn contradicted(&mut self) -> Aborted {
        self.fail(SolverError::Contradiction)
    }

    fn check_stop(&mut self) -> Result<(), Aborted> {
        self.search.counter.tick()
    }
}
