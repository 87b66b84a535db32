//! Traps: turns that tempt a weak level, and give up the outcome.
//!
//! A level is tempted by a turn if, without its noise, it sees no better move at any step. The turn
//! traps it if one of those moves gives up a win or a draw, and looks better than every move that
//! keeps it. A guess between moves that look alike is no trap.

use super::analyst::{ScoredLine, proven_outcomes};
use crate::coach::teaching::lead_after;
use crate::rules::Game;
use crate::search::Level;

/// The levels that judge by the stores alone, and the moves that each looks ahead.
pub(super) const WEAK_LEVELS: [(Level, u32); 3] =
    [(Level::Foolish, 1), (Level::Novice, 2), (Level::Capable, 4)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pull {
    /// The level would have played another move by now.
    Untempted,
    Tempted,
    Trapped,
}

/// What the moves of a turn so far do to each of the weak levels.
#[derive(Clone, Copy)]
pub(super) struct Lure([Pull; WEAK_LEVELS.len()]);

impl Lure {
    /// Before the turn's first move.
    pub(super) fn new() -> Lure {
        Lure([Pull::Tempted; WEAK_LEVELS.len()])
    }

    pub(super) fn trapped(self) -> Vec<Level> {
        let levels = WEAK_LEVELS.into_iter().zip(self.0);
        levels.filter(|&(_, pull)| pull == Pull::Trapped).map(|((level, _), _)| level).collect()
    }

    /// The lure after the first move of each line. Only a proof of them all can show a trap.
    pub(super) fn after_each(self, game: &Game, lines: &[ScoredLine]) -> Vec<Lure> {
        let mut lures = vec![Lure([Pull::Untempted; WEAK_LEVELS.len()]); lines.len()];
        let Some(outcomes) = proven_outcomes(game, lines) else { return lures };
        let best_outcome = outcomes.iter().max();
        for (index, (_, depth)) in WEAK_LEVELS.into_iter().enumerate() {
            if self.0[index] == Pull::Untempted {
                continue;
            }
            let looks: Vec<_> =
                lines.iter().map(|line| lead_after(game, line.moves[0], depth)).collect();
            let looks_best = |look: &i32| looks.iter().all(|other| other <= look);
            let keeps = |outcome| Some(outcome) == best_outcome;
            let is_misled = !looks.iter().zip(&outcomes).any(|(l, o)| looks_best(l) && keeps(o));
            for (lure, _) in lures.iter_mut().zip(&looks).filter(|(_, look)| looks_best(look)) {
                lure.0[index] = if is_misled { Pull::Trapped } else { self.0[index] };
            }
        }
        lures
    }
}
