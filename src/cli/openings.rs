//! `sower openings`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::ensure;
use clap::value_parser;

use super::input_file::say;
use super::rule_flags::RuleFlags;
use super::start_flag::dealt_openings;
use super::thread_flag::ThreadFlag;
use crate::data::{Workers, balanced_openings};
use crate::referee::openings::{RandomOpenings, Source};
use crate::rules::{Rules, StartKind};

/// Print different openings that the engine finds balanced, for --openings
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sower openings --count 200 --pits 7 --seeds 7 > openings.txt")]
pub(crate) struct Args {
    /// How many
    #[arg(long, default_value_t = 100, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The most that either side may be ahead
    #[arg(long, default_value_t = 1.0, value_name = "SEEDS")]
    margin: f64,
    /// Positions that the engine searches to judge one
    #[arg(long, default_value_t = 50_000, value_name = "N", value_parser = value_parser!(u64).range(1000..))]
    nodes: u64,
    /// Moves in each [default: a few, and more once those run out]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=200))]
    opening_moves: Option<u32>,
    /// Deal starts instead, in Kalah and Avalanche
    #[arg(long, value_enum, ignore_case = true, value_name = "KIND", conflicts_with_all = ["margin", "nodes", "opening_moves"])]
    start: Option<StartKind>,
    /// Chooses the random moves or starts
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    threads: ThreadFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (count, seeds) = (args.count as usize, args.margin);
    ensure!((0.0..=1000.0).contains(&seeds), "--margin is {seeds}, expected 0 to 1000 seeds");
    let rules = args.rules.rules()?;
    if let Some(kind) = args.start {
        return print_starts(dealt_openings(rules, kind, args.seed)?, rules, count);
    }
    let mut source = RandomOpenings::new(rules, args.seed, args.opening_moves);
    let workers = Workers::new(args.threads.count())?;
    writeln!(io::stdout(), "# {rules}")?;
    let mut print_within = |margin| {
        source.rewind();
        balanced_openings(&mut source, (count, margin, args.nodes), &workers, |opening| {
            anyhow::Ok(writeln!(io::stdout(), "{opening}")?)
        })
    };
    let mut margin = (seeds * 100.0).round() as i32;
    let printed = loop {
        match print_within(margin)? {
            (0, least) => margin = least.max(margin + 1),
            (printed, _) => break printed,
        }
        let seeds = f64::from(margin) / 100.0;
        say(&format!("warning: none is balanced, so the margin is now {seeds} seeds"));
    };
    if printed < count {
        say(&format!(
            "warning: only {printed} of {count} were found: a wider --margin may give more"
        ));
    }
    Ok(ExitCode::SUCCESS)
}

fn print_starts(mut starts: impl Source, rules: Rules, count: usize) -> anyhow::Result<ExitCode> {
    writeln!(io::stdout(), "# {rules}")?;
    for printed in 0..count {
        let Some(start) = starts.next_opening() else {
            say(&format!("warning: only {printed} of {count} different starts were found"));
            break;
        };
        writeln!(io::stdout(), "{start}")?;
    }
    Ok(ExitCode::SUCCESS)
}
