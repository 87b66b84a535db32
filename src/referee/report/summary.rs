//! The figures of a report. Its JSON is this structure, and its text is drawn from it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::ranking::Ranked;
use super::standings::{Anchor, Standings};
use super::totals::{FirstForfeit, LeftOut, Tally};
use crate::records::{Player, Termination};
use crate::referee::stats::{Estimate, Hypothesis, Pentanomial, Sprt};
use crate::rules::Rules;

pub(super) const FORFEITS: [Termination; 4] =
    [Termination::IllegalMove, Termination::Time, Termination::Crash, Termination::Stall];

#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    version: u32,
    pub(super) ranking: Vec<Ranked>,
    pub(super) anchor: Option<Anchor>,
    pub(super) sower_scale: bool,
    pub(super) left_out: Vec<LeftOut>,
    pub(super) games: u64,
    pub(super) rules: Vec<Rules>,
    pub(super) results: Results,
    pub(super) terminations: BTreeMap<Termination, u64>,
    /// The rules that ended the `normal` games.
    pub(super) end_reasons: BTreeMap<String, u64>,
    /// Of the `normal` games.
    pub(super) moves: Option<Lengths>,
    /// In the order in which they were entered.
    pub(super) players: Vec<PlayerSummary>,
    pub(super) pairings: Vec<Pairing>,
    pub(super) sprt: Option<SprtSummary>,
    #[serde(skip)]
    pub(super) first_forfeits: Vec<String>,
    pub(super) notes: Vec<String>,
}

/// How many moves games had after their openings.
#[derive(Debug, Serialize)]
pub(super) struct Lengths {
    pub min: usize,
    pub median: usize,
    pub mean: f64,
    pub max: usize,
}

#[derive(Debug, Serialize)]
pub(super) struct Results {
    pub p1win: u64,
    pub draw: u64,
    pub p2win: u64,
}

/// One player's results against an opponent or the field. A mean of nothing is `None`.
#[derive(Debug, Serialize)]
pub(super) struct Performance {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub points: f64,
    /// The share of the points, from 0 to 1.
    pub score: Option<f64>,
    /// Seeds a game, over the games that were played to the end.
    pub mean_margin: Option<f64>,
    pub pentanomial: Pentanomial,
    /// `None` until a pair is complete.
    pub estimate: Option<Estimate>,
}

#[derive(Debug, Serialize)]
pub(super) struct PlayerSummary {
    #[serde(flatten)]
    pub player: Player,
    #[serde(flatten)]
    pub performance: Performance,
    pub forfeits: BTreeMap<Termination, u64>,
    pub first_forfeits: BTreeMap<Termination, FirstForfeit>,
    pub worst_over_ms: Option<f64>,
    pub mean_move_ms: Option<f64>,
}

#[derive(Debug, Serialize)]
pub(super) struct Pairing {
    pub player: String,
    pub opponent: String,
    /// Their places in the order of entry.
    #[serde(skip)]
    pub players: [usize; 2],
    #[serde(flatten)]
    pub performance: Performance,
}

#[derive(Debug, Serialize)]
pub(super) struct SprtSummary {
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: f64,
    pub bounds: [f64; 2],
    pub accepted: Option<Hypothesis>,
    pub accepted_after_pairs: Option<u64>,
}

fn mean(total: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| total / count as f64)
}

impl Lengths {
    fn of(games_by_length: &BTreeMap<usize, u64>) -> Option<Lengths> {
        let (games, mut so_far) = (games_by_length.values().sum(), 0);
        let moves = games_by_length.iter().map(|(&length, &games)| length as f64 * games as f64);
        let median = games_by_length.iter().find(|&(_, count)| {
            so_far += count;
            2 * so_far >= games
        });
        Some(Lengths {
            min: *games_by_length.first_key_value()?.0,
            median: *median?.0,
            mean: mean(moves.sum(), games)?,
            max: *games_by_length.last_key_value()?.0,
        })
    }
}

impl Summary {
    pub(super) fn ranked_players(&self) -> impl Iterator<Item = (&Ranked, &PlayerSummary)> {
        self.ranking.iter().map(|ranked| (ranked, &self.players[ranked.player]))
    }

    /// A player's points against another, and their games, if they met.
    pub(super) fn points_against(&self, player: usize, opponent: usize) -> Option<(f64, u64)> {
        let players = [player.min(opponent), player.max(opponent)];
        let found = self.pairings.binary_search_by_key(&players, |pairing| pairing.players).ok()?;
        let Performance { points, games, .. } = self.pairings[found].performance;
        Some((if player < opponent { points } else { games as f64 - points }, games))
    }
}

impl Performance {
    pub(super) fn of<'a>(tallies: impl IntoIterator<Item = &'a Tally>) -> Performance {
        let mut sum = Tally::default();
        for tally in tallies {
            sum.games.iter_mut().zip(tally.games).for_each(|(sum, games)| *sum += games);
            sum.pairs.0.iter_mut().zip(tally.pairs.0).for_each(|(sum, pairs)| *sum += pairs);
            sum.played_out += tally.played_out;
            sum.margin += tally.margin;
        }
        let [losses, draws, wins] = sum.games;
        let (games, points) = (wins + draws + losses, wins as f64 + draws as f64 / 2.0);
        Performance {
            games,
            wins,
            draws,
            losses,
            points,
            score: mean(points, games),
            mean_margin: mean(sum.margin as f64, sum.played_out),
            pentanomial: sum.pairs,
            estimate: sum.pairs.estimate(),
        }
    }
}

impl Standings {
    pub(crate) fn summary(&self) -> Summary {
        let name = |index: usize| self.players[index].player.name.clone();
        let pairings =
            self.tallies.iter().filter(|([a, b], _)| a < b).map(|(&[a, b], tally)| Pairing {
                player: name(a),
                opponent: name(b),
                players: [a, b],
                performance: Performance::of([tally]),
            });
        let players = self.players.iter().enumerate().map(|(index, stats)| PlayerSummary {
            player: stats.player.clone(),
            performance: Performance::of(self.tallies_of(index)),
            forfeits: stats.forfeits.clone(),
            first_forfeits: stats.first_forfeits.clone(),
            worst_over_ms: stats.worst_over_ms,
            mean_move_ms: mean(stats.total_ms, stats.timed_moves),
        });
        let mut terminations = BTreeMap::from(FORFEITS.map(|kind| (kind, 0)));
        terminations.insert(Termination::Normal, 0);
        terminations.extend(&self.terminations);
        let [p2win, draw, p1win] = self.south;
        let ranking = self.ranking();
        let left_out = self.left_out.iter().filter(|entry| !self.has_played(&entry.name));
        Summary {
            version: 1,
            notes: self.notes(&ranking),
            ranking,
            anchor: self.anchor.clone(),
            sower_scale: self.is_on_scale,
            left_out: left_out.cloned().collect(),
            end_reasons: self.end_reasons.clone(),
            moves: Lengths::of(&self.lengths),
            games: self.games(),
            rules: self.rules.clone(),
            results: Results { p1win, draw, p2win },
            terminations,
            players: players.collect(),
            pairings: pairings.collect(),
            sprt: self.test().map(|(test, pairs)| SprtSummary {
                test,
                llr: test.llr(&pairs),
                bounds: test.bounds(),
                accepted: self.sprt_verdict(),
                accepted_after_pairs: self.verdict.map(|(_, pairs)| pairs),
            }),
            first_forfeits: self.first_forfeits.clone(),
        }
    }
}
