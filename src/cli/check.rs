//! `sower check`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use clap::value_parser;

use super::limit_flags::PatienceFlags;
use super::rule_flags::RuleFlags;
use crate::protocol::Launch;
use crate::referee::check::{Conditions, run_checks};
use crate::referee::limits::STALL_PAST_LIMIT;

const USUAL_GAMES: u32 = 20;
const USUAL_TIME: Duration = Duration::from_secs(5);

/// Test an engine's handshake, timing, moves and queries against the rules
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sower check 'python3 engine.py' --pits 7 --seeds 7 --pie-rule")]
pub(crate) struct Args {
    /// The engine's command, split as a shell would
    #[arg(value_name = "CMD")]
    engine: Launch,
    /// Random games for each check [default: 20, or as many as take 5 seconds]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Chooses the random games
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    patience: PatienceFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let conditions = Conditions {
        rules: args.rules.rules()?,
        games: args.games.unwrap_or(USUAL_GAMES),
        time_for_games: args.games.is_none().then_some(USUAL_TIME),
        seed: args.seed,
        grace: Duration::from_millis(args.patience.grace),
        stall: args.patience.stall_timeout.map_or(STALL_PAST_LIMIT, Duration::from_millis),
    };
    let mut failed = Vec::new();
    for result in
        run_checks(args.engine.with_startup_time(args.patience.startup_time()), conditions)
    {
        // The exit code must tell the result even if nobody reads this.
        let _ = write!(io::stdout(), "{result}");
        if result.is_failure() {
            failed.push(result.name);
        }
    }
    ensure!(failed.is_empty(), "the engine failed these checks: {}", failed.join(", "));
    writeln!(io::stdout(), "No faults. What is marked absent is optional.")?;
    Ok(ExitCode::SUCCESS)
}
