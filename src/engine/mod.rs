//! Searching and solving in this process.
//!
//! ```
//! use sower::engine::Searcher;
//! use sower::rules::{Position, Rules};
//!
//! let position = Position::from_fen("3,3,3,3/3,3,3,3", Rules::default())?;
//! let solution = Searcher::new().solve(position)?;
//! assert_eq!(solution.margin, 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Request`] adds limits, a level, more lines, threads and a [`StopToken`]. The calls block,
//! and want about 2 MiB of stack, which is what a new thread has.

#[cfg(test)]
mod oware_tests;
mod searcher;
mod solution;
mod solve_lines;
mod starts;
#[cfg(test)]
mod tests;

pub use searcher::Searcher;
pub use solution::{Solution, SolvedMove};

pub use crate::search::{PvLine, Request, SearchResult, StopToken};
pub(crate) use crate::solver::{
    BatchSolver, MAX_MIB, SharedTable, default_hash_mib, default_table_mib,
};
pub use crate::solver::{Budget, MoveValues, SearchError};
