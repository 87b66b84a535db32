//! The queries that show a position and its search to a pupil. See `protocol/teaching.md`.

mod appraisal;
mod board;
mod counts;
mod plain_search;
mod tree;

use serde::Serialize;

pub(super) use appraisal::Appraisal;
pub(super) use board::Board;
pub(super) use counts::Counts;
pub(super) use tree::Tree;

use crate::rules::Side;

/// A JSON object with a field for each side.
#[derive(Debug, Serialize)]
struct BySide<T> {
    south: T,
    north: T,
}

impl<T> BySide<T> {
    fn new(value: impl Fn(Side) -> T) -> BySide<T> {
        BySide { south: value(Side::South), north: value(Side::North) }
    }
}

fn side_name(side: Side) -> &'static str {
    match side {
        Side::South => "south",
        Side::North => "north",
    }
}
