//! Which engines play each game, and from which opening.

use crate::referee::records::{Format, Settings, Shard};

/// One game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    /// From 1.
    pub game: u32,
    /// The entrants who play South and North.
    pub seats: [usize; 2],
    /// From 0.
    pub opening: u32,
}

impl Fixture {
    pub(super) fn begins_pair(self) -> bool {
        self.game % 2 == 1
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

    pub(crate) fn games_a_round(&self) -> u32 {
        2 * self.pairings.len() as u32
    }

    /// The shard's games, in order.
    pub(crate) fn fixtures(self) -> impl Iterator<Item = Fixture> {
        (0..self.games).filter_map(move |index| {
            let [a, b] = self.pairings[index as usize / 2 % self.pairings.len()];
            let seats = if index % 2 == 0 { [a, b] } else { [b, a] };
            let opening = index / self.games_a_round();
            self.shard.has_opening(opening).then_some(Fixture { game: index + 1, seats, opening })
        })
    }
}
