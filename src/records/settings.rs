//! What every record of a match says about the match, so that it can be resumed and merged.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::excerpt;

/// The most games in a match.
pub(crate) const MAX_GAMES: u32 = 10_000_000;

/// Which engines meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    RoundRobin,
    /// The first engine against each of the others.
    Gauntlet,
}

/// Share K of N, written `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard(u32, u32);

impl Shard {
    /// Shards take turns at openings, counted from 0.
    pub(crate) fn has_opening(self, opening: u32) -> bool {
        opening % self.1 + 1 == self.0
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        match text.split_once('/').map(|(k, n)| (k.trim().parse(), n.trim().parse())) {
            Some((Ok(k), Ok(n))) if (1..=n).contains(&k) => Ok(Shard(k, n)),
            _ => Err(format!(
                "'{}' is not a shard, expected K/N with K from 1 to N, such as 2/8",
                excerpt(text)
            )),
        }
    }
}

/// A sequential probability ratio test of the Elo difference `elo0` (H0) against `elo1` (H1).
/// `alpha` and `beta` are the chances of wrongly accepting H1 and H0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
}

/// An entry of a tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TournamentEntry {
    pub name: String,
    /// Why it could not play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left_out: Option<String>,
}

impl TournamentEntry {
    pub(crate) fn left_out(name: String, cause: &dyn Display) -> TournamentEntry {
        TournamentEntry { name, left_out: Some(format!("{cause:#}").chars().take(400).collect()) }
    }
}

/// The whole field, as one run of the referee found it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tournament {
    pub games: u32,
    pub entries: Vec<TournamentEntry>,
}

/// Everything beside the rules that decides which games are played, and how they are judged.
///
/// In a tournament by rounds each pairing is a match of its own, so that entries can come and go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub games: u32,
    /// The names, in the order of the command line.
    pub engines: Vec<String>,
    /// A checksum of every engine's command, options and limits.
    pub setup: String,
    pub format: Format,
    pub openings: String,
    pub seed: u64,
    pub grace_ms: u64,
    pub stall_ms: Option<u64>,
    pub sprt: Option<Sprt>,
    pub shard: Shard,
    /// From 1, in a tournament by rounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    /// Only in the first record that a run writes, since it can be much longer than a game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Tournament>,
}

impl Settings {
    /// The first difference, as the user gives it. By rounds, the field may change between runs.
    pub(crate) fn difference(&self, other: &Settings, by_rounds: bool) -> Option<&'static str> {
        let schedule = [
            (self.round.is_some() != other.round.is_some(), "--rounds"),
            (self.games != other.games, "--games"),
            (self.engines != other.engines, "engines' names"),
            (self.setup != other.setup, "engines' commands, options or limits"),
            (self.format != other.format, "--gauntlet"),
        ];
        let conditions = [
            (self.openings != other.openings, "openings"),
            (self.seed != other.seed, "--seed"),
            (self.grace_ms != other.grace_ms, "--grace"),
            (self.stall_ms != other.stall_ms, "--stall-timeout"),
            (self.sprt != other.sprt, "--sprt, --alpha or --beta"),
            (self.shard != other.shard, "--shard"),
        ];
        let mut settings = schedule.into_iter().filter(|_| !by_rounds).chain(conditions);
        settings.find_map(|(differs, name)| differs.then_some(name))
    }
}
