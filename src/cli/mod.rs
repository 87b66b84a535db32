//! The command line: one file a subcommand.

mod analysis_run;
mod analyze;
mod bench;
mod book;
mod bridge;
mod check;
mod completions;
mod data;
mod engine;
mod explore;
mod game_inputs;
mod input_file;
mod interrupt;
mod limit_flags;
mod man;
mod openings;
mod option_flag;
mod play;
mod play_match;
mod puzzles;
mod report;
mod review;
mod roster_file;
mod rule_flags;
mod serve;
mod solve;
mod sprt_flags;
mod start_flag;
mod stdio;
mod tables;
mod thread_flag;
mod train;
mod units;
mod work_unit;
mod wrap;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

#[derive(Debug, Parser)]
#[command(
    name = "sower",
    version,
    about = "A mancala engine for Kalah, Avalanche, Kiothi, Oware, Togyzkumalak and Mangala",
    long_about = "A mancala engine for Kalah, Avalanche, Kiothi, Oware, Togyzkumalak and Mangala.\n\n\
                  With no command it speaks the engine protocol on stdin and stdout.",
    after_help = "Example:\n  echo 'go movetime 500' | sower",
    args_conflicts_with_subcommands = true
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Subcommand>,
    #[command(flatten)]
    engine: engine::Args,
}

#[derive(Debug, clap::Subcommand)]
enum Subcommand {
    Analyze(analyze::Args),
    Bench(bench::Args),
    Book(book::Args),
    Bridge(bridge::Args),
    Check(check::Args),
    Completions(completions::Args),
    Data(data::Args),
    Distribute(units::DistributeArgs),
    Explore(explore::Args),
    Man(man::Args),
    Match(Box<play_match::Args>),
    Merge(units::MergeArgs),
    Openings(openings::Args),
    Play(play::Args),
    Puzzles(puzzles::Args),
    Report(report::Args),
    Review(review::Args),
    Serve(serve::Args),
    Solve(solve::Args),
    Split(units::SplitArgs),
    Tables(tables::Args),
    Train(train::Args),
    Wrap(wrap::Args),
}

/// Runs the `sower` binary.
pub fn main() -> ExitCode {
    crate::platform::address_space::allocate_sparingly();
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return refuse_arguments(&error),
    };
    match run(cli) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        None => engine::run(cli.engine),
        Some(Subcommand::Analyze(args)) => analyze::run(args),
        Some(Subcommand::Bench(args)) => bench::run(args),
        Some(Subcommand::Book(args)) => book::run(args),
        Some(Subcommand::Bridge(args)) => bridge::run(args),
        Some(Subcommand::Check(args)) => check::run(args),
        Some(Subcommand::Completions(args)) => completions::run(args),
        Some(Subcommand::Data(args)) => data::run(args),
        Some(Subcommand::Distribute(args)) => units::run_distribute(args),
        Some(Subcommand::Explore(args)) => explore::run(args),
        Some(Subcommand::Man(args)) => man::run(args),
        Some(Subcommand::Match(args)) => play_match::run(*args),
        Some(Subcommand::Openings(args)) => openings::run(args),
        Some(Subcommand::Merge(args)) => units::run_merge(args),
        Some(Subcommand::Play(args)) => play::run(args),
        Some(Subcommand::Puzzles(args)) => puzzles::run(args),
        Some(Subcommand::Report(args)) => report::run(args),
        Some(Subcommand::Review(args)) => review::run(args),
        Some(Subcommand::Serve(args)) => serve::run(args),
        Some(Subcommand::Solve(args)) => solve::run(args),
        Some(Subcommand::Split(args)) => units::run_split(args),
        Some(Subcommand::Tables(args)) => tables::run(args),
        Some(Subcommand::Train(args)) => train::run(args),
        Some(Subcommand::Wrap(args)) => wrap::run(args),
    }
}

/// Prints help as clap wrote it, and a mistake as one line.
fn refuse_arguments(error: &clap::Error) -> ExitCode {
    let text = error.to_string();
    if !text.starts_with("error:") {
        error.exit();
    }
    let cause = text
        .lines()
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let cause: Vec<_> = cause.map(str::trim).filter(|line| !line.is_empty()).collect();
    let cause = cause.join(" ");
    let _ = writeln!(io::stderr(), "{} (see --help)", range_in_words(&cause).unwrap_or(cause));
    ExitCode::from(2)
}

/// Rewrites clap's `5 is not in 10..=20`, which shows the type's own limit for an open range.
fn range_in_words(message: &str) -> Option<String> {
    let (start, range) = message.rsplit_once(" is not in ")?;
    let (start, value) = start.rsplit_once(' ')?;
    let (least, most) = range.split_once("..")?;
    let number = |text: &str| text.trim_start_matches('=').parse::<i128>().ok();
    let (value, least, most) = (number(value)?, number(least)?, number(most)?);
    Some(if value < least && most >= u32::MAX.into() {
        format!("{start} expected at least {least}")
    } else {
        format!("{start} expected {least} to {most}")
    })
}

/// A reader that has seen enough, such as `head`, is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.chain().next().and_then(|cause| cause.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
