//! Null-window searches of whole positions, with their stores, the pie rule and the setup.

use super::error::Halt;
use super::null_window::ScoreBound;
use super::progress::Activity;
use super::proof_search::ProofSearch;
use super::value::MoveBounds;
use crate::rules::fast::FastGame;
use crate::rules::{Game, Move, Phase, Pit, Position, Setup};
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

/// An exact search, on one thread or on several.
pub(super) trait Oracle {
    /// Whether the mover scores `threshold`, from 1 to the seeds in play, in ordinary play.
    fn scores(&mut self, root: &Game, threshold: u32) -> Result<ScoreBound, Halt>;

    /// A bound on a choice that needs no search, and tells whether it reaches `target`.
    fn recall(&self, _position: &Position, _choice: Move, _target: i32) -> Option<i32> {
        None
    }

    /// Is told what the next searches are for, and what is known of every move so far.
    fn begin(&mut self, _activity: Activity, _candidates: &[MoveBounds]) {}

    /// Whether the mover's final margin is at least `target`.
    fn reaches(&mut self, root: &Game, target: i32) -> Result<MarginBound, Halt> {
        let position = root.position();
        let (stored, seeds) = (position.margin(position.mover()), position.seeds_in_play() as i32);
        let threshold = threshold_for(position, target);
        let margin = |score| margin_for(position, score);
        let recalled = position.choices().map(|choice| {
            let margin = self.recall(position, choice, target)?;
            Some(MarginBound { margin, witness: Some(choice) })
        });
        let (known, is_whole) = recalled.fold((None, true), |(best, is_whole), bound| {
            let bounds = bound.into_iter().chain(best);
            (bounds.max_by_key(|it| it.margin), is_whole && bound.is_some())
        });
        if let Some(known) = known.filter(|it| is_whole || it.margin >= target) {
            return Ok(known);
        }
        match position.phase() {
            Phase::Over => Ok(MarginBound { margin: stored, witness: None }),
            Phase::Pie | Phase::Setup => best_until(position.choices(), target, |choice| {
                self.choice_reaches(root, choice, target)
            }),
            Phase::Play if threshold <= 0 => {
                Ok(MarginBound { margin: margin(0), witness: position.choices().next() })
            }
            Phase::Play if threshold > seeds => {
                Ok(MarginBound { margin: margin(seeds), witness: None })
            }
            Phase::Play => {
                let ScoreBound { score, pit } = self.scores(root, threshold as u32)?;
                Ok(MarginBound {
                    margin: margin(score as i32),
                    witness: Some(Move::Sow(Pit::from_index(pit.into()))),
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
    ) -> Result<MarginBound, Halt> {
        self.check_stop()?;
        let position = root.position();
        if let Some(margin) = self.recall(position, choice, target) {
            return Ok(MarginBound { margin, witness: Some(choice) });
        }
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
    fn check_stop(&mut self) -> Result<(), Halt>;
}

/// The score that the mover needs for a margin of `target`.
pub(crate) fn threshold_for(position: &Position, target: i32) -> i32 {
    (target - position.margin(position.mover()) + position.seeds_in_play() as i32 + 1).div_euclid(2)
}

/// The mover's final margin if they score so many of the seeds in play.
pub(super) fn margin_for(position: &Position, score: i32) -> i32 {
    position.margin(position.mover()) + 2 * score - position.seeds_in_play() as i32
}

fn best_until(
    moves: impl Iterator<Item = Move>,
    target: i32,
    mut test: impl FnMut(Move) -> Result<MarginBound, Halt>,
) -> Result<MarginBound, Halt> {
    let mut best = MarginBound { margin: -UNBOUNDED, witness: None };
    for candidate in moves {
        best = std::cmp::max_by_key(best, test(candidate)?, |bound| bound.margin);
        if best.margin >= target {
            break;
        }
    }
    Ok(best)
}

impl<G: FastGame> Oracle for ProofSearch<'_, G> {
    fn scores(&mut self, root: &Game, threshold: u32) -> Result<ScoreBound, Halt> {
        match G::ENDS_ON_REPETITION {
            true => self.scores_with_history(root, threshold),
            false => self.null_window(&self.search.context.game.board(root.position()), threshold),
        }
    }

    fn check_stop(&mut self) -> Result<(), Halt> {
        Ok(self.search.counter.tick()?)
    }
}
