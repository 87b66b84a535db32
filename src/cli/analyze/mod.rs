//! `sower analyze`.

mod arguments;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use serde::Serialize;

use super::input_file::{is_file, open, say};
use super::interrupt::{self, INTERRUPTED};
use super::limit_flags::LimitFlags;
use super::option_flag::option;
use super::rule_flags::RuleFlags;
use super::work_unit::rules_of;
use crate::coach::MISTAKE_CENTISEEDS;
use crate::files::{Line, LineError};
use crate::notation::{self, ListReader, without_comment};
use crate::protocol::{Engine, Launch};
use crate::records::{ReadError, Records};
use crate::referee::analysis::{AccuracyTotals, Analyst};
use crate::referee::limits::EngineLimits;
use crate::rules::{Game, Rules, StatedRules, excerpt, printable};
use arguments::{begins_records, could_be_one_position, is_one_position};

const USUAL_TIME: Duration = Duration::from_millis(500);

/// Score every move of a position, or find the mistakes of a game
#[derive(Debug, clap::Args)]
#[command(
    after_help = "With no limit, each position gets 500 ms. An input that names its rules is read under them.

Examples:
  sower analyze '4,4,0,5,5,5/4,4,4,4,4,4 1 0 s' 'startpos moves 3 6'
  sower analyze games.jsonl --game 7 --movetime 200
  sower analyze games.jsonl --solve --summary"
)]
pub(crate) struct Args {
    /// A position, such as a FEN or a list of moves; a file with one on each line; or a record file
    /// [default: stdin]
    #[arg(value_name = "POSITION|FILE")]
    inputs: Vec<String>,
    /// Of a record file, only the game of this number. May be repeated
    #[arg(long, value_name = "N")]
    game: Vec<u32>,
    /// The least that a move must cost to count as a mistake
    #[arg(long, default_value_t = f64::from(MISTAKE_CENTISEEDS) / 100.0, value_name = "SEEDS")]
    mistake: f64,
    /// Prove the scores where that can be done within the limits, and estimate the others
    #[arg(long)]
    solve: bool,
    /// Print only each player's accuracy and seeds lost, over all the games
    #[arg(long)]
    summary: bool,
    /// Print a line of JSON for each position or game
    #[arg(long)]
    json: bool,
    /// The engine's command [default: this program]
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    /// An option for the engine, such as Threads=4
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

/// An analysis that names its rules in JSON, so that its line can be read again.
#[derive(Serialize)]
struct WithRules<T> {
    #[serde(flatten)]
    analysis: T,
    rules: Rules,
}

struct AnalysisRun<'a> {
    args: &'a Args,
    flags: StatedRules,
    analyst: Analyst,
    accuracy: &'a Mutex<AccuracyTotals>,
    /// There is one input, so its refusal has no place to keep.
    is_alone: bool,
    printed: u64,
    refused: u64,
    first_refusal: Option<anyhow::Error>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (flags, mistake) = (args.rules.stated()?, args.mistake);
    ensure!(mistake >= 0.01, "--mistake is {mistake}, expected at least 0.01 seeds");
    ensure!(
        !(args.inputs.is_empty() && io::stdin().is_terminal()),
        "nothing to analyse: give a position, such as startpos, or a file (see --help)"
    );
    let engine = Engine::start(&Launch::given_or_this_binary(args.engine.as_deref())?)?;
    for text in &args.option {
        let (name, value) = option(text)?;
        if ["level", "uci_elo", "uci_limitstrength"].contains(&&*name.to_lowercase()) {
            say(&format!("note: analysis is always at full strength, so {name} has no effect"));
        }
        engine.set_option(&name, value)?;
    }
    let mut limits = args.limits.limits();
    if limits == EngineLimits::default() {
        limits.movetime = Some(USUAL_TIME);
    }
    let totals = Arc::default();
    if args.summary {
        summarise_on_interrupt(Arc::clone(&totals), args.json)?;
    }
    let is_one = is_one_position(&args.inputs, flags);
    let mut run = AnalysisRun {
        args: &args,
        flags,
        analyst: Analyst::new(engine, limits, args.solve)?,
        accuracy: &totals,
        is_alone: is_one || args.inputs.len() <= 1,
        printed: 0,
        refused: 0,
        first_refusal: None,
    };
    match &args.inputs[..] {
        [] => run.file("-")?,
        words if is_one => run.argument(&words.join(" "))?,
        inputs => {
            if could_be_one_position(inputs, flags) {
                let (count, joined) = (inputs.len(), inputs.join(" "));
                say(&format!("note: read as {count} positions; for one, put '{joined}' in quotes"));
            }
            inputs.iter().try_for_each(|input| run.argument(input))?;
        }
    }
    // While this is held, an interrupt waits for the whole summary.
    let mut held = totals.lock().expect("no holder panics");
    let accuracy = std::mem::take(&mut *held);
    if !accuracy.is_empty() && (args.summary || !args.json) {
        let accuracies = accuracy.accuracies();
        run.print(&accuracies, &accuracies)?;
    }
    match (run.first_refusal, run.refused) {
        (Some(only), 1) => Err(only),
        (Some(first), count) => {
            Err(first.context(format!("{count} inputs were refused, the first")))
        }
        (None, _) if run.printed > 0 => Ok(ExitCode::SUCCESS),
        (None, _) => bail!("nothing to analyse: no position or matching game was given"),
    }
}

