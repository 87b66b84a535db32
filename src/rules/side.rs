//! The two players, and who won.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Player 1, who moves first.
    South,
    /// Player 2.
    North,
}

impl Side {
    /// Both sides, in playing order.
    pub const BOTH: [Side; 2] = [Side::South, Side::North];

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// The side's letter in a FEN and in the names of its pits.
    pub(crate) fn letter(self) -> char {
        match self {
            Side::South => 's',
            Side::North => 'n',
        }
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::South => Side::North,
            Side::North => Side::South,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::South => "South",
            Side::North => "North",
        })
    }
}

/// The result of a finished game, written `p1win`, `p2win` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// South has the larger store.
    #[serde(rename = "p1win")]
    SouthWins,
    /// North has the larger store.
    #[serde(rename = "p2win")]
    NorthWins,
    /// The stores are equal.
    #[serde(rename = "draw")]
    Draw,
}

impl Outcome {
    /// The outcome in which `side` wins.
    pub fn win_for(side: Side) -> Outcome {
        match side {
            Side::South => Outcome::SouthWins,
            Side::North => Outcome::NorthWins,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
