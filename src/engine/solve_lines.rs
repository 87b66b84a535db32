//! A solve's progress and result, as the lines that a search reports.

use std::time::Duration;

use crate::rules::Position;
use crate::search::{Bound, Reporter, SearchResult};
use crate::solver::{Activity, MoveBounds, Progress, SolveResult, Value};

/// After this long with no line, the leading one is repeated with the latest totals.
const LONGEST_SILENCE: Duration = Duration::from_millis(750);

pub(super) struct SolveLines<'a> {
    reporter: Reporter<'a>,
    /// The bounds that have been reported, so that each is reported once.
    reported: [i32; 2],
}

impl<'a> SolveLines<'a> {
    pub(super) fn new(reporter: Reporter<'a>, position: &Position) -> Self {
        SolveLines { reporter, reported: position.possible_margins() }
    }

    pub(super) fn update(&mut self, now: &Progress) {
        self.reporter.stats = now.stats;
        if let Activity::Guessing = now.activity {
            self.reporter.estimates(&now.guesses, now.stats);
        }
        self.new_bounds(&now.moves);
        self.repeat_after(LONGEST_SILENCE);
    }

    pub(super) fn finish(mut self, solved: &SolveResult) -> SearchResult {
        self.reporter.stats = solved.stats;
        if let Value::Bounds(_) = solved.value {
            self.new_bounds(&solved.moves);
            self.repeat_after(Duration::ZERO);
        } else {
            for (rank, proven) in (1..).zip(&solved.moves) {
                self.reporter.proven(rank, proven.at_least, &proven.moves);
            }
        }
        self.reporter.result
    }

    fn new_bounds(&mut self, moves: &[MoveBounds]) {
        let Some([at_least, at_most]) = MoveBounds::of_best(moves) else { return };
        if at_least > self.reported[0]
            && let Some(best) = moves.iter().find(|it| it.at_least == at_least)
        {
            self.reported[0] = at_least;
            self.reporter.send(1, 100 * at_least, Bound::Lower, &best.moves);
        }
        if at_most < self.reported[1]
            && let Some(best) = self.reporter.result.best_move()
        {
            self.reported[1] = at_most;
            self.reporter.send(1, 100 * at_most, Bound::Upper, &[best]);
        }
    }

    fn repeat_after(&mut self, silence: Duration) {
        let Reporter { stats, result, .. } = &self.reporter;
        if let Some(line) = result.lines.first().filter(|it| stats.elapsed >= it.elapsed + silence)
        {
            let line = line.clone();
            self.reporter.send(1, line.centiseeds, line.bound, &line.moves);
        }
    }
}
