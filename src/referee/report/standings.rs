//! Running totals over records, in memory that does not grow with the games.

use std::collections::{BTreeMap, HashMap};

use crate::referee::records::{Player, Record, Settings, Shard, Termination};
use crate::referee::stats::{Hypothesis, Pentanomial, Sprt};
use crate::rules::{Outcome, Rules, Side};

/// How many forfeits are kept to be shown one by one.
const LISTED_FORFEITS: usize = 10;

/// One player's results against another, or against all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    pub pairs: Pentanomial,
    /// The games that were played to the end, and the seeds that they were won by.
    pub played_out: u64,
    pub margin: i64,
}

/// What is known of one player, apart from results.
#[derive(Debug, Default)]
pub(super) struct PlayerStats {
    pub player: Player,
    /// The name has been used with other options or limits too.
    pub varies: bool,
    pub forfeits: BTreeMap<Termination, u64>,
    pub worst_over_ms: Option<f64>,
    pub timed_moves: u64,
    pub total_ms: f64,
}

/// The games seen of one match, all shards together.
#[derive(Default)]
pub(super) struct MatchGames {
    pub planned: u32,
    pub count: u32,
    /// A bit a game.
    blocks: HashMap<u32, u64>,
    /// The games whose partner has not come yet: South, North and South's half-points.
    unpaired: HashMap<u32, ([usize; 2], usize)>,
}

impl MatchGames {
    fn has(&self, game: u32) -> bool {
        self.blocks.get(&(game / 64)).is_some_and(|block| block >> (game % 64) & 1 == 1)
    }

    fn insert(&mut self, game: u32) -> bool {
        let new = !self.has(game);
        *self.blocks.entry(game / 64).or_default() |= 1 << (game % 64);
        self.count += u32::from(new);
        new
    }
}

#[derive(Default)]
pub(crate) struct Standings {
    pub(super) rules: Vec<Rules>,
    pub(super) players: Vec<PlayerStats>,
    by_name: HashMap<String, usize>,
    /// By player and opponent, both ways round.
    pub(super) tallies: BTreeMap<[usize; 2], Tally>,
    /// South's losses, draws and wins.
    pub(super) south: [u64; 3],
    pub(super) terminations: BTreeMap<Termination, u64>,
    pub(super) first_forfeits: Vec<String>,
    pub(super) matches: HashMap<String, MatchGames>,
    pub(super) repeated: u64,
    pub(super) sprt: Option<Sprt>,
    /// The test's decision, and the number of pairs at which it fell.
    pub(super) verdict: Option<(Hypothesis, u64)>,
}

fn match_key(rules: Rules, settings: &Settings) -> String {
    format!("{rules:?} {:?}", Settings { shard: Shard::WHOLE, ..settings.clone() })
}

impl Standings {
    /// With no `sprt`, the test is that of the first record that has one.
    pub(crate) fn new(sprt: Option<Sprt>) -> Standings {
        Standings { sprt, ..Standings::default() }
    }

    /// The games that have a result.
    pub(crate) fn games(&self) -> u64 {
        self.south.iter().sum()
    }

    /// The first decision stands, as a sequential test requires.
    pub(crate) fn sprt_verdict(&self) -> Option<Hypothesis> {
        self.verdict.map(|(hypothesis, _)| hypothesis)
    }

    /// Tells, by a game's number, whether this game of the match has been added.
    pub(crate) fn games_of(&self, rules: Rules, settings: &Settings) -> impl Fn(u32) -> bool {
        let seen = self.matches.get(&match_key(rules, settings));
        move |game| seen.is_some_and(|seen| seen.has(game))
    }

    /// Counts a game, unless the same game of the same match has been counted. Returns whether
    /// it was new.
    pub(crate) fn add(&mut self, record: &Record) -> bool {
        let key = record.settings.as_ref().map(|settings| match_key(record.rules, settings));
        if let (Some(key), Some(settings)) = (&key, &record.settings) {
            let seen = self.matches.entry(key.clone()).or_default();
            seen.planned = settings.games;
            if !seen.insert(record.game) {
                self.repeated += 1;
                return false;
            }
            self.sprt = self.sprt.or(settings.sprt);
            settings.engines.iter().for_each(|name| _ = self.index_of(name));
        }
        *self.terminations.entry(record.termination).or_default() += 1;
        if let Some(outcome) = record.result {
            self.add_result(record, outcome, &key.unwrap_or_default());
        }
        true
    }

