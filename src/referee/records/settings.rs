//! What every record of a match says about the match, so that it can be resumed and merged.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::referee::stats::Sprt;
use crate::rules::excerpt;

/// The most games in a match.
pub(crate) const MAX_GAMES: u32 = 10_000_000;

/// Which engines meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    RoundRobin,
    /// The first engine against each of the others.
    Gauntlet,
}

/// Share K of N, written `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard(u32, u32);

#[derive(Debug, thiserror::Error)]
#[error("'{0}' is not a shard, expected K/N with K from 1 to N, such as 2/8")]
pub(crate) struct ShardError(String);

impl Shard {
    pub(crate) const WHOLE: Shard = Shard(1, 1);

    /// Shards take turns at openings, counted from 0.
    pub(crate) fn has_opening(self, opening: u32) -> bool {
        opening % self.1 + 1 == self.0
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Shard, ShardError> {
        match text.split_once('/').map(|(k, n)| (k.trim().parse(), n.trim().parse())) {
            Some((Ok(k), Ok(n))) if (1..=n).contains(&k) => Ok(Shard(k, n)),
            _ => Err(ShardError(excerpt(text))),
        }
    }
}

/// Everything beside the rules that decides which games are played, and how they are judged.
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
}

impl Settings {
    /// The first setting that differs, as the user gives it.
    pub(crate) fn difference(&self, other: &Settings) -> Option<&'static str> {
        let Settings { games, engines, setup, format, openings, seed, .. } = self;
        let differences = [
            (*games != other.games, "--games"),
            (*engines != other.engines, "engines' names"),
            (*setup != other.setup, "engines' commands, options or limits"),
            (*format != other.format, "--gauntlet"),
            (*openings != other.openings, "openings"),
            (*seed != other.seed, "--seed"),
            (self.grace_ms != other.grace_ms, "--grace"),
            (self.stall_ms != other.stall_ms, "--stall-timeout"),
            (self.sprt != other.sprt, "--sprt, --alpha or --beta"),
            (self.shard != other.shard, "--shard"),
        ];
        differences.into_iter().find_map(|(differs, name)| differs.then_some(name))
    }
}
