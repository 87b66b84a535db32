//! The queries that show a position and its search to a pupil. See `protocol/teaching.md`.

mod board;
mod counts;
mod eval;
mod plain_search;
mod sides;
mod tree;

pub(super) use board::{BoardReport, choices, result};
pub(super) use counts::Counts;
pub(super) use eval::EvalReport;
pub(super) use tree::Tree;
