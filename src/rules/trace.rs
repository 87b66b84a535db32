//! What a move does, step by step, so that a front end needs no rules.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{IllegalMove, Move, Outcome, Pit, Position, Side};

/// Somewhere that seeds lie: `s3`, `n10`, or a store, `S` or `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A pit in a side's row.
    Pit(Side, Pit),
    /// A side's store.
    Store(Side),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Pit(side, pit) => write!(f, "{}{pit}", side.letter()),
            Place::Store(side) => write!(f, "{}", side.letter().to_ascii_uppercase()),
        }
    }
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EndReason {
    /// A row ran out of seeds.
    EmptyRow,
    /// The game went too long without a capture.
    NoCaptureLimit,
    /// A store holds more than half the seeds, in Oware or Togyzkumalak.
    Majority,
    /// An Oware position has come round again.
    Repetition,
}

/// One event of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "op", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Step {
    /// A pit is emptied into the hand, and is no longer nki.
    Lift {
        /// The pit.
        from: Place,
        /// What it held.
        seeds: u32,
    },
    /// Seeds leave the hand.
    Sow {
        /// Where each one falls, in order.
        into: Vec<Place>,
    },
    /// A pit is captured.
    Capture {
        /// The pit.
        from: Place,
        /// What it held.
        seeds: u32,
        /// The mover's store.
        into: Place,
    },
    /// A pit goes to a store at the end of the game.
    Sweep {
        /// The pit.
        from: Place,
        /// What it held.
        seeds: u32,
        /// The store that the rules give it to.
        into: Place,
    },
    /// Pits become nki.
    Nki {
        /// The pits.
        pits: Vec<Place>,
    },
    /// The pit that was just captured becomes the mover's tuzdyk.
    Tuzdyk {
        /// The pit.
        pit: Place,
    },
    /// The seeds that fell in a tuzdyk go to its owner.
    Collect {
        /// The tuzdyk.
        from: Place,
        /// What fell in it.
        seeds: u32,
        /// Its owner's store.
        into: Place,
    },
    /// The mover moves again.
    Again,
    /// The rows and the stores change places.
    Swap,
    /// The game is over.
    End {
        /// What ended it.
        reason: EndReason,
        /// Who won.
        result: Outcome,
    },
}

/// A move, its steps and the position that it leads to. It serialises as the protocol's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// What it does, in order.
    pub steps: Vec<Step>,
    /// The position afterwards.
    #[serde(rename = "fen", serialize_with = "as_text")]
    pub after: Position,
}

impl Position {
    /// Tells what a move would do, without playing it.
    pub fn trace(&self, played: Move) -> Result<Trace, IllegalMove> {
        self.check(played)?;
        let (mut after, mut steps) = (*self, Vec::new());
        after.apply(played, [].iter(), &mut steps);
        Ok(Trace { played, steps, after })
    }
}

pub(crate) fn as_text<S: Serializer>(
    value: &impl fmt::Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// Watches a move being made. `()` watches nothing, at no cost.
pub(super) trait Observer {
    fn step(&mut self, _step: impl FnOnce() -> Step) {}
    fn seed_fell(&mut self, _place: Place) {}
}

impl Observer for () {}

impl Observer for Vec<Step> {
    fn step(&mut self, step: impl FnOnce() -> Step) {
        self.push(step());
    }

    fn seed_fell(&mut self, place: Place) {
        match self.last_mut() {
            Some(Step::Sow { into }) => into.push(place),
            _ => self.push(Step::Sow { into: vec![place] }),
        }
    }
}
