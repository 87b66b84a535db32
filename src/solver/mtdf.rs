//! MTD(f): from null-window searches to exact margins, a ranking of moves and perfect lines.

use std::ops::Range;

use super::error::{Halt, SearchError};
use super::oracle::{MarginBound, Oracle};
use super::progress::Activity;
use super::value::{Goal, MoveBounds};
use crate::eval::SEED;
use crate::rules::{Game, Move, Position};
use crate::search::{Aborted, RootScore};

/// A perfect line is given up to this many moves. Kiothi's can be far longer.
const LONGEST_LINE: usize = 1000;

/// The choices of a position on their way to being ranked exactly.
pub(super) struct Mtdf {
    root: Game,
    pub candidates: Vec<MoveBounds>,
    /// This many leading candidates are in their final order.
    settled: usize,
    pub goal: Goal,
}

impl Mtdf {
    pub(super) fn new(root: &Game, guesses: &[RootScore], goal: Goal) -> Mtdf {
        let [at_least, at_most] = root.position().possible_margins();
        let candidate = |guess: &RootScore| MoveBounds {
            at_least,
            at_most,
            moves: guess.moves[..1].to_vec(),
            guess: nearest_margin(root.position(), guess),
        };
        Mtdf {
            root: root.clone(),
            candidates: guesses.iter().map(candidate).collect(),
            settled: 0,
            goal,
        }
    }

    pub(super) fn update_guesses(&mut self, guesses: &[RootScore]) {
        for candidate in &mut self.candidates {
            if let Some(guess) = guesses.iter().find(|it| it.moves[0] == candidate.moves[0]) {
                candidate.guess = nearest_margin(self.root.position(), guess);
            }
        }
    }

    /// The moves that are in their final order.
    pub(super) fn into_settled(mut self) -> Vec<MoveBounds> {
        self.candidates.truncate(self.settled);
        self.candidates
    }

    /// Settles the first `lines` ranks. What is proven stays if it halts.
    pub(super) fn settle(&mut self, oracle: &mut dyn Oracle, lines: usize) -> Result<(), Halt> {
        while self.settled < lines.min(self.candidates.len()) {
            self.settle_next(oracle, lines >= self.candidates.len())?;
            self.settled += 1;
        }
        self.candidates[..self.settled].sort_by_key(|candidate| -candidate.at_least);
        Ok(())
    }

    /// Closes in on the best of the unsettled candidates with null windows, from the highest
    /// guess. When every move is wanted, each is simply solved in turn.
    fn settle_next(&mut self, oracle: &mut dyn Oracle, each_alone: bool) -> Result<(), Halt> {
        let end = if each_alone { self.settled + 1 } else { self.candidates.len() };
        let mut target =
            self.candidates[self.settled..end].iter().map(|it| it.guess).fold(i32::MIN, i32::max);
        loop {
            let rivals = &mut self.candidates[self.settled..end];
            let leader =
                (0..rivals.len()).rev().max_by_key(|&index| rivals[index].at_least).unwrap_or(0);
            rivals[..=leader].rotate_right(1);
            let at_least = rivals[0].at_least;
            let at_most = rivals.iter().map(|rival| rival.at_most).max().unwrap_or(at_least);
            if self.goal.value_within([at_least, at_most]).is_some() {
                return Ok(());
            }
            target = if self.goal == Goal::Outcome { target.clamp(0, 1) } else { target }
                .clamp(at_least + 1, at_most);
            self.test_best(oracle, self.settled..end, target)?;
        }
    }

    /// Finds out whether any of these candidates reaches `target`, the highest guess first.
    pub(super) fn test_best(
        &mut self,
        oracle: &mut dyn Oracle,
        among: Range<usize>,
        target: i32,
    ) -> Result<(), Halt> {
        let mut order: Vec<_> = among.collect();
        order.sort_by_key(|&index| -self.candidates[index].guess);
        for index in order {
            if self.candidates[index].at_most >= target && self.test(oracle, index, target)? {
                break;
            }
        }
        Ok(())
    }

    /// Finds out whether a candidate reaches `target`, which narrows its bounds.
    fn test(&mut self, oracle: &mut dyn Oracle, index: usize, target: i32) -> Result<bool, Halt> {
        let choice = self.candidates[index].moves[0].pit().map_or(Move::Swap, Move::Sow);
        oracle.begin(Activity::Testing(Some(choice), target), &self.candidates);
        let MarginBound { margin, witness } = oracle.choice_reaches(&self.root, choice, target)?;
        log::info!("does {choice} reach {target}? Its bound is {margin}");
        let candidate = &mut self.candidates[index];
        if !(candidate.at_least..=candidate.at_most).contains(&margin) {
            return Err(SearchError::Contradiction.into());
        }
        if margin >= target {
            (candidate.at_least, candidate.moves) = (margin, witness.into_iter().collect());
        } else {
            candidate.at_most = margin;
        }
        Ok(margin >= target)
    }

    /// Carries each settled move on to the end of the game, with perfect play by both sides.
    pub(super) fn extend_lines(&mut self, oracle: &mut dyn Oracle) -> Result<(), Halt> {
        oracle.begin(Activity::Following, &self.candidates);
        let exact = self.candidates[..self.settled].iter_mut().filter(|c| c.at_least == c.at_most);
        let mut outcome = Ok(());
        for candidate in exact {
            // One line may end with a book, or with a budget, where the next goes on.
            match candidate.extend_line(&self.root, oracle) {
                Err(Halt::Aborted(Aborted::Budget)) => outcome = Err(Aborted::Budget.into()),
                Err(halt) if halt.is_out_of_reach() => outcome = Err(Aborted::Budget.into()),
                other => other?,
            }
        }
        outcome
    }
}

/// The margin of the right parity that is nearest to an estimate.
fn nearest_margin(position: &Position, guess: &RootScore) -> i32 {
    let most = position.margin(position.mover()) + position.seeds_in_play() as i32;
    most + 2 * (guess.value + SEED - most * SEED).div_euclid(2 * SEED)
}

impl MoveBounds {
    /// Follows the first move, whose value is exact, with perfect play.
    pub(super) fn extend_line(&mut self, root: &Game, oracle: &mut dyn Oracle) -> Result<(), Halt> {
        self.moves.truncate(1);
        let mut reached = root.after(self.moves[0]);
        while self.moves.len() < LONGEST_LINE {
            let sign = if reached.position().mover() == root.position().mover() { 1 } else { -1 };
            let bound = oracle.reaches(&reached, sign * self.at_least)?;
            // Perfect play keeps the value, down to the stores of the finished game.
            if bound.margin != sign * self.at_least {
                return Err(SearchError::Contradiction.into());
            }
            let Some(next) = bound.witness else { break };
            self.moves.push(next);
            reached = reached.after(next);
        }
        Ok(())
    }
}
