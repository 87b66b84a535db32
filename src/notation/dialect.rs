//! What a program's own way to write moves must tell the reader of games.

use super::context::Context;
use super::tags::Tags;
use crate::rules::{Move, Pit, Place, Position, RuleOption, Side, StatedRules, Variant};

/// Moves that only one program writes, and so belong to its game.
pub(super) struct Dialect {
    pub variant: Variant,
    /// The option that the program plays with.
    pub option: Option<RuleOption>,
    /// Whether a game with these tags and these words is written in it, if the rules that were
    /// given are of this variant.
    pub recognises: fn(&Tags, &[&str], Option<Variant>) -> bool,
    /// The moves of one word, or `None` if it is no word of this dialect.
    pub read: fn(&str) -> Option<Vec<WrittenMove>>,
}

impl Dialect {
    /// The rules of its games. An engine keeps its own options.
    pub(super) fn rules(&self, context: &Context) -> StatedRules {
        let option = self.option.filter(|_| !context.is_engines());
        let game = StatedRules::of_variant(Some(self.variant));
        option.map_or(game, |option| game.with(option, Some(1)))
    }
}

/// A move with whatever else its notation says of it. All of that is checked when it is played.
#[derive(Clone, Copy)]
pub(super) struct WrittenMove {
    pub played: Move,
    pub side: Option<Side>,
    /// Where its last seed falls.
    pub last: Option<Place>,
    /// Given its word and the position: how it should be written, if the word says something false.
    pub correction: fn(&str, &Position) -> Option<String>,
    /// It is written as part of the same turn as the move before it.
    pub continues_turn: bool,
}

impl WrittenMove {
    pub(super) fn bare(played: Move) -> WrittenMove {
        WrittenMove {
            played,
            side: None,
            last: None,
            correction: |_, _| None,
            continues_turn: false,
        }
    }

    pub(super) fn of(side: Side, pit: Pit) -> WrittenMove {
        WrittenMove { side: Some(side), ..WrittenMove::bare(Move::Sow(pit)) }
    }
}
