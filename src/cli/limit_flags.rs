//! The flags that limit an engine's thinking, for the subcommands that drive one.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::value_parser;

use crate::referee::limits::{Limits, MAX_MILLISECONDS};

pub(super) fn milliseconds(least: u64) -> RangedU64ValueParser {
    value_parser!(u64).range(least..=MAX_MILLISECONDS)
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitFlags {
    /// Milliseconds for each search
    #[arg(long, value_name = "MS", value_parser = milliseconds(1))]
    movetime: Option<u64>,
    /// Moves to look ahead
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Positions for each search
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl LimitFlags {
    pub(super) fn limits(&self) -> Limits {
        let movetime = self.movetime.map(Duration::from_millis);
        Limits { movetime, depth: self.depth, nodes: self.nodes, clock: None }
    }
}
