//! Labelled positions for people who train agents, openings that the engine finds balanced, and puzzles.
//!
//! The hash tables are cleared between tasks, so no result depends on which thread ran a task.

mod label;
mod openings;
mod puzzles;
mod row;
mod sample;
mod workers;

pub(crate) use label::LabelBudget;
pub(crate) use openings::balanced_openings;
pub(crate) use puzzles::{Puzzle, PuzzleCollector, PuzzleCriteria};
pub(crate) use row::write_rows;
pub(crate) use sample::{GameSample, Sampler, SelfPlayGames, SourceGame};
pub(crate) use workers::Workers;
