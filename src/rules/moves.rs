//! Moves and their notation. A parsed move is only well-formed: a position decides if it is legal.

use std::fmt;
use std::iter::repeat_n;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, u32 as number};
use nom::combinator::{all_consuming, map_opt, value};
use nom::multi::separated_list1;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{KIOTHI_PITS, MAX_PITS, excerpt};

/// A pit of a player's own row, numbered from 1 in sowing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pit(u8);

impl Pit {
    /// The pit with this number, if it is from 1 to 16.
    pub fn new(number: u32) -> Option<Pit> {
        (1..=MAX_PITS as u32).contains(&number).then(|| Pit(number as u8 - 1))
    }

    /// The pit's number, from 1.
    pub fn number(self) -> u32 {
        u32::from(self.0) + 1
    }

    pub(crate) fn from_index(index: usize) -> Pit {
        debug_assert!(index < MAX_PITS);
        Pit(index as u8)
    }

    /// The pit's place in its row, from 0.
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// Kiothi's opening move: one pit is lifted and its seeds are placed freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub(crate) pit: Pit,
    /// Seeds placed in each of the mover's pits, then in each of the opponent's.
    pub(crate) placed: [u8; 2 * KIOTHI_PITS],
}

impl Setup {
    /// Lifts `pit` and puts a seed in each destination: 1 to 10 are the mover's pits, 11 to 20 the
    /// opponent's. `None` if a destination is out of range or is named over 255 times.
    pub fn new(pit: Pit, destinations: impl IntoIterator<Item = u32>) -> Option<Setup> {
        let mut placed = [0u8; 2 * KIOTHI_PITS];
        for destination in destinations {
            let count = placed.get_mut(destination.checked_sub(1)? as usize)?;
            *count = count.checked_add(1)?;
        }
        Some(Setup { pit, placed })
    }

    /// Lifts the `seeds` of `pit` and puts each in a random pit.
    pub(crate) fn random(pit: Pit, seeds: u16, rng: &mut impl Rng) -> Setup {
        let mut placed = [0; 2 * KIOTHI_PITS];
        (0..seeds).for_each(|_| placed[rng.random_range(0..placed.len())] += 1);
        Setup { pit, placed }
    }

    /// The same setup with one random seed put in a random pit.
    pub(crate) fn with_seed_moved(mut self, rng: &mut impl Rng) -> Setup {
        if let Some(from) = self.destinations().choose(rng) {
            self.placed[from as usize - 1] -= 1;
            self.placed[rng.random_range(0..2 * KIOTHI_PITS)] += 1;
        }
        self
    }

    /// The lifted pit.
    pub fn pit(&self) -> Pit {
        self.pit
    }

    /// One destination for each seed, in ascending order.
    pub fn destinations(&self) -> impl Iterator<Item = u32> + use<> {
        (1..).zip(self.placed).flat_map(|(destination, seeds)| repeat_n(destination, seeds.into()))
    }
}

/// One ply: `3`, `swap` or `8:1,1,3,12,15,20`. It serialises as that text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Sows one of the mover's pits.
    Sow(Pit),
    /// The pie rule's exchange of sides.
    Swap,
    /// Kiothi's setup.
    Setup(Setup),
}

impl Move {
    /// The pit that the move lifts, if any.
    pub fn pit(&self) -> Option<Pit> {
        match self {
            Move::Sow(pit) => Some(*pit),
            Move::Swap => None,
            Move::Setup(setup) => Some(setup.pit),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Sow(pit) => pit.fmt(f),
            Move::Swap => f.pad("swap"),
            Move::Setup(setup) => {
                let destinations: Vec<_> = setup.destinations().map(|d| d.to_string()).collect();
                f.pad(&format!("{}:{}", setup.pit, destinations.join(",")))
            }
        }
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'a> Deserialize<'a> for Move {
    fn deserialize<D: Deserializer<'a>>(input: D) -> Result<Move, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Text that is no move in any game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "'{0}' is not a move, expected a pit from 1 to 16, swap, \
     or a setup such as 8:1,1,3,12,15,20 with destinations from 1 to 20"
)]
pub struct ParseMoveError(String);

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        all_consuming(any_move)
            .parse(text)
            .map(|(_, parsed)| parsed)
            .map_err(|_| ParseMoveError(excerpt(text)))
    }
}

fn pit(input: &str) -> IResult<&str, Pit> {
    map_opt(number, Pit::new).parse(input)
}

fn any_move(input: &str) -> IResult<&str, Move> {
    let setup = separated_pair(pit, char(':'), separated_list1(char(','), number));
    alt((
        value(Move::Swap, tag_no_case("swap")),
        map_opt(setup, |(pit, places)| Setup::new(pit, places)).map(Move::Setup),
        pit.map(Move::Sow),
    ))
    .parse(input)
}
