//! What a mistake and accuracy are, for `sower analyze` and the board alike.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{Phase, Position};

/// The least cost of a mistake, unless the user sets another. A seed that changes hands moves the
/// margin by two, so this is halfway between a best move and the smallest real loss.
pub(crate) const MISTAKE_CENTISEEDS: i32 = 100;

/// The mover's expected final margin after a move, from a search at full strength.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveScore {
    pub centiseeds: i32,
    pub proven: bool,
}

/// The outcome that a move leads to with best play, for its mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outlook {
    Loss,
    Draw,
    Win,
}

impl Outlook {
    /// Unless it is proven, a win or a loss needs two chances in three by `wdl`, or with none a lead of
    /// a seed. An open game counts as a draw.
    pub(crate) fn of(score: MoveScore, wdl: Option<[u32; 3]>) -> Outlook {
        let least_lead = if score.proven { 1 } else { 100 };
        match wdl.filter(|_| !score.proven) {
            Some([win, draw, loss]) if win >= 2 * (draw + loss) => Outlook::Win,
            Some([win, draw, loss]) if loss >= 2 * (draw + win) => Outlook::Loss,
            None if score.centiseeds >= least_lead => Outlook::Win,
            None if score.centiseeds <= -least_lead => Outlook::Loss,
            _ => Outlook::Draw,
        }
    }
}

impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How bad a mistake is, by its cost rounded to whole seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grade {
    /// Up to 3.
    Inaccuracy,
    /// 4 to 7.
    Mistake,
    /// 8 or more.
    Blunder,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How a move compares with the best one.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Verdict {
    /// In hundredths of a seed.
    pub cost: i32,
    /// Whether the cost is exact, which takes a proof of every choice.
    pub proven: bool,
    /// `None` unless the move is a mistake.
    pub grade: Option<Grade>,
    /// 0 for a mistake and otherwise 1. A player's accuracy is the mean. `None` for a move that
    /// does not count: a forced one, or a Kiothi setup, whose rivals are too many to score.
    pub accuracy: Option<f64>,
}

impl Verdict {
    /// Judges a move of `position` against all its `choices`. A mistake costs at least `threshold`.
    pub(crate) fn new(
        position: &Position,
        played: MoveScore,
        choices: &[MoveScore],
        threshold: i32,
    ) -> Verdict {
        let best = choices.iter().map(|choice| choice.centiseeds).fold(played.centiseeds, i32::max);
        let cost = best.saturating_sub(played.centiseeds);
        let grade = (cost >= threshold).then_some(match cost {
            ..350 => Grade::Inaccuracy,
            350..750 => Grade::Mistake,
            750.. => Grade::Blunder,
        });
        let counts = position.phase() != Phase::Setup && position.choices().count() > 1;
        Verdict {
            cost,
            proven: played.proven && choices.iter().all(|choice| choice.proven),
            grade,
            accuracy: counts.then_some(f64::from(grade.is_none())),
        }
    }
}

/// Totals over those of a player's moves that count for accuracy.
#[derive(Default)]
pub(crate) struct Tally {
    pub moves: u64,
    pub mistakes: u64,
    proven: u64,
    accuracy: f64,
}

impl Tally {
    pub(crate) fn add(&mut self, verdict: &Verdict) {
        if let Some(accuracy) = verdict.accuracy {
            self.moves += 1;
            self.mistakes += u64::from(verdict.grade.is_some());
            self.proven += u64::from(verdict.proven);
            self.accuracy += accuracy;
        }
    }

    pub(crate) fn accuracy(&self) -> Option<f64> {
        self.mean(self.accuracy)
    }

    /// The share of the costs that are exact.
    pub(crate) fn proven(&self) -> Option<f64> {
        self.mean(self.proven as f64)
    }

    fn mean(&self, sum: f64) -> Option<f64> {
        (self.moves > 0).then(|| sum / self.moves as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::Grade::{Blunder, Inaccuracy, Mistake};
    use super::*;
    use crate::rules::samples::position;

    fn verdict(position: &Position, cost: i32) -> Verdict {
        let scores = [0, -cost].map(|centiseeds| MoveScore { centiseeds, proven: cost > 0 });
        Verdict::new(position, scores[1], &scores, MISTAKE_CENTISEEDS)
    }

    #[test]
    fn a_move_is_graded_by_its_cost() {
        let open = position("kalah", "1,1/1,1");
        assert_eq!(
            [99, 100, 349, 350, 749, 750].map(|cost| verdict(&open, cost).grade),
            [None, Some(Inaccuracy), Some(Inaccuracy), Some(Mistake), Some(Mistake), Some(Blunder)]
        );
    }

    #[test]
    fn forced_moves_and_setups_do_not_count_for_accuracy() {
        let setup = position("kiothi", "0,0,0,0,0,6,6,6,6,6/0,0,0,0,0,6,6,6,6,6 0 0 s setup");
        let mut tally = Tally::default();
        tally.add(&verdict(&position("kalah", "0,1/1,1"), 0));
        tally.add(&verdict(&setup, 900));
        assert_eq!(tally.accuracy(), None);
        for cost in [0, 0, 50, 900] {
            tally.add(&verdict(&position("kalah", "1,1/1,1"), cost));
        }
        assert_eq!((tally.accuracy(), tally.proven(), tally.mistakes), (Some(0.75), Some(0.5), 1));
    }
}
