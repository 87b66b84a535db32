//! What a search answers.

use std::time::Duration;

use crate::rules::Move;

/// What a score says about the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bound {
    /// The search's best guess.
    Estimate,
    /// The true value is at least the score: the protocol's `lowerbound`.
    Lower,
    /// The true value is at most the score: the protocol's `upperbound`.
    Upper,
    /// The exact value under perfect play.
    Proven,
}

/// A move's score and its principal variation, with the search's totals so far.
///
/// ```
/// # use sower::engine::{Request, Searcher};
/// # use sower::rules::{Position, Rules};
/// # let start = Position::start(Rules::default());
/// let result = Searcher::new().search(Request::new(start).with_depth(6))?;
/// let line = &result.lines[0];
/// println!("{:+.2} seeds after {}", line.centiseeds as f64 / 100.0, line.moves[0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PvLine {
    /// Moves looked ahead on the principal variation.
    pub depth: u32,
    /// Moves looked ahead on the longest line.
    pub seldepth: u32,
    /// 1 for the best move.
    pub rank: usize,
    /// The final store difference that the side to move can expect, at 100 a seed. Below wise it
    /// includes the level's noise.
    pub centiseeds: i32,
    /// What the score says of the true value.
    pub bound: Bound,
    /// The probabilities of a win, a draw and a loss for the side to move, in thousandths. They are
    /// fitted to games between engines, and are exact where the outcome is proven.
    pub wdl: [u32; 3],
    /// Positions searched.
    pub nodes: u64,
    /// Thousandths of the hash table in use.
    pub hashfull: u32,
    /// Endgame table look-ups.
    pub table_hits: u64,
    /// The time since the search started.
    pub elapsed: Duration,
    /// The move and the play expected after it. It is legal, and never empty.
    pub moves: Vec<Move>,
}

/// The end of a search.
///
/// ```
/// # use sower::engine::{Request, Searcher};
/// # use sower::rules::{Position, Rules};
/// # let start = Position::start(Rules::default());
/// let result = Searcher::new().search(Request::new(start).with_depth(4).with_lines(3))?;
/// assert!(result.lines.is_sorted_by_key(|line| -line.centiseeds));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchResult {
    /// The last line of each rank, the best first. A finished game has none.
    pub lines: Vec<PvLine>,
}

impl SearchResult {
    /// The move to play, or `None` in a finished game.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.moves[0])
    }
}
