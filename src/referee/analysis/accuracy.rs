//! How well each player chose, over many games.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use serde::Serialize;

use super::review::Review;
use crate::coach::Tally;
use crate::referee::columns::{Columns, percent};
use crate::referee::names::normal_form;
use crate::rules::Side;

const TITLES: [&str; 7] =
    ["player", "games", "forfeits", "moves", "accuracy", "seeds lost a game", "exact costs"];

#[derive(Default)]
struct Totals {
    games: u64,
    forfeits: u64,
    /// The games that neither side forfeited.
    whole_games: u64,
    tally: Tally,
    /// In the whole games, since one that is cut short leaves less to lose.
    centiseeds_lost: i64,
}

#[derive(Default)]
pub(crate) struct AccuracyTotals(BTreeMap<String, Totals>);

#[derive(Serialize)]
struct PlayerAccuracy<'a> {
    name: &'a str,
    games: u64,
    forfeits: u64,
    moves: u64,
    mistakes: u64,
    accuracy: Option<f64>,
    seeds_lost_a_game: Option<f64>,
    /// The share whose cost is exact.
    proven: Option<f64>,
}

/// The most accurate player first, and those with no whole game last.
#[derive(Serialize)]
pub(crate) struct Accuracies<'a> {
    players: Vec<PlayerAccuracy<'a>>,
}

impl AccuracyTotals {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn add(&mut self, review: &Review) {
        let mut names = review.players.each_ref().map(|name| normal_form(name));
        if names[0] == names[1] {
            names = Side::BOTH.map(|side| format!("{} ({side})", names[0]));
        }
        for (side, name) in names.into_iter().enumerate() {
            let totals = self.0.entry(name).or_default();
            let is_whole = review.forfeited_by.is_none();
            totals.games += 1;
            totals.whole_games += u64::from(is_whole);
            totals.forfeits += u64::from(review.forfeited_by.map(Side::index) == Some(side));
            let own = review.moves.iter().filter(|reviewed| reviewed.side.index() == side);
            for reviewed in own {
                totals.tally.add(&reviewed.verdict);
                totals.centiseeds_lost +=
                    if is_whole { i64::from(reviewed.verdict.cost) } else { 0 };
            }
        }
    }

    pub(crate) fn accuracies(&self) -> Accuracies<'_> {
        let players = self.0.iter().map(|(name, totals)| PlayerAccuracy {
            name,
            games: totals.games,
            forfeits: totals.forfeits,
            moves: totals.tally.moves,
            mistakes: totals.tally.mistakes,
            accuracy: totals.tally.accuracy(),
            seeds_lost_a_game: (totals.whole_games > 0)
                .then(|| totals.centiseeds_lost as f64 / 100.0 / totals.whole_games as f64),
            proven: totals.tally.proven(),
        });
        let mut players: Vec<_> = players.collect();
        players.sort_by(|a, b| b.accuracy.unwrap_or(-1.0).total_cmp(&a.accuracy.unwrap_or(-1.0)));
        players.sort_by_key(|player| player.seeds_lost_a_game.is_none());
        Accuracies { players }
    }
}

impl fmt::Display for Accuracies<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut table = Columns::new(&[0]);
        table.row(TITLES);
        for player in &self.players {
            table.row([
                player.name.into(),
                player.games.to_string(),
                player.forfeits.to_string(),
                player.moves.to_string(),
                percent(player.accuracy),
                player.seeds_lost_a_game.map_or("-".into(), |seeds| format!("{seeds:.2}")),
                percent(player.proven),
            ]);
        }
        table.fmt(f)
    }
}
