//! `sower report`.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::sprt_flags::SprtFlags;
use crate::referee::records::{Record, Records};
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
        for_each_record(path, |record| {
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

/// Reads the record file at `path`, or stdin for `-`.
pub(super) fn for_each_record(
    path: &Path,
    mut visit: impl FnMut(Record) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let name = || path.display().to_string();
    let source: Box<dyn Read + Send> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(name)?)
    };
    let mut records = Records::new(source);
    records.try_for_each(|record| visit(record.with_context(name)?))?;
    if let Some(line) = records.torn_line() {
        let _ =
            writeln!(io::stderr(), "warning: {}: line {line} is cut short, so left out", name());
    }
    Ok(())
}

pub(super) fn print_summary(standings: &Standings, json: bool) -> anyhow::Result<()> {
    let summary = standings.summary();
    let text = if json { serde_json::to_string(&summary)? + "\n" } else { summary.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