    fn add_result(&mut self, record: &Record, outcome: Outcome, key: &str) {
        if !self.rules.contains(&record.rules) {
            self.rules.push(record.rules);
        }
        let seats = self.seat(record);
        let half_points = match outcome {
            Outcome::NorthWins => 0,
            Outcome::Draw => 1,
            Outcome::SouthWins => 2,
        };
        self.south[half_points] += 1;
        let pair = self.complete_pair(key, record.game, seats, half_points);
        let margin = i64::from(record.stores[0]) - i64::from(record.stores[1]);
        let south = (seats, half_points, pair, margin);
        let north = ([seats[1], seats[0]], 2 - half_points, pair.map(|pair| 4 - pair), -margin);
        for (players, half_points, pair, margin) in [south, north] {
            let tally = self.tallies.entry(players).or_default();
            tally.games[half_points] += 1;
            if let Some(pair) = pair {
                tally.pairs.0[pair] += 1;
            }
            if record.termination == Termination::Normal {
                tally.played_out += 1;
                tally.margin += margin;
            }
        }
        if record.termination != Termination::Normal {
            self.add_forfeit(record, seats[half_points / 2]);
        }
        for ((position, _), time) in record.turns().zip(&record.times_ms) {
            let stats = &mut self.players[seats[position.mover().index()]];
            stats.timed_moves += 1;
            stats.total_ms += time;
        }
        if let (None, Some(_), Some((sprt, pairs))) = (self.verdict, pair, self.test()) {
            self.verdict = sprt.decide(&pairs).map(|decision| (decision, pairs.pairs()));
        }
    }

    /// The test with the first player's pairs. It is only for two players.
    pub(super) fn test(&self) -> Option<(Sprt, Pentanomial)> {
        let pairs = self.tallies.get(&[0, 1]).map(|tally| tally.pairs).unwrap_or_default();
        self.sprt.filter(|_| self.players.len() <= 2).map(|sprt| (sprt, pairs))
    }

    /// South's half-points over both games, if this is the second of a pair to arrive.
    fn complete_pair(
        &mut self,
        key: &str,
        game: u32,
        seats: [usize; 2],
        half_points: usize,
    ) -> Option<usize> {
        let unpaired = &mut self.matches.get_mut(key)?.unpaired;
        match unpaired.remove(&game.div_ceil(2)) {
            Some(([north, south], other)) => {
                ([south, north] == seats).then_some(half_points + 2 - other)
            }
            None => {
                unpaired.insert(game.div_ceil(2), (seats, half_points));
                None
            }
        }
    }

    fn add_forfeit(&mut self, record: &Record, loser: usize) {
        let stats = &mut self.players[loser];
        *stats.forfeits.entry(record.termination).or_default() += 1;
        let over_ms = record.fault.as_ref().and_then(|fault| fault.over_ms);
        stats.worst_over_ms = over_ms.into_iter().chain(stats.worst_over_ms).reduce(f64::max);
        if self.first_forfeits.len() < LISTED_FORFEITS {
            self.first_forfeits.push(record.headline());
        }
    }

    /// The players of South and North. A name on both sides is two players.
    fn seat(&mut self, record: &Record) -> [usize; 2] {
        Side::BOTH.map(|side| {
            let player = &record.players[side.index()];
            let index = if record.players[0].name == record.players[1].name {
                self.index_of(&format!("{} ({side})", player.name))
            } else {
                self.index_of(&player.name)
            };
            let known = &mut self.players[index];
            if known.player.limits.is_empty() {
                known.player = Player { name: known.player.name.clone(), ..player.clone() };
            }
            known.varies |=
                known.player.options != player.options || known.player.limits != player.limits;
            index
        })
    }

    fn index_of(&mut self, name: &str) -> usize {
        *self.by_name.entry(name.to_owned()).or_insert_with(|| {
            let player = Player { name: name.to_owned(), ..Player::default() };
            self.players.push(PlayerStats { player, ..PlayerStats::default() });
            self.players.len() - 1
        })
    }
}
