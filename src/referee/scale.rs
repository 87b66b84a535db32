//! Ratings on Sower's own scale, that of `UCI_Elo`, from games against Sower at points of it.
//!
//! ```
//! // Two pairs of games against Sower at 1500: one was won twice, and one was shared.
//! let rating = sower::scale::rate([(1500, 4), (1500, 2)]).unwrap();
//! assert_eq!(rating.elo.round(), 1691.0);
//! ```

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::openings::{RandomOpenings, Source};
pub use super::stats::Rating;
use super::stats::{Encounter, Pentanomial, ratings_on_scale};
use crate::protocol::ELO;
use crate::rules::{Game, Rules};

/// The ratings that Sower can play at.
pub const RANGE: RangeInclusive<u32> = ELO;
/// The nodes a move with which the scale was measured. Only its top rating needs them all.
pub const NODES: u64 = 50_000;

/// The openings of `sower match --seed`, with which the scale was measured. When they run out they repeat.
pub fn openings(rules: Rules, seed: u64) -> impl Iterator<Item = Game> + Send {
    let mut source = RandomOpenings::new(rules, seed, None);
    std::iter::from_fn(move || {
        source.next_opening().or_else(|| {
            source.rewind();
            source.next_opening()
        })
    })
}

/// A player's rating, or `None` with no games. Each opening was played from both sides, and is given
/// as the opponent's rating and the player's half points, from 0 to 4.
pub fn rate(pairs: impl IntoIterator<Item = (u32, u8)>) -> Option<Rating> {
    let mut by_opponent = BTreeMap::<u32, Pentanomial>::new();
    for (elo, half_points) in pairs {
        by_opponent.entry(elo).or_default().0[usize::from(half_points.min(4))] += 1;
    }
    let known = by_opponent.keys().map(|&elo| Some(elo.into()));
    let met =
        |(opponent, &pairs)| Encounter { players: [0, opponent], pairs, ..Encounter::default() };
    let encounters: Vec<_> = (1..).zip(by_opponent.values()).map(met).collect();
    ratings_on_scale(&[None].into_iter().chain(known).collect::<Vec<_>>(), &encounters)[0]
}

/// What Sower is called in a record, when it plays at this rating.
pub(crate) fn reference_name(elo: u32) -> String {
    format!("Sower ({elo} Elo)")
}

/// The rating of a player whose name is a [`reference_name`].
pub(crate) fn reference_elo(name: &str) -> Option<u32> {
    let elo = name.strip_prefix("Sower (")?.strip_suffix(" Elo)")?.parse().ok()?;
    RANGE.contains(&elo).then_some(elo)
}
