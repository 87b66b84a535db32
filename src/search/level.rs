//! The strengths of play.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::{excerpt, one_of};

/// The scale of `UCI_Elo`, from foolish to wise.
pub(crate) const ELO: RangeInclusive<u32> = Level::Foolish.elo()..=Level::Wise.elo();

/// How well the engine plays. It displays as its name, and parses from that or from 1 to 6.
///
/// ```
/// use sower::protocol::Level;
///
/// assert_eq!("Novice".parse(), Ok(Level::Novice));
/// assert!(Level::Novice < Level::Wise);
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Looks one move ahead, and misjudges it wildly.
    Foolish,
    /// Looks two moves ahead.
    Novice,
    /// Looks four moves ahead, counting only the stores.
    Capable,
    /// Looks four moves ahead with the network.
    Clever,
    /// Full strength.
    #[default]
    Wise,
    /// Plays a proven move wherever it can have one, and otherwise as wise. Of equal moves it
    /// takes that which leaves the most ways to go wrong.
    Perfect,
}

impl Level {
    pub(crate) const ALL: [Level; 6] = {
        use Level::*;
        [Foolish, Novice, Capable, Clever, Wise, Perfect]
    };
    pub(crate) const NAMES: [&str; 6] =
        ["foolish", "novice", "capable", "clever", "wise", "perfect"];

    /// Its place on the scale of `UCI_Elo`, which ends at full strength.
    pub(crate) const fn elo(self) -> u32 {
        [600, 1100, 1500, 1950, 2200, 2200][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Level::NAMES[*self as usize])
    }
}

/// Text that names no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Level cannot be '{0}', expected {names}", names = one_of(&Level::NAMES))]
pub struct ParseLevelError(String);

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Level, ParseLevelError> {
        let is_named = |&level: &Level| {
            Level::NAMES[level as usize].eq_ignore_ascii_case(text)
                || text.parse() == Ok(level as usize + 1)
        };
        Level::ALL.into_iter().find(is_named).ok_or_else(|| ParseLevelError(excerpt(text)))
    }
}
