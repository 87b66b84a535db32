//! The figures of a report in words, the same in text and in HTML.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::ranking::Ranked;
use super::summary::{Lengths, PlayerSummary, Summary};
use crate::referee::columns::percent;
use crate::rules::{Rules, counted};

pub(super) const RANKING_TITLES: [&str; 9] =
    ["#", "player", "Elo", "95% interval", "games", "points", "score", "forfeits", "ms/move"];

pub(super) fn counts(counts: &BTreeMap<impl Display, u64>) -> String {
    let counts = counts.iter().map(|(kind, count)| format!("{kind} {count}"));
    counts.collect::<Vec<_>>().join(", ")
}

impl Summary {
    pub(super) fn headline(&self) -> String {
        if self.games == 0 {
            return "No finished games, so no result.".into();
        }
        let rules: Vec<_> = self.rules.iter().map(Rules::to_string).collect();
        format!("{} of {}", counted(self.games, "game"), rules.join("; "))
    }

    /// A rank, led by its group if there are several.
    fn rank(&self, ranked: &Ranked) -> String {
        let last_group = self.ranking.iter().rev().find_map(|last| Some(last.rating?.group));
        match ranked.rank.zip(ranked.rating) {
            Some((rank, rating)) if last_group > Some(1) => format!("{}.{rank}", rating.group),
            Some((rank, _)) => rank.to_string(),
            None => "-".into(),
        }
    }

    pub(super) fn ranking_row(&self, ranked: &Ranked, summary: &PlayerSummary) -> [String; 9] {
        let whole = |elo: f64| elo.round() as i64;
        let [elo, interval] = ranked.rating.map_or(["-".into(), "-".into()], |rating| {
            let mark = if rating.unbounded { "*" } else { "" };
            let interval = format!("{} to {}", whole(rating.elo_low), whole(rating.elo_high));
            [format!("{mark}{}", whole(rating.elo)), interval]
        });
        [
            self.rank(ranked),
            ranked.name.clone(),
            elo,
            interval,
            summary.performance.games.to_string(),
            summary.performance.points.to_string(),
            percent(summary.performance.score),
            summary.forfeits.values().sum::<u64>().to_string(),
            summary.mean_move_ms.map_or("-".into(), |time| format!("{time:.2}")),
        ]
    }

    pub(super) fn scale(&self) -> String {
        let is_rated =
            |name: &str| self.ranking.iter().any(|r| r.name == name && r.rating.is_some());
        match self.anchor.as_ref().filter(|anchor| is_rated(&anchor.name)) {
            Some(anchor) => {
                format!("Ratings are against {}, fixed at {}.", anchor.name, anchor.elo)
            }
            None if self.sower_scale => {
                "Ratings are on Sower's scale, which was measured on Kalah(6,4).".into()
            }
            None => "Ratings are against their mean, which is 0.".into(),
        }
    }

    /// Who won, why games ended, and how long they were.
    pub(super) fn about_games(&self) -> Vec<String> {
        let results = &self.results;
        let mut lines = vec![
            format!("South won {}, drew {}, lost {}", results.p1win, results.draw, results.p2win),
            format!("Terminations: {}", counts(&self.terminations)),
        ];
        if !self.end_reasons.is_empty() {
            lines.push(format!("Normal games ended by: {}", counts(&self.end_reasons)));
        }
        lines.extend(self.moves.iter().map(|Lengths { min, median, mean, max }| {
            format!("Moves in a normal game: median {median}, mean {mean:.1}, from {min} to {max}")
        }));
        lines
    }
}
