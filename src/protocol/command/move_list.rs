//! The moves of a command.

use crate::rules::Move;

/// Well-formed moves. They are kept as text, which takes a tenth of the memory of a `Vec<Move>`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveList(pub(super) String);

impl MoveList {
    pub(crate) fn iter(&self) -> impl Iterator<Item = Move> {
        // The only other word that a list may hold is `moves`.
        self.0.split_whitespace().filter_map(|word| word.parse().ok())
    }

    pub(crate) fn append(&mut self, more: &MoveList) {
        self.0.extend([" ", more.0.trim()]);
    }
}
