//! Reports that show a pupil a position, its game tree and its evaluation. Their JSON is described
//! in `protocol/teaching.md`.

mod board;
mod counts;
mod eval;
mod plain_search;
mod sides;
mod tree;

pub(crate) use board::{BoardReport, result};
pub(crate) use counts::Counts;
pub(crate) use eval::EvalReport;
pub(super) use plain_search::lead_after;
pub(crate) use tree::Tree;
