//! Which games of each match have been seen: for repeats, for pairs, and for what is missing.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::records::{Record, Settings};

pub(super) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A game's match, whatever the shard, and its number in that match.
#[derive(Clone, Copy)]
pub(super) struct MatchGame {
    key: u64,
    number: u64,
}

impl MatchGame {
    pub(super) fn of(record: &Record, settings: &Settings) -> MatchGame {
        let sprt = settings.sprt.map(|t| [t.elo0, t.elo1, t.alpha, t.beta].map(f64::to_bits));
        let Settings { openings, seed, grace_ms, stall_ms, .. } = settings;
        let conditions = (record.rules, openings, seed, grace_ms, stall_ms, sprt);
        let Some(round) = settings.round else {
            let Settings { games, engines, setup, format, .. } = settings;
            let key = hash_of((conditions, games, engines, setup, format));
            return MatchGame { key, number: u64::from(record.game) + 1 };
        };
        // The rounds and the order of the entries may change from run to run.
        let [south, north] = &record.players;
        let in_order = south.name < north.name;
        let players = if in_order { [south, north] } else { [north, south] };
        MatchGame {
            key: hash_of((conditions, players)),
            number: 2 * u64::from(round) + u64::from(in_order),
        }
    }
}

#[derive(Default)]
pub(super) struct Matches {
    /// For each match, the games planned and those seen.
    counts: HashMap<u64, [u32; 2]>,
    /// A bit set of the games seen, by match and block of 64 game numbers.
    seen: HashMap<(u64, u64), u64>,
    /// The games whose partner has not come yet: South, North and South's half-points.
    unpaired: HashMap<(u64, u64), ([usize; 2], usize)>,
}

impl Matches {
    pub(super) fn knows_match_of(&self, game: MatchGame) -> bool {
        self.counts.contains_key(&game.key)
    }

    /// Returns whether the game is new.
    pub(super) fn insert(&mut self, game: MatchGame, planned: u32) -> bool {
        let (block, bit) =
            (self.seen.entry((game.key, game.number / 64)).or_default(), game.number % 64);
        let is_new = *block >> bit & 1 == 0;
        *block |= 1 << bit;
        let counts = self.counts.entry(game.key).or_default();
        *counts = [counts[0].max(planned), counts[1] + u32::from(is_new)];
        is_new
    }

    pub(super) fn missing(&self) -> u64 {
        self.counts.values().map(|[planned, seen]| u64::from(planned.saturating_sub(*seen))).sum()
    }

    /// South's half-points in this game and in its partner, if that came first.
    pub(super) fn complete_pair(
        &mut self,
        game: MatchGame,
        seats: [usize; 2],
        half_points: usize,
    ) -> Option<[usize; 2]> {
        let pair = (game.key, game.number / 2);
        let Some(([north, south], other)) = self.unpaired.remove(&pair) else {
            self.unpaired.insert(pair, (seats, half_points));
            return None;
        };
        ([south, north] == seats).then_some([half_points, 2 - other])
    }
}
