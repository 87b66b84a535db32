//! What a solve proves.

use crate::rules::{Move, Position};
use crate::search::{Bound, SearchResult};

/// The value of a position under perfect play.
///
/// ```
/// # use sower::engine::{Request, Searcher};
/// # use sower::rules::{Position, Rules};
/// let mut position = Position::from_fen("2,2,2/2,2,2", Rules::default())?;
/// let (mover, solution) = (position.mover(), Searcher::new().solve(position)?);
/// for &next in &solution.moves[0].line {
///     position.play(next)?;
/// }
/// assert_eq!(position.margin(mover), solution.margin);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The final store difference for the side to move.
    pub margin: i32,
    /// As many moves as the request has lines, the best first. A finished game has none.
    pub moves: Vec<SolvedMove>,
    /// Positions searched.
    pub nodes: u64,
}

/// The value of one move under perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolvedMove {
    /// The final store difference for the side that makes the move.
    pub margin: i32,
    /// The move, then perfect play: to the end of the game, for 1,000 moves, or until a limit.
    pub line: Vec<Move>,
}

impl Solution {
    /// `None` unless every line is proven.
    pub(super) fn new(position: &Position, proven: SearchResult) -> Option<Solution> {
        proven.lines.iter().all(|line| line.bound == Bound::Proven).then_some(())?;
        let nodes = proven.lines.first().map_or(0, |line| line.nodes);
        let moves = proven
            .lines
            .into_iter()
            .map(|it| SolvedMove { margin: it.centiseeds / 100, line: it.moves });
        let moves: Vec<_> = moves.collect();
        let margin = moves.first().map_or(position.margin(position.mover()), |best| best.margin);
        Some(Solution { margin, moves, nodes })
    }
}
