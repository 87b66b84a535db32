//! The figures of a report. Its JSON is this structure, and its text is drawn from it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::standings::{PlayerStats, Standings, Tally};
use crate::referee::records::{Player, Termination};
use crate::referee::stats::{Estimate, Hypothesis, Pentanomial, Sprt};
use crate::rules::Rules;

const ENDINGS: [Termination; 5] = [
    Termination::Normal,
    Termination::IllegalMove,
    Termination::Time,
    Termination::Crash,
    Termination::Stall,
];

#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    version: u32,
    pub(super) games: u64,
    pub(super) rules: Vec<Rules>,
    pub(super) results: Results,
    pub(super) terminations: BTreeMap<Termination, u64>,
    /// In the order in which they were entered.
    pub(super) players: Vec<PlayerSummary>,
    pub(super) pairings: Vec<Pairing>,
    pub(super) sprt: Option<SprtSummary>,
    #[serde(skip)]
    pub(super) first_forfeits: Vec<String>,
    pub(super) notes: Vec<String>,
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
    pub worst_over_ms: Option<f64>,
    pub mean_move_ms: Option<f64>,
}

#[derive(Debug, Serialize)]
pub(super) struct Pairing {
    pub player: String,
    pub opponent: String,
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

impl Performance {
    fn of<'a>(tallies: impl IntoIterator<Item = &'a Tally>) -> Performance {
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
        let pairings = self.tallies.iter().filter(|([a, b], _)| a < b).map(|(&[a, b], tally)| {
            Pairing { player: name(a), opponent: name(b), performance: Performance::of([tally]) }
        });
        let mut terminations = BTreeMap::from(ENDINGS.map(|ending| (ending, 0)));
        terminations.extend(&self.terminations);
        let [p2win, draw, p1win] = self.south;
        Summary {
            version: 1,
            games: self.games(),
            rules: self.rules.clone(),
            results: Results { p1win, draw, p2win },
            terminations,
            players: self.players.iter().enumerate().map(|(i, c)| self.player(i, c)).collect(),
            pairings: pairings.collect(),
            sprt: self.test().map(|(test, pairs)| SprtSummary {
                test,
                llr: test.llr(&pairs),
                bounds: test.bounds(),
                accepted: self.sprt_verdict(),
                accepted_after_pairs: self.verdict.map(|(_, pairs)| pairs),
            }),
            first_forfeits: self.first_forfeits.clone(),
            notes: self.notes(),
        }
    }

    fn player(&self, index: usize, stats: &PlayerStats) -> PlayerSummary {
        let tallies = self.tallies.range([index, 0]..[index + 1, 0]).map(|(_, tally)| tally);
        PlayerSummary {
            player: stats.player.clone(),
            performance: Performance::of(tallies),
            forfeits: stats.forfeits.clone(),
            worst_over_ms: stats.worst_over_ms,
            mean_move_ms: mean(stats.total_ms, stats.timed_moves),
        }
    }

    /// What a reader should know before trusting the figures.
    fn notes(&self) -> Vec<String> {
        let missing = self.matches.values().map(|seen| seen.planned.saturating_sub(seen.count));
        let missing = if self.verdict.is_some() { 0 } else { missing.map(u64::from).sum() };
        // Each pair is in two tallies, and has two games.
        let paired: u64 = self.tallies.values().map(|tally| tally.pairs.pairs()).sum();
        let counted = [
            (missing, "Games planned but not among these"),
            (self.games() - paired, "Games with no return game, in the score but not in the Elo"),
            (self.repeated, "Repeats of a game, left out (another --seed gives new games)"),
        ];
        let mut notes: Vec<_> = counted
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{what}: {count}."))
            .collect();
        if self.tallies.values().any(|tally| (1..30).contains(&tally.pairs.pairs())) {
            notes.push("With fewer than 30 pairs, the interval and the LOS are rough.".into());
        }
        if self.rules.len() > 1 {
            notes.push("These games were played under different rules.".into());
        }
        if self.sprt.is_some() && self.test().is_none() {
            notes.push("There is no SPRT, which needs exactly two players.".into());
        }
        for stats in self.players.iter().filter(|stats| stats.varies) {
            let name = &stats.player.name;
            notes.push(format!("{name} did not have the same options and limits in every game."));
        }
        notes
    }
}
