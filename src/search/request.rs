//! What a search is asked.

use std::time::Duration;

use super::games::GameTuning;
use super::handicap::Rating;
use super::level::Level;
use super::parameters::{PLAIN, Parameters, Tuning};
use super::stop::StopToken;
use super::units::MAX_DEPTH;
use crate::eval::{Evaluation, Networks};
use crate::platform::address_space::room_for_threads;
use crate::rules::{Game, Move, Position};

pub(crate) const MAX_THREADS: usize = 256;
/// Longer times are cut to this, some thirty years, so that no sum of them overflows.
const LONGEST_TIME: Duration = Duration::from_secs(1_000_000_000);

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

/// A position to search or solve, with limits and settings. A [`Position`] or a [`Game`] converts into one.
///
/// The first limit reached ends the work. With none, a search takes at most a second, and a solve
/// as long as it needs.
///
/// ```
/// # use sower::engine::{Request, Searcher};
/// # use sower::rules::{Position, Rules};
/// # let start = Position::start(Rules::default());
/// let request = Request::new(start).with_depth(8).with_lines(2);
/// assert_eq!(Searcher::new().search(request)?.lines.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Request {
    pub(crate) game: Game,
    pub(crate) limits: Limits,
    pub(crate) stop: StopToken,
    /// Choices of the position to keep to (pits, in Kiothi's setup). Empty means all.
    pub(crate) search_moves: Vec<Move>,
    /// How many of the best moves get a line of their own, from 1.
    pub(crate) lines: usize,
    /// `None` at full strength.
    pub(crate) rating: Option<Rating>,
    /// Whether the level is [`Level::Perfect`].
    pub(crate) perfect: bool,
    /// How far past its time a search may run for a proof that is expected to fit.
    pub(crate) proof_time: Duration,
    pub(crate) tuning: Tuning,
    pub(crate) evaluation: Evaluation,
    pub(crate) networks: Networks,
    /// Repeats the choices of the lower levels. 0 varies from run to run.
    pub(crate) random_seed: u64,
    pub(crate) threads: usize,
    /// Time kept back from each move for the delay between the engine and its referee.
    pub(crate) move_overhead: Duration,
}

impl From<Position> for Request {
    fn from(position: Position) -> Request {
        Request::new(position)
    }
}

impl From<Game> for Request {
    fn from(game: Game) -> Request {
        Request::new(game)
    }
}

impl Request {
    /// The best move, at full strength, on one thread.
    pub fn new(game: impl Into<Game>) -> Request {
        Request {
            game: game.into(),
            limits: Limits::default(),
            stop: StopToken::new(),
            search_moves: Vec::new(),
            lines: 1,
            rating: None,
            perfect: false,
            proof_time: Duration::ZERO,
            tuning: Tuning::NONE,
            evaluation: Evaluation::Network,
            networks: Networks::default(),
            random_seed: 0,
            threads: 1,
            move_overhead: Duration::ZERO,
        }
    }

    /// Looks this many moves ahead, and at most 200. On one thread, a new searcher then gives the
    /// same result on every machine.
    #[must_use]
    pub fn with_depth(mut self, moves: u32) -> Request {
        self.limits.depth = Some(moves.min(MAX_DEPTH));
        self
    }

    /// Visits about this many positions.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Request {
        self.limits.nodes = Some(nodes);
        self
    }

    /// Takes this long.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Request {
        self.limits.movetime = Some(time.min(LONGEST_TIME));
        self
    }

    /// Lets the search run this much longer, but only where that should be enough for a proof.
    #[must_use]
    pub fn with_proof_time(mut self, time: Duration) -> Request {
        self.proof_time = time.min(LONGEST_TIME);
        self
    }

    /// Lets another thread end the work early. The other limits still apply.
    #[must_use]
    pub fn with_stop(mut self, stop: &StopToken) -> Request {
        self.stop = stop.clone();
        self
    }

    /// Takes all the time until `stop` is stopped, or until nothing is left to learn.
    #[must_use]
    pub fn until_stopped(mut self, stop: &StopToken) -> Request {
        (self.stop, self.limits.infinite) = (stop.clone(), true);
        self
    }

    /// Gives so many of the best moves a line each: at least one, and `usize::MAX` for all.
    #[must_use]
    pub fn with_lines(mut self, lines: usize) -> Request {
        self.lines = lines.max(1);
        self
    }

    /// Plays at this level. Solving takes no notice of it.
    #[must_use]
    pub fn with_level(mut self, level: Level) -> Request {
        (self.rating, self.perfect) = (Rating::new(level.elo()), level == Level::Perfect);
        self
    }

    /// Plays at this point of the scale of `UCI_Elo`, or at its nearer end, in place of a level.
    #[must_use]
    pub fn with_elo(mut self, elo: u32) -> Request {
        (self.rating, self.perfect) = (Rating::new(elo), false);
        self
    }

    /// Makes the levels below wise repeat their choices, unless `seed` is 0.
    #[must_use]
    pub fn with_random_seed(mut self, seed: u64) -> Request {
        self.random_seed = seed;
        self
    }

    /// Works on this many threads: from 1 to 256, and as many as the machine can start.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Request {
        self.threads = threads.clamp(1, MAX_THREADS.min(room_for_threads()));
        self
    }

    /// Takes a fair share of the mover's clock, which gains `increment` after each move, and is
    /// filled again after `moves_to_go`.
    #[must_use]
    pub fn with_clock(
        mut self,
        remaining: Duration,
        increment: Duration,
        moves_to_go: Option<u32>,
    ) -> Request {
        let [remaining_ms, increment_ms] =
            [remaining, increment].map(|time| time.min(LONGEST_TIME).as_millis() as i64);
        self.limits.clock = Some(Clock { remaining_ms, increment_ms, moves_to_go });
        self
    }

    pub(crate) fn position(&self) -> &Position {
        self.game.position()
    }

    /// The numbers for a search at full strength.
    pub(crate) fn parameters(&self) -> Parameters {
        self.tuning.applied_to(match self.evaluation {
            Evaluation::Network => GameTuning::of(self.position().rules().variant()).parameters,
            Evaluation::Material => PLAIN,
        })
    }

    /// The choices of the position that are to be searched.
    pub(crate) fn choices(&self) -> Vec<Move> {
        let is_wanted =
            |choice: &Move| self.search_moves.is_empty() || self.search_moves.contains(choice);
        self.position().choices().filter(is_wanted).collect()
    }
}
