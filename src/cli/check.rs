//! `sower check`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use clap::value_parser;
use serde_json::json;

use super::limit_flags::PatienceFlags;
use super::roster_file;
use super::rule_flags::RuleFlags;
use crate::protocol::{ClientError, Launch};
use crate::referee::check::{CheckResult, Conditions, Finding, Status, run_checks};
use crate::referee::limits::STALL_PAST_LIMIT;
use crate::referee::roster::Entry;
use crate::rules::{Rules, printable};

const USUAL_GAMES: u32 = 20;
const USUAL_TIME: Duration = Duration::from_secs(5);

/// Test an engine's handshake, timing, moves and queries against the rules
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sower check 'python3 engine.py' --pits 7 --seeds 7 --pie-rule
  sower check --roster class.csv --json")]
pub(crate) struct Args {
    /// The engine's command, split as a shell would
    #[arg(value_name = "CMD", required_unless_present = "roster", value_parser = command)]
    engine: Option<String>,
    /// Check every entry of a CSV file with the columns name and command
    #[arg(long, value_name = "FILE", conflicts_with = "engine")]
    roster: Option<PathBuf>,
    /// Print a line of JSON for each engine
    #[arg(long)]
    json: bool,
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

fn command(text: &str) -> Result<String, ClientError> {
    text.parse::<Launch>().map(|_| text.into())
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rules = args.rules.rules()?;
    if let Some(path) = &args.roster {
        let mut failed = Vec::new();
        for entry in roster_file::entries(path)? {
            args.say(&format!("{}: {}", entry.name, entry.command));
            if !args.check(&entry, rules).is_empty() {
                failed.push(printable(&entry.name));
            }
            args.say("");
        }
        ensure!(failed.is_empty(), "these entries failed a check: {}", failed.join(", "));
    } else {
        let command = args.engine.clone().unwrap_or_default();
        let failed =
            args.check(&Entry { name: command.clone(), command, ..Entry::default() }, rules);
        ensure!(failed.is_empty(), "the engine failed these checks: {}", failed.join(", "));
    }
    args.say("No faults. What is marked absent is optional.");
    Ok(ExitCode::SUCCESS)
}

impl Args {
    /// The exit code must tell the result even if nobody reads this.
    fn say(&self, line: &str) {
        if !self.json {
            let _ = writeln!(io::stdout(), "{}", printable(line));
        }
    }

    /// Prints the results, and returns the checks that failed.
    fn check(&self, entry: &Entry, rules: Rules) -> Vec<&'static str> {
        let mut results = Vec::new();
        let mut show = |result: CheckResult| {
            result.to_string().lines().for_each(|line| self.say(line));
            results.push(result);
        };
        match entry.launch().and_then(|launch| Ok((launch, entry.engine_options()?))) {
            Ok((launch, options)) => {
                let launch = launch.with_startup_time(self.patience.startup_time());
                let conditions = Conditions {
                    rules,
                    options,
                    games: self.games.unwrap_or(USUAL_GAMES),
                    time_for_games: self.games.is_none().then_some(USUAL_TIME),
                    seed: self.seed,
                    grace: Duration::from_millis(self.patience.grace),
                    stall: self
                        .patience
                        .stall_timeout
                        .map_or(STALL_PAST_LIMIT, Duration::from_millis),
                };
                run_checks(launch, conditions, show);
            }
            Err(cause) => show(CheckResult {
                name: "handshake",
                finding: Finding::new(Status::Failed, cause),
            }),
        }
        let failed = results.iter().filter(|result| result.finding.status == Status::Failed);
        let failed: Vec<_> = failed.map(|result| result.name).collect();
        if self.json {
            let (name, command, passed) = (&entry.name, &entry.command, failed.is_empty());
            let line =
                json!({"name": name, "command": command, "passed": passed, "checks": results});
            let _ = writeln!(io::stdout(), "{line}");
        }
        failed
    }
}
