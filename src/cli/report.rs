//! `sower report`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::game_inputs::GameInputs;
use super::rule_flags::RuleFlags;
use super::sprt_flags::SprtFlags;
use crate::records::{Ogn, Pgn};
use crate::referee::report::{Replays, Standings};

/// Merge record files into one result, with ratings
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sower report shard-*.jsonl
  sower report class.jsonl --anchor reference=1500 --html > class.html
  sower report oware.jsonl --ogn --game 3 > game.ogn")]
pub(crate) struct Args {
    /// Record files, as `sower match` writes them, or games as `sower review` takes them. - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Print the result as a web page, with games to replay
    #[arg(long, group = "form")]
    html: bool,
    /// Print a row of CSV for each player
    #[arg(long, group = "form")]
    csv: bool,
    /// Print the games as PGN
    #[arg(long, group = "form", conflicts_with_all = ["sprt", "sprt_exit_code", "anchor"])]
    pgn: bool,
    /// Print one game of Oware as a file for Aualé
    #[arg(long, group = "form", conflicts_with_all = ["sprt", "sprt_exit_code", "anchor"])]
    ogn: bool,
    /// The number of that game, if there are several
    #[arg(long, value_name = "N", requires = "ogn")]
    game: Option<u32>,
    /// Measure ratings from this player's, which is ELO or 0 [default: from their mean]
    #[arg(long, value_name = "NAME[=ELO]", allow_hyphen_values = true)]
    anchor: Option<String>,
    /// Put the ratings on Sower's own scale, in the games of `sower match --scale`
    #[arg(long, conflicts_with_all = ["anchor", "pgn", "ogn"])]
    scale: bool,
    #[command(flatten)]
    sprt: SprtFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut inputs = GameInputs::new(args.rules.stated()?);
    if args.ogn {
        return print_ogn(&args, inputs);
    }
    let (mut standings, mut replays) = (Standings::new(args.sprt.test()?), Replays::default());
    let mut out = BufWriter::new(io::stdout());
    for path in &args.files {
        standings.begin_file();
        inputs.for_each(path, |mut record| {
            match standings.add(&mut record) {
                true if args.pgn => write!(out, "{}", Pgn::of(&record))?,
                true if args.html => replays.offer(&record),
                _ => {}
            }
            Ok(())
        })?;
    }
    inputs.check_any_was_read()?;
    args.sprt.check_exit_code(standings.has_sprt())?;
    args.anchor.iter().try_for_each(|text| standings.set_anchor(text))?;
    if args.scale {
        standings.set_scale()?;
    }
    let printed = if args.pgn {
        out.flush()
    } else if args.html {
        io::stdout().write_all(standings.summary().html(&replays).as_bytes())
    } else if args.csv {
        io::stdout().write_all(&standings.summary().grade_book()?)
    } else {
        print_summary(&standings, args.json)
    };
    inputs.finish()?;
    Ok(args.sprt.exit_code(standings.sprt_verdict(), printed)?)
}

fn print_ogn(args: &Args, mut inputs: GameInputs) -> anyhow::Result<ExitCode> {
    let mut chosen = None;
    for path in &args.files {
        inputs.for_each(path, |record| {
            if args.game.is_none_or(|number| number == record.game) {
                let is_first = chosen.replace(record).is_none();
                ensure!(is_first, "Aualé reads one game from a file: choose one with --game");
            }
            Ok(())
        })?;
    }
    inputs.check_any_was_read()?;
    write!(io::stdout(), "{}", Ogn::of(&chosen.context("no matching game was given")?)?)?;
    inputs.finish().map(|()| ExitCode::SUCCESS)
}

pub(super) fn print_summary(standings: &Standings, json: bool) -> io::Result<()> {
    let summary = standings.summary();
    let text = if json { serde_json::to_string(&summary)? + "\n" } else { summary.to_string() };
    io::stdout().write_all(text.as_bytes())
}
