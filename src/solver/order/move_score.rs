//! What the ordering knows of a move.

use crate::eval::Role;

/// How promising a move is.
#[derive(Clone, Copy)]
pub(in crate::solver) struct MoveScore {
    pub rank: i32,
    /// Of whoever moves next. All of a refuter's moves must be searched, so they are not ordered.
    pub role: Role,
}
