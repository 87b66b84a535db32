//! Which engines play each game, and from which opening.

use std::collections::{HashMap, HashSet};

use crate::records::{Format, Settings, Shard};

/// One game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    /// From 1.
    pub game: u32,
    /// The entrants who play South and North.
    pub seats: [usize; 2],
    /// From 0. It is also the round.
    pub opening: u32,
}

/// The two games of a pairing from one opening.
#[derive(Clone, Copy)]
struct GamePair {
    /// From 1. Pair k is games 2k - 1 and 2k.
    number: u32,
    /// In the first game.
    seats: [usize; 2],
    played: [bool; 2],
}

/// The games of earlier runs. They are known by players and opening, and not by number, since
/// the field may have changed.
#[derive(Default)]
pub(crate) struct PlayedGames {
    pairs: HashMap<([usize; 2], u32), GamePair>,
    numbers: HashSet<u32>,
}

impl PlayedGames {
    /// A seat is `None` if its player is no longer in the field.
    pub(super) fn insert(&mut self, game: u32, seats: [Option<usize>; 2], settings: &Settings) {
        let (number, leg) = (game.div_ceil(2), usize::from(game.is_multiple_of(2)));
        self.numbers.insert(number);
        let [Some(south), Some(north)] = seats else { return };
        let pairings = Schedule::pairings_among(settings.engines.len(), settings.format).max(1);
        let opening = settings.round.map_or((number - 1) / pairings, |round| round.wrapping_sub(1));
        let seats = [[south, north], [north, south]][leg];
        let pair = GamePair { number, seats, played: [false; 2] };
        let pair =
            self.pairs.entry(([south.min(north), south.max(north)], opening)).or_insert(pair);
        pair.played[usize::from(pair.seats[0] != south)] = true;
    }
}

/// A match is a run of rounds. In a round each pairing plays one opening from both sides.
pub(crate) struct Schedule {
    pairings: Vec<[usize; 2]>,
    games: u32,
    shard: Shard,
}

impl Schedule {
    pub(crate) fn new(settings: &Settings) -> Schedule {
        let entrants = settings.engines.len();
        let hosts = if settings.format == Format::Gauntlet { 1 } else { entrants };
        let pairings = (0..hosts).flat_map(|a| (a + 1..entrants).map(move |b| [a, b])).collect();
        Schedule { pairings, games: settings.games, shard: settings.shard }
    }

    pub(crate) fn pairings_among(entrants: usize, format: Format) -> u32 {
        let others = entrants.saturating_sub(1);
        let count = if format == Format::Gauntlet { others } else { entrants * others / 2 };
        count.try_into().unwrap_or(u32::MAX)
    }

    /// The shard's games that are still to be played, in order. A new pair takes the lowest number
    /// that is free, so a match that is resumed numbers its games as one that was never stopped.
    pub(crate) fn fixtures(&self, played: &PlayedGames) -> impl Iterator<Item = Fixture> {
        let mut free = (1..).filter(|number| !played.numbers.contains(number));
        let rounds = (0..).flat_map(|opening| self.pairings.iter().map(move |&s| (s, opening)));
        let legs = rounds.flat_map(move |(seats, opening)| {
            let known = played.pairs.get(&(seats, opening)).copied();
            let new = || GamePair { number: free.next().unwrap_or(0), seats, played: [false; 2] };
            let GamePair { number, seats: [a, b], played } = known.unwrap_or_else(new);
            [(0, [a, b]), (1, [b, a])].map(|(leg, seats)| {
                let game = (2 * (number - 1) + 1).saturating_add(leg as u32);
                let is_due = !played[leg] && self.shard.has_opening(opening);
                is_due.then_some(Fixture { game, seats, opening })
            })
        });
        legs.take(self.games as usize).flatten()
    }
}
