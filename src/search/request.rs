//! What a search is asked, and what it answers.

use std::time::Duration;

use crate::eval::Networks;
use crate::rules::{Move, Position};

/// How well the engine plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Foolish,
    Novice,
    Capable,
    Clever,
    #[default]
    Wise,
}

/// What the search takes an unfinished position to be worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Evaluation {
    #[default]
    Network,
    /// The store difference alone.
    Material,
}

/// The mover's clock in milliseconds. Referees do send zero and negative times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    pub remaining_ms: i64,
    pub increment_ms: i64,
    pub moves_to_go: Option<u32>,
}

/// When a search ends. The first limit reached counts; with none it takes at most a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub clock: Option<Clock>,
    /// Go on until the exact value is proven, whatever the level.
    pub solve: bool,
    /// No time limit applies. The search still returns when nothing is left to learn.
    pub infinite: bool,
    /// No time limit applies until the ponder hit.
    pub ponder: bool,
}

/// One search.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub position: Position,
    pub limits: Limits,
    /// Choices of the position to keep to (pits, in Kiothi's setup). Empty means all.
    pub only: Vec<Move>,
    /// How many of the best moves get a line of their own.
    pub lines: usize,
    /// A solve may stop once it knows who wins.
    pub outcome_only: bool,
    pub level: Level,
    pub evaluation: Evaluation,
    pub networks: Networks,
    /// Repeats the choices of the lower levels. 0 varies from run to run.
    pub random_seed: u64,
    pub threads: usize,
    /// Time kept back from each move for the delay between the engine and its referee.
    pub move_overhead: Duration,
}

impl Request {
    /// A full-strength search of every move, on one thread.
    pub(crate) fn new(position: Position, limits: Limits) -> Request {
        Request {
            position,
            limits,
            only: Vec::new(),
            lines: 1,
            outcome_only: false,
            level: Level::Wise,
            evaluation: Evaluation::Network,
            networks: Networks::default(),
            random_seed: 0,
            threads: 1,
            move_overhead: Duration::ZERO,
        }
    }
}

/// What a score says about the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Estimate,
    Lower,
    Upper,
    /// The exact value under perfect play.
    Proven,
}

/// A move's score and the play expected after it, with the search's progress so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub depth: u32,
    pub seldepth: u32,
    /// 1 for the best move.
    pub rank: usize,
    /// The expected final store difference for the mover, at 100 a seed.
    pub centiseeds: i32,
    pub bound: Bound,
    pub nodes: u64,
    /// Thousandths of the hash table in use.
    pub hashfull: u32,
    pub table_hits: u64,
    pub elapsed: Duration,
    /// Legal, and never empty.
    pub moves: Vec<Move>,
}

/// The end of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Verdict {
    /// The first move of the last line of rank 1. `None` in a finished game.
    pub best: Option<Move>,
    /// The move expected next.
    pub ponder: Option<Move>,
}
