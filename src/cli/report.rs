//! `sower report`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::sprt_flags::SprtFlags;
use crate::files::Lines;
use crate::referee::records::{LINE_LIMIT, Record, Records};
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

/// The lines of a file, or of stdin for `-`, with the name to give it in a message.
pub(super) fn open(path: &Path) -> anyhow::Result<(String, Lines<'static>)> {
    if path == Path::new("-") {
        return Ok(("stdin".into(), Lines::new(io::stdin(), LINE_LIMIT)));
    }
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| name.clone())?;
    Ok((name, Lines::new(file, LINE_LIMIT)))
}

pub(super) fn for_each_record(
    name: &str,
    mut records: Records,
    mut visit: impl FnMut(Record) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    records.try_for_each(|record| visit(record.with_context(|| name.to_owned())?))?;
    if let Some(line) = records.torn_line() {
        let _ = writeln!(io::stderr(), "warning: {name}: line {line} is cut short, so left out");
    }
    Ok(())
}

pub(super) fn print_summary(standings: &Standings, json: bool) -> anyhow::Result<()> {
    let summary = standings.summary();
    let text = if json { serde_json::to_string(&summary)? + "\n" } else { summary.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
