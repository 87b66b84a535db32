//! `sower analyze`.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde::Serialize;

use super::input_file::{for_each_record, open};
use super::limit_flags::LimitFlags;
use super::option_flag::option;
use super::rule_flags::RuleFlags;
use crate::protocol::{Engine, Launch};
use crate::referee::analysis::Analyst;
use crate::referee::limits::EngineLimits;
use crate::referee::path::{Path, without_comment};
use crate::referee::records::Records;
use crate::rules::{Rules, excerpt};

const USUAL_TIME: Duration = Duration::from_millis(500);

/// Score every move of a position, or find the mistakes of a game
#[derive(Debug, clap::Args)]
#[command(after_help = "With no limit, each position gets 500 ms. Records carry their own rules.

Examples:
  sower analyze '4,4,0,5,5,5/4,4,4,4,4,4 1 0 s' 'startpos moves 3 6'
  sower analyze games.jsonl --game 7 --movetime 200")]
pub(crate) struct Args {
    /// A FEN, a list of moves, a file with one of those on each line, or a record file
    /// [default: stdin]
    #[arg(value_name = "POSITION|FILE")]
    inputs: Vec<String>,
    /// Of a record file, only the game of this number. May be repeated
    #[arg(long, value_name = "N")]
    game: Vec<u32>,
    /// The least that a move must cost to count as a mistake
    #[arg(long, default_value_t = 1.0, value_name = "SEEDS")]
    mistake: f64,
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

struct AnalysisRun<'a> {
    args: &'a Args,
    rules: Rules,
    analyst: Analyst,
    printed: u64,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (rules, mistake) = (args.rules.rules()?, args.mistake);
    ensure!(mistake >= 0.01, "--mistake is {mistake}, expected at least 0.01 seeds");
    ensure!(
        !(args.inputs.is_empty() && io::stdin().is_terminal()),
        "nothing to analyse: give a position, such as startpos, or a file (see --help)"
    );
    let engine = Engine::start(&Launch::given_or_this_binary(args.engine.as_deref())?)?;
    for text in &args.option {
        let (name, value) = option(text)?;
        engine.set_option(&name, value)?;
    }
    let mut limits = args.limits.limits();
    if limits == EngineLimits::default() {
        limits.movetime = Some(USUAL_TIME);
    }
    let mut run =
        AnalysisRun { args: &args, rules, analyst: Analyst::new(engine, limits)?, printed: 0 };
    if args.inputs.is_empty() {
        run.file("-")?;
    }
    args.inputs.iter().try_for_each(|input| run.argument(input))?;
    ensure!(run.printed > 0, "nothing to analyse: no position or matching game was given");
    Ok(ExitCode::SUCCESS)
}

impl AnalysisRun<'_> {
    fn argument(&mut self, text: &str) -> anyhow::Result<()> {
        match Path::parse(text, self.rules) {
            Ok(path) => self.position(&path),
            // No position has a full stop in it.
            Err(_)
                if text == "-" || text.contains('.') || std::fs::exists(text).unwrap_or(false) =>
            {
                self.file(text)
            }
            Err(cause) => bail!("'{}' is neither a file nor a position: {cause}", excerpt(text)),
        }
    }

    fn file(&mut self, path: &str) -> anyhow::Result<()> {
        let (name, lines) = open(path.as_ref())?;
        let mut lines = lines
            .filter(|line| !line.as_ref().is_ok_and(|line| without_comment(&line.text).is_none()))
            .peekable();
        if let Some(Ok(first)) = lines.peek()
            && first.text.trim_start().starts_with('{')
        {
            return self.games(&name, Records::from_lines(lines));
        }
        for line in lines {
            let line = line.with_context(|| name.clone())?;
            let path = Path::parse(without_comment(&line.text).unwrap_or_default(), self.rules);
            self.position(&path.with_context(|| format!("{name}: line {}", line.number))?)?;
        }
        Ok(())
    }

    fn position(&mut self, path: &Path) -> anyhow::Result<()> {
        let analysis = self.analyst.analyse(path)?;
        self.print(&analysis)
    }

    fn games(&mut self, name: &str, records: Records) -> anyhow::Result<()> {
        let threshold = (self.args.mistake * 100.0).round() as i32;
        for_each_record(name, records, |record| {
            if !(self.args.game.is_empty() || self.args.game.contains(&record.game)) {
                return Ok(());
            }
            let review = self.analyst.review(&record, threshold);
            self.print(&review.with_context(|| format!("{name}: game {}", record.game))?)
        })
    }

    fn print(&mut self, result: &(impl Display + Serialize)) -> anyhow::Result<()> {
        let text = match (self.args.json, self.printed) {
            (true, _) => serde_json::to_string(result)? + "\n",
            (false, 0) => result.to_string(),
            (false, _) => format!("\n{result}"),
        };
        self.printed += 1;
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
