//! From null-window questions to exact margins, a ranking of moves and perfect lines.

use super::oracle::{MarginBound, Oracle};
use super::status::Activity;
use crate::eval::SEED;
use crate::rules::{Game, Move};
use crate::search::{Aborted, MoveBounds, RootScore};

/// A perfect line is given up to this many moves. Kiothi's can be far longer.
const LONGEST_LINE: usize = 1000;

/// The choices of a position on their way to being ranked exactly.
pub(crate) struct Ranking {
    root: Game,
    candidates: Vec<MoveBounds>,
    /// This many leading candidates are in their final order.
    settled: usize,
    /// Only the sign of each margin is wanted.
    outcome_only: bool,
}

impl Ranking {
    pub(crate) fn new(root: &Game, guesses: &[RootScore], outcome_only: bool) -> Ranking {
        let position = root.position();
        let (stored, seeds) = (position.margin(position.mover()), position.seeds_in_play() as i32);
        let [at_least, at_most] = position.possible_margins();
        let candidate = |guess: &RootScore| MoveBounds {
            at_least,
            at_most,
            moves: guess.moves[..1].to_vec(),
            // The nearest margin of the right parity.
            guess: stored
                + seeds
                + 2 * (guess.value + SEED - (stored + seeds) * SEED).div_euclid(2 * SEED),
        };
        Ranking {
            root: root.clone(),
            candidates: guesses.iter().map(candidate).collect(),
            settled: 0,
            outcome_only,
        }
    }

    /// The moves that are in their final order.
    pub(crate) fn into_settled(mut self) -> Vec<MoveBounds> {
        self.candidates.truncate(self.settled);
        self.candidates
    }

    /// Settles the first `lines` ranks. What is proven stays if it halts.
    pub(super) fn settle(&mut self, oracle: &mut dyn Oracle, lines: usize) -> Result<(), Aborted> {
        while self.settled < lines.min(self.candidates.len()) {
            self.mtdf(oracle, lines >= self.candidates.len())?;
            self.settled += 1;
        }
        self.candidates[..self.settled].sort_by_key(|candidate| -candidate.at_least);
        Ok(())
    }

    /// Closes in on the best of the unsettled candidates with null windows, from the first one's
    /// guess. When every move is wanted, each is simply solved in turn.
    fn mtdf(&mut self, oracle: &mut dyn Oracle, each_alone: bool) -> Result<(), Aborted> {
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
            for index in self.settled..end {
                if self.candidates[index].at_most >= target && self.ask(oracle, index, target)? {
                    break;
                }
            }
            if self.settled == 0 {
                oracle.narrowed(&self.candidates);
            }
        }
    }

    /// Finds out whether a candidate reaches `target`, which narrows its bounds.
    fn ask(&mut self, oracle: &mut dyn Oracle, index: usize, target: i32) -> Result<bool, Aborted> {
        let choice = self.candidates[index].moves[0].pit().map_or(Move::Swap, Move::Sow);
        oracle.begin(Activity::Asking(Some(choice), target), &self.candidates);
        let MarginBound { margin, witness } = oracle.choice_reaches(&self.root, choice, target)?;
        let candidate = &mut self.candidates[index];
        if !(candidate.at_least..=candidate.at_most).contains(&margin) {
            return Err(oracle.contradicted());
        }
        if margin >= target {
            (candidate.at_least, candidate.moves) = (margin, witness.into_iter().collect());
        } else {
            candidate.at_most = margin;
        }
        Ok(margin >= target)
    }

    /// Carries each settled move on to the end of the game, with perfect play by both sides.
    pub(super) fn extend_lines(&mut self, oracle: &mut dyn Oracle) -> Result<(), Aborted> {
        oracle.begin(Activity::Following, &self.candidates);
        for candidate in
            self.candidates[..self.settled].iter_mut().filter(|c| c.at_least == c.at_most)
        {
            candidate.moves.truncate(1);
            let mut reached = self.root.after(candidate.moves[0]);
            while candidate.moves.len() < LONGEST_LINE {
                let sign =
                    if reached.position().mover() == self.root.position().mover() { 1 } else { -1 };
                let bound = oracle.reaches(&reached, sign * candidate.at_least)?;
                // Perfect play keeps the value, down to the stores of the finished game.
                if bound.margin != sign * candidate.at_least {
                    return Err(oracle.contradicted());
                }
                let Some(next) = bound.witness else { break };
                candidate.moves.push(next);
                reached = reached.after(next);
            }
        }
        Ok(())
    }
}
