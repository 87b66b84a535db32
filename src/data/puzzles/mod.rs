//! Puzzles: positions in which just one move keeps the best outcome, and a greedy player misses it.
//!
//! | file | does |
//! | --- | --- |
//! | `puzzle` | says what a puzzle is, and works out its solution from proven margins |
//! | `difficulty` | finds the weakest rating that solves one |
//! | `finder` | searches one game for puzzles |
//! | `self_play` | makes games to search |
//! | `collector` | runs that over many games, and keeps the puzzles in order and distinct |

mod collector;
mod difficulty;
mod finder;
mod puzzle;
mod self_play;

pub(crate) use collector::PuzzleCollector;
pub(crate) use finder::PuzzleCriteria;
pub(crate) use puzzle::Puzzle;
