//! The two sides in JSON.

use serde::Serialize;

use crate::rules::Side;

/// A JSON object with a field for each side.
#[derive(Debug, Serialize)]
pub(super) struct BySide<T> {
    south: T,
    north: T,
}

impl<T> BySide<T> {
    pub(super) fn new(value: impl Fn(Side) -> T) -> BySide<T> {
        BySide { south: value(Side::South), north: value(Side::North) }
    }
}

pub(super) fn side_name(side: Side) -> &'static str {
    match side {
        Side::South => "south",
        Side::North => "north",
    }
}
