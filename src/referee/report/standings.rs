//! Running totals over records, in memory that grows with the pairings and not with the games.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::matches::{MatchGame, Matches};
use super::totals::{LeftOut, PlayerStats, Tally};
use crate::records::{Format, Player, Record, Termination, Tournament};
use crate::referee::names::{normal_form, normalise};
use crate::referee::stats::{Hypothesis, Pentanomial, Sprt};
use crate::rules::{Outcome, Rules, Side};

/// How many forfeits are kept to be shown one by one.
const LISTED_FORFEITS: usize = 10;

/// A player whose rating is given, so that the others are measured from it.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Anchor {
    pub name: String,
    pub elo: f64,
}

#[derive(Default)]
pub(crate) struct Standings {
    pub(super) rules: Vec<Rules>,
    pub(super) players: Vec<PlayerStats>,
    pub(super) by_name: HashMap<String, usize>,
    pub(super) left_out: Vec<LeftOut>,
    /// Those of them that the latest run in this file left out.
    pub last_left_out: Vec<String>,
    /// By player and opponent, both ways round.
    pub(super) tallies: BTreeMap<[usize; 2], Tally>,
    /// South's losses, draws and wins.
    pub(super) south: [u64; 3],
    pub(super) terminations: BTreeMap<Termination, u64>,
    pub(super) end_reasons: BTreeMap<String, u64>,
    /// How many of the games that were played to the end had each number of moves.
    pub(super) lengths: BTreeMap<usize, u64>,
    pub(super) first_forfeits: Vec<String>,
    pub(super) matches: Matches,
    /// The most games that a tournament among these was to have.
    pub(super) planned: u64,
    pub(super) has_gauntlet: bool,
    /// Records that were given twice.
    pub(super) repeated: u64,
    /// Games that were played again move for move, as far as that was noticed.
    pub(super) replayed: u64,
    pub(super) anchor: Option<Anchor>,
    /// Whether the ratings are on Sower's own scale.
    pub(super) is_on_scale: bool,
    pub(super) sprt: Option<Sprt>,
    /// The test's decision, and the number of pairs at which it fell.
    pub(super) verdict: Option<(Hypothesis, u64)>,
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

    pub(crate) fn has_sprt(&self) -> bool {
        self.test().is_some()
    }

    /// The first decision stands, as a sequential test requires.
    pub(crate) fn sprt_verdict(&self) -> Option<Hypothesis> {
        self.verdict.map(|(hypothesis, _)| hypothesis)
    }

    /// Another file may hold another tournament, whose roster does not replace this one's.
    pub(crate) fn begin_file(&mut self) {
        self.last_left_out.clear();
    }

    pub(super) fn tallies_of(&self, player: usize) -> impl Iterator<Item = &Tally> {
        self.tallies.range([player, 0]..[player + 1, 0]).map(|(_, tally)| tally)
    }

    pub(super) fn has_played(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|&player| self.tallies_of(player).next().is_some())
    }

    /// The other names under which this command has played, with the same options and limits.
    pub(crate) fn other_names_of(&self, player: &Player) -> impl Iterator<Item = &str> {
        let is_alias = move |other: &&Player| {
            other.name != player.name && !other.command.is_empty() && other.has_setup_of(player)
        };
        let players = self.players.iter().map(|stats| &stats.player);
        players.filter(is_alias).map(|other| other.name.as_str())
    }

    /// Adds a run's entries. Which of them are left out replaces what earlier runs said.
    pub(crate) fn enrol(&mut self, tournament: &Tournament) {
        self.planned = self.planned.max(tournament.games.into());
        let superseded = std::mem::take(&mut self.last_left_out);
        self.left_out.retain(|earlier| !superseded.contains(&earlier.name));
        for entry in &tournament.entries {
            let name = normal_form(&entry.name);
            self.left_out.retain(|earlier| earlier.name != name);
            if let Some(reason) = entry.left_out.clone() {
                self.last_left_out.push(name.clone());
                self.left_out.push(LeftOut { name, reason });
            } else {
                self.index_of(&name);
            }
        }
    }

    /// Counts a game, unless the same game of the same match has been counted. Returns whether
    /// it was new. Its names are left in the normal form that the report shows.
    pub(crate) fn add(&mut self, record: &mut Record) -> bool {
        normalise(record);
        let id = record.settings.as_ref().map(|settings| MatchGame::of(record, settings));
        if let (Some(id), Some(settings)) = (id, &record.settings) {
            let is_known = self.matches.knows_match_of(id);
            if !self.matches.insert(id, settings.games) {
                self.repeated += 1;
                return false;
            }
            settings.tournament.iter().for_each(|tournament| self.enrol(tournament));
            if !is_known {
                self.sprt = self.sprt.or(settings.sprt);
                self.has_gauntlet |= settings.format == Format::Gauntlet;
                settings.engines.iter().for_each(|name| _ = self.index_of(name));
            }
        }
        *self.terminations.entry(record.termination).or_default() += 1;
        if let Some(outcome) = record.result {
            self.add_result(record, outcome, id);
        }
        true
    }

    fn add_result(&mut self, record: &Record, outcome: Outcome, id: Option<MatchGame>) {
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
        let pair = id.and_then(|id| self.matches.complete_pair(id, seats, half_points));
        let margin = i64::from(record.stores[0]) - i64::from(record.stores[1]);
        let south = (seats, half_points, pair, margin);
        let turned = pair.map(|pair| pair.map(|half_points| 2 - half_points));
        let north = ([seats[1], seats[0]], 2 - half_points, turned, -margin);
        for (players, half_points, pair, margin) in [south, north] {
            let tally = self.tallies.entry(players).or_default();
            tally.games[half_points] += 1;
            match pair {
                Some([this, partner]) => {
                    tally.pairs.0[this + partner] += 1;
                    tally.singles[partner] -= 1;
                }
                None => tally.singles[half_points] += 1,
            }
            if record.termination == Termination::Normal {
                tally.played_out += 1;
                tally.margin += margin;
            }
        }
        match record.termination {
            Termination::Normal => self.add_played_out(record, seats),
            Termination::Resignation | Termination::Agreement => {}
            _ => {
                self.players[seats[half_points / 2]].add_forfeit(record);
                if self.first_forfeits.len() < LISTED_FORFEITS {
                    self.first_forfeits.push(record.headline());
                }
            }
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

    fn add_played_out(&mut self, record: &Record, seats: [usize; 2]) {
        *self.lengths.entry(record.moves.len()).or_default() += 1;
        if record.end_reason.is_some() {
            *self.end_reasons.entry(record.ending()).or_default() += 1;
        }
        self.replayed += u64::from(self.tallies.entry(seats).or_default().has_seen(record));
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