/// `--summary` prints nothing on the way, so the games that are done would otherwise be lost.
fn summarise_on_interrupt(totals: Arc<Mutex<AccuracyTotals>>, json: bool) -> anyhow::Result<()> {
    let summarise = move || {
        let totals = totals.lock().expect("no holder panics");
        if !totals.is_empty() {
            say("warning: interrupted, so this covers only the games that were done");
            let _ = match json {
                true => writeln!(io::stdout(), "{}", serde_json::json!(totals.accuracies())),
                false => write!(io::stdout(), "{}", totals.accuracies()),
            };
        }
        std::process::exit(INTERRUPTED.into());
    };
    interrupt::listen(summarise).context("cannot listen for Ctrl-C")
}

impl AnalysisRun<'_> {
    fn argument(&mut self, text: &str) -> anyhow::Result<()> {
        match notation::read(text, self.flags) {
            Ok(reading) if reading.note.is_none() || !is_file(text) => {
                reading.note.iter().for_each(|how| say(&format!("note: {how}")));
                self.position(&reading.game)
            }
            Err(cause) if !is_file(text) => self.refuse_input(anyhow!(
                "'{}' is neither a file nor a position: {cause}",
                excerpt(text)
            )),
            _ => self.file(text),
        }
    }

    fn file(&mut self, path: &str) -> anyhow::Result<()> {
        let (name, lines) = match open(path.as_ref()) {
            Ok(opened) => opened,
            Err(error) => return self.refuse_input(error),
        };
        let is_comment = |line: &Result<Line, LineError>| {
            line.as_ref().is_ok_and(|line| without_comment(&line.text).is_none())
        };
        let (mut lines, mut reader) = (lines.peekable(), ListReader::new(self.flags));
        let printed_before = self.printed;
        while let Some(Ok(comment)) = lines.next_if(is_comment) {
            if let Some(Err(cause)) = reader.read(&comment.text) {
                self.refuse(anyhow!("{name}: line {}: {cause}", comment.number))?;
            }
        }
        if matches!(lines.peek(), Some(Ok(first)) if begins_records(&first.text)) {
            return self.games(&name, Records::from_lines(lines.filter(|line| !is_comment(line))));
        }
        for line in lines {
            let line = match line {
                Ok(line) => line,
                Err(error @ LineError::NotText { .. }) => {
                    self.refuse(anyhow!("{name}: {error}"))?;
                    continue;
                }
                // A line that is too long may have no end to go on from.
                Err(error) => return self.refuse(anyhow!("{name}: {error}")),
            };
            let place = format!("{name}: line {}", line.number);
            match reader.read(&line.text) {
                Some(Ok(reading)) => {
                    reading.note.iter().for_each(|how| say(&format!("note: {place}: {how}")));
                    self.position(&reading.game)?;
                }
                Some(Err(cause)) => self.refuse(anyhow!("{place}: {cause}"))?,
                None => {}
            }
        }
        if self.printed == printed_before {
            return self.refuse_input(anyhow!("nothing to analyse: {name} has no position"));
        }
        Ok(())
    }

    fn position(&mut self, path: &Game) -> anyhow::Result<()> {
        ensure!(!self.args.summary, "--summary needs a record file, and was given a position");
        let analysis = self.analyst.analyse(path)?;
        self.print(&analysis, WithRules { analysis: &analysis, rules: rules_of(path.position()) })
    }

    fn games(&mut self, name: &str, mut records: Records) -> anyhow::Result<()> {
        let threshold = (self.args.mistake * 100.0).round() as i32;
        for record in records.by_ref() {
            match record {
                Ok(record)
                    if self.args.game.is_empty() || self.args.game.contains(&record.game) =>
                {
                    if let Err(cause) = self.flags.check(record.start()?.position()) {
                        self.refuse(anyhow!("{name}: game {}: {cause}", record.game))?;
                        continue;
                    }
                    let review = self.analyst.review(&record, threshold);
                    let review = review.with_context(|| format!("{name}: game {}", record.game))?;
                    self.accuracy.lock().expect("no holder panics").add(&review);
                    if !self.args.summary {
                        self.print(&review, &review)?;
                    }
                }
                Ok(_) => {}
                Err(error @ ReadError::Line(LineError::Io(_) | LineError::TooLong { .. })) => {
                    return self.refuse(anyhow!("{name}: {error}"));
                }
                Err(error) => self.refuse(anyhow!("{name}: {error}"))?,
            }
        }
        if let Some(line) = records.torn_line() {
            say(&format!("warning: {name}: line {line} is cut short, so left out"));
        }
        Ok(())
    }

    fn refuse_input(&mut self, error: anyhow::Error) -> anyhow::Result<()> {
        if self.is_alone && !self.args.json { Err(error) } else { self.refuse(error) }
    }

    /// Stands in for the answer, so that the others keep their places.
    fn refuse(&mut self, error: anyhow::Error) -> anyhow::Result<()> {
        self.refused += 1;
        let cause = format!("{error:#}");
        self.first_refusal.get_or_insert(error);
        self.print(format!("error: {}\n", printable(&cause)), serde_json::json!({"error": cause}))
    }

    fn print(&mut self, text: impl Display, json: impl Serialize) -> anyhow::Result<()> {
        let text = match (self.args.json, self.printed) {
            (true, _) => serde_json::to_string(&json)? + "\n",
            (false, 0) => text.to_string(),
            (false, _) => format!("\n{text}"),
        };
        self.printed += 1;
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
