//! `sower split` and `sower merge`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::results::{AnswerFlags, MOST_UNITS, Role, UnitResults};
use crate::cli::rule_flags::RuleFlags;

/// Print the next round of a solve as work units, which any `sower solve` can answer
#[derive(Debug, clap::Args)]
#[command(
    after_help = "It prints nothing once the results settle the position. `sower distribute` runs all the rounds.

Example:
  sower split startpos results.jsonl | sower solve >> results.jsonl"
)]
pub(crate) struct SplitArgs {
    /// How many units to aim for. Later rounds have only those that are still open
    #[arg(long, default_value_t = 64, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_UNITS as i64))]
    units: u32,
    /// Ask for answers that carry their proofs, for `sower merge --certificate`, and use no others
    #[arg(long)]
    certify: bool,
    #[command(flatten)]
    solve: SharedSolve,
}

/// Give the value that the results of work units prove, or else the bounds
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sower merge startpos results.jsonl")]
pub(crate) struct MergeArgs {
    #[command(flatten)]
    answer: AnswerFlags,
    #[command(flatten)]
    solve: SharedSolve,
}

#[derive(Debug, clap::Args)]
struct SharedSolve {
    /// The position to solve, as one argument: a FEN or startpos, with any moves after it
    position: String,
    /// Files of the answers that `sower solve` gave to its units, or - for stdin
    results: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

impl SharedSolve {
    fn read(&self, certify: bool) -> anyhow::Result<UnitResults> {
        UnitResults::read(&self.position, self.rules.stated()?, &self.results, Role::Input, certify)
    }
}

pub(crate) fn run_split(args: SplitArgs) -> anyhow::Result<ExitCode> {
    for unit in args.solve.read(args.certify)?.next_round(args.units as usize)? {
        writeln!(io::stdout(), "{}", serde_json::to_string(&unit)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn run_merge(args: MergeArgs) -> anyhow::Result<ExitCode> {
    let results = args.solve.read(args.answer.certificate.is_some())?;
    results.answer(args.answer.reserve(results.root())?, args.answer.json)
}
