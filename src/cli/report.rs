//! `sower report`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::input_file::{for_each_record, open};
use super::sprt_flags::SprtFlags;
use crate::referee::records::Records;
use crate::referee::report::{Pgn, Standings};

/// Merge record files into one result
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sower report shard-*.jsonl")]
pub(crate) struct Args {
    /// Record files, as `sower match` writes them. - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the games as PGN
    #[arg(long, conflicts_with_all = ["json", "sprt"])]
    pgn: bool,
    #[command(flatten)]
    sprt: SprtFlags,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut standings = Standings::new(args.sprt.test()?);
    let mut out = BufWriter::new(io::stdout());
    for path in &args.files {
        let (name, lines) = open(path)?;
        for_each_record(&name, Records::from_lines(lines), |record| {
            if standings.add(&record) && args.pgn {
                write!(out, "{}", Pgn(&record))?;
            }
            Ok(())
        })?;
    }
    out.flush()?;
    if !args.pgn {
        print_summary(&standings, args.json)?;
    }
    Ok(ExitCode::SUCCESS)
}

pub(super) fn print_summary(standings: &Standings, json: bool) -> anyhow::Result<()> {
    let summary = standings.summary();
    let text = if json { serde_json::to_string(&summary)? + "\n" } else { summary.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
