//! The players in order of their ratings.

use anyhow::{Context, ensure};
use serde::Serialize;

use super::standings::{Anchor, Standings};
use super::totals::Tally;
use crate::referee::names::normal_form;
use crate::referee::scale::{reference_elo, reference_name};
use crate::referee::stats::{Encounter, Rating, ratings, ratings_on_scale};
use crate::rules::excerpt;

#[derive(Debug, Serialize)]
pub(super) struct Ranked {
    /// From 1 in each group. Equal ratings share a rank.
    pub rank: Option<usize>,
    pub name: String,
    #[serde(flatten)]
    pub rating: Option<Rating>,
    /// The place in the order of entry.
    #[serde(skip)]
    pub player: usize,
}

impl Standings {
    /// Takes `NAME` or `NAME=ELO`. A name may itself hold `=`.
    pub(crate) fn set_anchor(&mut self, text: &str) -> anyhow::Result<()> {
        let text = normal_form(text);
        let rated = text.rsplit_once('=').and_then(|(name, elo)| {
            Some((name.trim(), elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1e6)?))
        });
        let mut readings = [(text.as_str(), 0.0)].into_iter().chain(rated);
        let found = readings.find(|(name, _)| self.by_name.contains_key(*name));
        let refusal =
            || format!("--anchor is '{}', expected a player's name, or NAME=ELO", excerpt(&text));
        let (name, elo) = found.with_context(refusal)?;
        self.anchor = Some(Anchor { name: name.into(), elo });
        Ok(())
    }

    /// Holds each player who is Sower at a rating to that rating.
    pub(crate) fn set_scale(&mut self) -> anyhow::Result<()> {
        ensure!(
            self.known_ratings().any(|elo| elo.is_some()),
            "--scale needs a player named like '{}', as `sower match --scale` enters",
            reference_name(1500)
        );
        self.is_on_scale = true;
        Ok(())
    }

    fn known_ratings(&self) -> impl Iterator<Item = Option<f64>> {
        self.players.iter().map(|stats| reference_elo(&stats.player.name).map(f64::from))
    }

    /// Group by group, and those without a rating last.
    pub(super) fn ranking(&self) -> Vec<Ranked> {
        let pairings = self.tallies.iter().filter(|([a, b], _)| a < b);
        let encounters = pairings.map(|(&players, &Tally { pairs, singles, .. })| Encounter {
            players,
            pairs,
            singles,
            ..Encounter::default()
        });
        let encounters: Vec<_> = encounters.collect();
        let anchor = self.anchor.as_ref().map(|anchor| (self.by_name[&anchor.name], anchor.elo));
        let rated = match self.is_on_scale {
            true => ratings_on_scale(&self.known_ratings().collect::<Vec<_>>(), &encounters),
            false => ratings(self.players.len(), &encounters, anchor),
        };
        let mut rated: Vec<_> = rated.into_iter().enumerate().collect();
        let key = |rating: &Option<Rating>| rating.map_or((usize::MAX, 0.0), |r| (r.group, -r.elo));
        rated.sort_by(|(_, a), (_, b)| key(a).0.cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)));
        let ranked = |&(player, rating): &(usize, Option<Rating>)| {
            let ahead = rated.partition_point(|(_, other)| key(other) < key(&rating));
            let other_groups = rated.partition_point(|(_, other)| key(other).0 < key(&rating).0);
            let name = self.players[player].player.name.clone();
            Ranked { rank: rating.map(|_| 1 + ahead - other_groups), name, rating, player }
        };
        rated.iter().map(ranked).collect()
    }
}
