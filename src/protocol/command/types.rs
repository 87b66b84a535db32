//! The commands, as parsed.

use super::move_list::MoveList;
use crate::rules::{Move, StartKind};

/// The longest command line in bytes.
pub(crate) const MAX_COMMAND_BYTES: usize = 1 << 20;

/// One line of input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Ugi,
    Uci,
    IsReady,
    NewGame,
    /// UCI's `debug` and `register`, which ask for nothing that Sower has.
    NoEffect,
    SetOption {
        /// With single spaces between its words.
        name: String,
        /// As it was typed. Empty if there is none.
        value: String,
    },
    Position {
        /// `None` for the start position. Otherwise `fen` and a FEN, or whatever a person pasted.
        start: Option<String>,
        moves: MoveList,
    },
    Moves(MoveList),
    Go(Go),
    Perft(u32),
    Advice {
        level: Option<String>,
        go: Go,
    },
    Stop,
    PonderHit,
    Quit,
    Query(Query),
    Draw,
    Help,
}

/// The limits of `go` and `advice`. Times are in milliseconds, and pairs are South's then North's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Go {
    pub depth: Option<u32>,
    /// The moves of each side within which to look for a win.
    pub mate: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<u64>,
    pub times: [Option<i64>; 2],
    pub increments: [i64; 2],
    pub moves_to_go: Option<u32>,
    pub solve: bool,
    pub infinite: bool,
    pub ponder: bool,
    pub search_moves: MoveList,
}

/// What `query` asks about the current position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    SouthToMove,
    GameOver,
    Result,
    Fen,
    Moves,
    Trace(Move),
    Board,
    Tree(u32),
    Counts(u32),
    Eval,
    /// A start for the position's rules, from a seed.
    Start(StartKind, u64),
}

/// The kind of command that a line starts with. It decides the closing line after a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    /// `position` or `moves`.
    Position,
    Go,
    Perft,
    Advice,
    Query,
    Other,
}

/// Why a line was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct Refusal {
    pub intent: Intent,
    pub cause: String,
}
