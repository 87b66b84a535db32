//! `sower analyze`.

mod arguments;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{anyhow, ensure};
use serde::Serialize;

use super::analysis_run::{AnalysisFlags, AnalysisRun, Presentation};
use super::game_inputs::GameInput;
use super::input_file::{is_file, open, say};
use super::work_unit::rules_of;
use crate::files::LineError;
use crate::notation::{self, ListReader, begins_with_tag};
use crate::records::{Games, Record};
use crate::referee::analysis::{Analyst, Review};
use crate::rules::{Game, Rules, excerpt};
use arguments::{begins_records, could_be_one_position, is_one_position};

/// Score every move of a position, or find the mistakes of a game
#[derive(Debug, clap::Args)]
#[command(
    after_help = "With no limit, each position gets 500 ms, or up to 6 s more where that should prove every
move. An input that names its rules is read under them.

Examples:
  sower analyze '4,4,0,5,5,5/4,4,4,4,4,4 1 0 s' 'startpos moves 3 6'
  sower analyze games.jsonl --game 7 --movetime 200
  sower analyze games.jsonl --solve --summary"
)]
pub(crate) struct Args {
    /// A position, such as a FEN or a list of moves; a file with one on each line; or a file of records,
    /// PGN or .ogn [default: stdin]
    #[arg(value_name = "POSITION|FILE")]
    inputs: Vec<String>,
    #[command(flatten)]
    analysis: AnalysisFlags,
}

/// An analysis that names its rules in JSON, so that its line can be read again.
#[derive(Serialize)]
struct WithRules<T> {
    #[serde(flatten)]
    analysis: T,
    rules: Rules,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!(
        !(args.inputs.is_empty() && io::stdin().is_terminal()),
        "nothing to analyse: give a position, such as startpos, or a file (see --help)"
    );
    let flags = args.analysis.stated_rules()?;
    let is_one = is_one_position(&args.inputs, flags);
    let mut run = AnalysisRun::start(&args.analysis, is_one || args.inputs.len() <= 1)?;
    match &args.inputs[..] {
        [] => args.file(&mut run, "-")?,
        words if is_one => args.argument(&mut run, &words.join(" "))?,
        inputs => {
            if could_be_one_position(inputs, flags) {
                let (count, joined) = (inputs.len(), inputs.join(" "));
                say(&format!("note: read as {count} positions; for one, put '{joined}' in quotes"));
            }
            inputs.iter().try_for_each(|input| args.argument(&mut run, input))?;
        }
    }
    run.finish("nothing to analyse: no position or matching game was given")
}

impl Presentation for Args {
    fn wants(&self, _: &Record) -> bool {
        true
    }

    fn text(&self, _: &mut Analyst, record: &Record, review: &Review) -> anyhow::Result<String> {
        Ok(format!("{}\n{}", record.headline(), review.table()))
    }
}

impl Args {
    fn argument(&self, run: &mut AnalysisRun, text: &str) -> anyhow::Result<()> {
        if begins_with_tag(text) || begins_records(text) {
            return run.games(GameInput::open(Path::new(text), run.flags)?, self);
        }
        match notation::read(text, run.flags) {
            Ok(reading) if reading.note.is_none() || !is_file(text) => {
                reading.note.iter().for_each(|how| say(&format!("note: {how}")));
                self.position(run, &reading.game)
            }
            Err(cause) if !is_file(text) => run.refuse_input(anyhow!(
                "'{}' is neither a file nor a position: {cause}",
                excerpt(text)
            )),
            _ => self.file(run, text),
        }
    }

    /// A list of positions, up to a first record or tag, with which games begin.
    fn file(&self, run: &mut AnalysisRun, path: &str) -> anyhow::Result<()> {
        let (name, mut lines) = match open(path.as_ref()) {
            Ok(opened) => opened,
            Err(error) => return run.refuse_input(error),
        };
        let (mut reader, printed_before) = (ListReader::new(run.flags), run.printed);
        while let Some(line) = lines.next() {
            let is_first = run.printed == printed_before;
            let line = match line {
                Ok(line)
                    if begins_with_tag(&line.text) || (is_first && begins_records(&line.text)) =>
                {
                    let lines = std::iter::once(Ok(line)).chain(lines);
                    let games = Games::from_lines(lines, reader.context());
                    return run.games(GameInput { name, games }, self);
                }
                Ok(line) => line,
                Err(error @ LineError::NotText { .. }) => {
                    run.refuse(anyhow!("{name}: {error}"))?;
                    continue;
                }
                // A line that is too long may have no end to go on from.
                Err(error) => return run.refuse(anyhow!("{name}: {error}")),
            };
            let place = format!("{name}: line {}", line.number);
            match reader.read(&line.text) {
                Some(Ok(reading)) => {
                    reading.note.iter().for_each(|how| say(&format!("note: {place}: {how}")));
                    self.position(run, &reading.game)?;
                }
                Some(Err(cause)) => run.refuse(anyhow!("{place}: {cause}"))?,
                None => {}
            }
        }
        if run.printed == printed_before {
            return run.refuse_input(anyhow!("nothing to analyse: {name} has no position"));
        }
        Ok(())
    }

    fn position(&self, run: &mut AnalysisRun, game: &Game) -> anyhow::Result<()> {
        ensure!(!self.analysis.summary, "--summary needs a record file, and was given a position");
        let analysis = run.analyst.analyse(game)?;
        run.print(&analysis, WithRules { analysis: &analysis, rules: rules_of(game.position()) })
    }
}
