//! What a game says of itself. Shared code asks these questions, and never which game it has.

/// A game's name, size and capabilities.
pub(crate) struct Definition {
    /// As the protocol and the command line write it.
    pub name: &'static str,
    /// As a sentence does.
    pub title: &'static str,
    /// Each row at the start, in a game with one size of board. Otherwise `Pits` and `Seeds` say.
    pub fixed_row: Option<&'static [u16]>,
    /// The most seeds that a position may hold, stores included.
    pub seed_limit: u32,
    /// The options that have an effect.
    pub options: &'static [RuleOption],
    /// Positions can come round again, so the no-capture limit ends the game.
    pub can_repeat: bool,
    /// Sowing passes through the mover's store, and ending there earns another move.
    pub has_extra_turns: bool,
    /// The game opens with a free placement by each side, after which pits are nki.
    pub has_setup: bool,
    /// A lap that ends in an occupied pit starts another.
    pub has_relays: bool,
    /// The game also ends when the row of the side that is not to move is empty.
    pub ends_on_either_row: bool,
    /// A single lap that ends in the mover's empty pit captures the facing one.
    pub has_facing_captures: bool,
    /// How its endgame tables are made, if they can be.
    pub table_builder: Option<TableBuilder>,
}

/// An option of [`Rules`](crate::rules::Rules) that only some games have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleOption {
    Pits,
    Seeds,
    PieRule,
    EmptyCapture,
    TakeLastSeed,
    NoCaptureLimit,
}

/// A method of retrograde analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableBuilder {
    /// One row against many, where a move's effect on its own row does not depend on the other.
    Rows,
    /// A position at a time, where every move that scores nothing carries seeds forward.
    Positions,
    /// For each number of moves left in turn, where positions repeat.
    MovesLeft,
}
