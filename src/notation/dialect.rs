//! What a program's own way to write moves must tell the reader of games.

use super::tags::Tags;
use crate::rules::{Move, Pit, Place, Side, Variant};

/// Moves that only one program writes, and so belong to its game.
pub(super) struct Dialect {
    pub variant: Variant,
    /// Whether a game with these tags and this first word is written in it.
    pub recognises: fn(&Tags, &str) -> bool,
    /// The moves of one word, or `None` if it is no word of this dialect.
    pub read: fn(&str) -> Option<Vec<WrittenMove>>,
}

/// A move with whatever else its notation says of it. All of that is checked when it is played.
#[derive(Clone, Copy)]
pub(super) struct WrittenMove {
    pub played: Move,
    pub side: Option<Side>,
    /// Where its last seed falls.
    pub last: Option<Place>,
    /// It is written as part of the same turn as the move before it.
    pub continues_turn: bool,
}

impl WrittenMove {
    pub(super) fn bare(played: Move) -> WrittenMove {
        WrittenMove { played, side: None, last: None, continues_turn: false }
    }

    pub(super) fn of(side: Side, pit: Pit) -> WrittenMove {
        WrittenMove { side: Some(side), ..WrittenMove::bare(Move::Sow(pit)) }
    }
}
