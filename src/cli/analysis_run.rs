//! What `sower analyze` and `sower review` share: the engine's flags, and printing result by result.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use serde::Serialize;

use super::game_inputs::GameInput;
use super::input_file::say;
use super::interrupt::{self, INTERRUPTED};
use super::limit_flags::LimitFlags;
use super::option_flag::option;
use super::rule_flags::RuleFlags;
use crate::coach::MISTAKE_CENTISEEDS;
use crate::files::LineError;
use crate::protocol::{Engine, Launch};
use crate::records::{ReadError, Record};
use crate::referee::analysis::{AccuracyTotals, Analyst, PROOF_TIME_MS, Review};
use crate::referee::limits::EngineLimits;
use crate::rules::{StatedRules, printable};

const USUAL_TIME: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
pub(super) struct AnalysisFlags {
    /// Of a file of games, only the game of this number. May be repeated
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
    pub summary: bool,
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

/// Which games a subcommand reviews, and how it shows one to a person.
pub(super) trait Presentation {
    fn wants(&self, record: &Record) -> bool;
    fn text(
        &self,
        analyst: &mut Analyst,
        record: &Record,
        review: &Review,
    ) -> anyhow::Result<String>;
}

pub(super) struct AnalysisRun<'a> {
    args: &'a AnalysisFlags,
    pub flags: StatedRules,
    pub analyst: Analyst,
    accuracy: Arc<Mutex<AccuracyTotals>>,
    /// There is one input, so its refusal has no place to keep.
    is_alone: bool,
    pub printed: u64,
    refused: u64,
    first_refusal: Option<anyhow::Error>,
}

impl AnalysisFlags {
    pub(super) fn stated_rules(&self) -> anyhow::Result<StatedRules> {
        Ok(self.rules.stated()?)
    }
}

impl<'a> AnalysisRun<'a> {
    pub(super) fn start(
        args: &'a AnalysisFlags,
        is_alone: bool,
    ) -> anyhow::Result<AnalysisRun<'a>> {
        let (flags, mistake) = (args.stated_rules()?, args.mistake);
        ensure!(mistake >= 0.01, "--mistake is {mistake}, expected at least 0.01 seeds");
        let engine = Engine::start(&Launch::given_or_this_binary(args.engine.as_deref())?)?;
        let mut limits = args.limits.limits();
        if limits == EngineLimits::default() {
            limits.movetime = Some(USUAL_TIME);
            // Not every engine has this option.
            let _ = engine.set_option("ProofTime", PROOF_TIME_MS);
        }
        for text in &args.option {
            let (name, value) = option(text)?;
            if ["level", "uci_elo", "uci_limitstrength"].contains(&&*name.to_lowercase()) {
                say(&format!("note: analysis is always at full strength, so {name} has no effect"));
            }
            engine.set_option(&name, value)?;
        }
        let accuracy = Arc::default();
        if args.summary {
            summarise_on_interrupt(Arc::clone(&accuracy), args.json)?;
        }
        let analyst = Analyst::new(engine, limits, args.solve)?;
        Ok(AnalysisRun {
            args,
            flags,
            analyst,
            accuracy,
            is_alone,
            printed: 0,
            refused: 0,
            first_refusal: None,
        })
    }

    pub(super) fn games(
        &mut self,
        mut input: GameInput,
        shown: &dyn Presentation,
    ) -> anyhow::Result<()> {
        let (threshold, numbers) = ((self.args.mistake * 100.0).round() as i32, &self.args.game);
        let (name, mut is_empty) = (input.name.clone(), true);
        let is_chosen = |number| numbers.is_empty() || numbers.contains(&number);
        while let Some(game) = input.games.next() {
            is_empty = false;
            match game {
                Ok(record) if is_chosen(record.game) && shown.wants(&record) => {
                    input.say_notes(&record);
                    let place = || format!("{name}: game {}", record.game);
                    let review = self.analyst.review(&record, threshold).with_context(place)?;
                    self.accuracy.lock().expect("no holder panics").add(&review);
                    if self.args.json && !self.args.summary {
                        self.print("", &review)?;
                    } else if !self.args.summary {
                        let text =
                            shown.text(&mut self.analyst, &record, &review).with_context(place)?;
                        self.print(text, ())?;
                    }
                }
                Ok(_) => {}
                Err(ReadError::Contradicted { game, .. }) if !is_chosen(game) => {}
                Err(error @ ReadError::Line(LineError::Io(_) | LineError::TooLong { .. })) => {
                    return self.refuse(anyhow!("{name}: {error}"));
                }
                Err(error) => self.refuse(anyhow!("{name}: {error}"))?,
            }
        }
        input.warn_if_cut_short();
        if is_empty { self.refuse_input(anyhow!("{name} holds no whole game")) } else { Ok(()) }
    }

    /// Prints the players' accuracies, and fails if an input was refused or there was none.
    pub(super) fn finish(mut self, if_empty: &str) -> anyhow::Result<ExitCode> {
        // While this is held, an interrupt waits for the whole summary.
        let totals = Arc::clone(&self.accuracy);
        let mut held = totals.lock().expect("no holder panics");
        let accuracy = std::mem::take(&mut *held);
        if !accuracy.is_empty() && (self.args.summary || !self.args.json) {
            let accuracies = accuracy.accuracies();
            self.print(&accuracies, &accuracies)?;
        }
        match (self.first_refusal, self.refused) {
            (Some(only), 1) => Err(only),
            (Some(first), count) => {
                Err(first.context(format!("{count} inputs were refused, the first")))
            }
            (None, _) if self.printed > 0 => Ok(ExitCode::SUCCESS),
            (None, _) => bail!("{if_empty}"),
        }
    }

    pub(super) fn refuse_input(&mut self, error: anyhow::Error) -> anyhow::Result<()> {
        if self.is_alone && !self.args.json { Err(error) } else { self.refuse(error) }
    }

    /// Stands in for the answer, so that the others keep their places.
    pub(super) fn refuse(&mut self, error: anyhow::Error) -> anyhow::Result<()> {
        self.refused += 1;
        let cause = format!("{error:#}");
        self.first_refusal.get_or_insert(error);
        self.print(format!("error: {}\n", printable(&cause)), serde_json::json!({"error": cause}))
    }

    pub(super) fn print(&mut self, text: impl Display, json: impl Serialize) -> anyhow::Result<()> {
        let text = match (self.args.json, self.printed) {
            (true, _) => serde_json::to_string(&json)? + "\n",
            (false, 0) => text.to_string(),
            (false, _) => format!("\n{text}"),
        };
        self.printed += 1;
        Ok(io::stdout().write_all(text.as_bytes())?)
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
