//! The properties of a game. Shared code reads these, and never tests which game it has.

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
    pub has_no_capture_limit: bool,
    /// Positions can come round again, and the first that does ends the game.
    pub ends_on_repetition: bool,
    /// A store of this many seeds ends the game.
    pub winning_store: Option<u32>,
    /// Sowing passes through the mover's store, and ending there earns another move.
    pub has_extra_turns: bool,
    /// The game opens with a free placement by each side.
    pub has_setup: bool,
    /// The mark that a pit can carry, which changes its rules.
    pub mark: Option<Mark>,
    /// A lap that ends in an occupied pit starts another.
    pub has_relays: bool,
    /// A lap that goes round the board passes over the pit that it came from.
    pub skips_origin: bool,
    /// A lap of two seeds or more drops its first back in the pit that it came from.
    pub sows_origin_first: bool,
    /// While the opponent's row is empty, only a move that reaches it is legal.
    pub must_feed: bool,
    /// The game also ends when the row of the side that is not to move is empty.
    pub ends_on_either_row: bool,
    /// At the end, the seeds left on a row go to the player who ran out.
    pub sweeps_to_empty: bool,
    /// Its only capture is Kalah's: a whole pit's lap ends in the mover's empty pit, and takes the facing one.
    pub has_facing_captures: bool,
    /// `sower-verify` knows its rules.
    pub has_certificates: bool,
    /// How its endgame tables are made, if they can be.
    pub table_builder: Option<TableBuilder>,
}

impl Definition {
    /// Whether a game could go on for ever, but for a rule that ends it.
    pub(crate) const fn can_repeat(&self) -> bool {
        self.has_no_capture_limit || self.ends_on_repetition
    }

    /// Whether its usual endings could. No position with a tuzdyk comes round again.
    pub(crate) fn has_repeating_endings(&self) -> bool {
        self.can_repeat() && self.mark != Some(Mark::Tuzdyk)
    }

    /// How many of a pit's seeds its lap carries on to the places after it.
    #[inline(always)]
    pub(crate) fn seeds_carried(&self, seeds: usize) -> usize {
        seeds - usize::from(self.sows_origin_first && seeds > 1)
    }
}

/// A kind of marked pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// Kiothi's: the pit's seeds are safe from capture until they are lifted.
    Nki,
    /// Togyzkumalak's: whatever falls in the pit goes to the other side, for the rest of the game.
    Tuzdyk,
}

impl Mark {
    pub(crate) const ALL: [Mark; 2] = [Mark::Nki, Mark::Tuzdyk];

    /// What follows the pit's seeds in a FEN.
    pub(crate) fn letter(self) -> char {
        match self {
            Mark::Nki => 'n',
            Mark::Tuzdyk => 't',
        }
    }

    pub(crate) fn of_letter(letter: char) -> Option<Mark> {
        Mark::ALL.into_iter().find(|mark| mark.letter() == letter.to_ascii_lowercase())
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Mark::Nki => "nki",
            Mark::Tuzdyk => "tuzdyk",
        }
    }
}

/// An option of [`Rules`](crate::rules::Rules) that only some games have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleOption {
    Pits,
    Seeds,
    PieRule,
    EmptyCapture,
    NoCaptures,
    EndOnMoverEmpty,
    SweepToEmpty,
    SweepToMover,
    PlayOnWhileEmpty,
    TakeLastSeed,
    NoCaptureLimit,
}

impl RuleOption {
    /// The options that are on or off and change what a board is worth. Each has the bit that files
    /// store it in, and its name in a sentence.
    pub(crate) const SWITCHES: [(RuleOption, u8, &str); 6] = [
        (RuleOption::EmptyCapture, 1, "empty capture"),
        (RuleOption::TakeLastSeed, 1, "taking the last seed"),
        (RuleOption::SweepToMover, 1, "sweeping to the mover"),
        (RuleOption::NoCaptures, 2, "no captures"),
        (RuleOption::EndOnMoverEmpty, 4, "ending when the mover is empty"),
        (RuleOption::SweepToEmpty, 8, "sweeping to the empty side"),
    ];
}

/// A method of retrograde analysis. Each plays the rules of the game that it names, so a new game
/// needs one of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableBuilder {
    /// One row against many, where a move's effect on its own row does not depend on the other.
    KalahByRow,
    /// The same, with Mangala's lap and captures.
    MangalaByRow,
    /// A position at a time, where every move that scores nothing carries seeds forward.
    AvalancheByPosition,
    /// For each number of moves left in turn, where positions repeat.
    KiothiByMovesLeft,
    /// Bounds that hold however a repetition ends the game.
    OwareByFixedPoint,
}
