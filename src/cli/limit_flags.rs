//! The flags that limit an engine's thinking and lateness, for the subcommands that drive one.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::value_parser;

use crate::protocol::Launch;
use crate::referee::limits::EngineLimits;
use crate::referee::time_control::MAX_MILLISECONDS;

fn milliseconds(least: u64) -> RangedU64ValueParser {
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
    pub(super) fn limits(&self) -> EngineLimits {
        let movetime = self.movetime.map(Duration::from_millis);
        EngineLimits { movetime, depth: self.depth, nodes: self.nodes, ..EngineLimits::default() }
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Lateness")]
pub(super) struct PatienceFlags {
    /// How late a move may be
    #[arg(long, default_value_t = 200, value_name = "MS", value_parser = milliseconds(0))]
    pub grace: u64,
    /// How much longer silence lasts before it is a stall [default: 5000, or 60000 for a match's
    /// move with no time limit]
    #[arg(long, value_name = "MS", value_parser = milliseconds(1))]
    pub stall_timeout: Option<u64>,
    /// How long an engine may take over its handshake, and to get ready for a game
    #[arg(long, value_name = "MS", value_parser = milliseconds(1))]
    #[arg(default_value_t = Launch::STARTUP_TIME.as_millis() as u64)]
    startup_timeout: u64,
}

impl PatienceFlags {
    pub(super) fn startup_time(&self) -> Duration {
        Duration::from_millis(self.startup_timeout)
    }
}
