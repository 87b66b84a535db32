//! `sower solve`: exact values, one line a position.

mod answer;
mod flags;
mod interrupt;
mod progress;
mod report;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};

use super::input_file::{is_file, open, say};
use super::interrupt::INTERRUPTED;
use super::work_unit::UnitLine;
use crate::files::LineError;
use crate::notation::{self, ListReader};
use crate::rules::{Game, StatedRules};
use answer::Answerer;
pub(crate) use flags::Args;
pub(super) use progress::ProgressDisplay;
pub(super) use report::SolveReport;
use report::write_refusal;

/// The exit code when nothing went wrong, but some answer has only bounds.
pub(super) const UNSOLVED: u8 = 3;

struct SolveRun<'a> {
    args: &'a Args,
    flags: StatedRules,
    answerer: Answerer<'a>,
    /// The lines of lists that got an error for their answer.
    refused: u64,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let flags = args.rules.stated()?;
    let mut run = SolveRun { args: &args, flags, answerer: Answerer::new(&args)?, refused: 0 };
    if !args.position.is_empty() {
        run.answer_arguments()?;
    } else if io::stdin().is_terminal() {
        say("no position was given, so this solves the start");
        run.answer_alone(Game::start(args.rules.rules()?))?;
    } else {
        run.answer_list("-")?;
    }
    let (refused, unsolved) = (run.refused, run.answerer.unsolved);
    // The system takes gigabytes back faster at exit than they can be handed back one by one.
    std::mem::forget(run);
    ensure!(refused == 0, "{refused} of the positions could not be solved: see their lines");
    Ok(if unsolved == 0 { ExitCode::SUCCESS } else { UNSOLVED.into() })
}

impl SolveRun<'_> {
    /// The arguments are one position, or else lists.
    fn answer_arguments(&mut self) -> anyhow::Result<()> {
        let arguments = &self.args.position;
        let text = arguments.join(" ");
        let reading = notation::read(&text, self.flags);
        // The usual notation goes before a file of the same name, and a file before other forms.
        if !reading.as_ref().is_ok_and(|reading| reading.note.is_none())
            && arguments.iter().all(|argument| is_file(argument))
        {
            return arguments.iter().try_for_each(|name| self.answer_list(name));
        }
        let reading = reading?;
        reading.note.iter().for_each(|note| say(&format!("note: {note}")));
        self.answer_alone(reading.game)
    }

    fn answer_alone(&mut self, game: Game) -> anyhow::Result<()> {
        self.answerer.interrupt.defer();
        self.answerer.solve(game)?.write(self.args.json)?;
        self.finish_answer()
    }

    fn finish_answer(&mut self) -> anyhow::Result<()> {
        let certified = self.answerer.certify();
        if self.answerer.interrupt.answered() {
            return certified;
        }
        certified.unwrap_or_else(|error| say(&format!("error: {error:#}")));
        std::process::exit(INTERRUPTED.into())
    }

    /// Answers each position with one line, a bad one too.
    fn answer_list(&mut self, file: &str) -> anyhow::Result<()> {
        let (name, lines) = open(file.as_ref())?;
        let (mut reader, mut is_empty) = (ListReader::new(self.flags), true);
        let named = if self.args.position.len() > 1 { format!("{name}: ") } else { String::new() };
        for line in lines {
            self.answerer.interrupt.defer();
            let answer = match line {
                Err(error @ LineError::Io(_)) => return Err(error).context(name),
                Err(error) => Err(anyhow!("{named}{error}")),
                Ok(line) => {
                    let place = format!("{named}line {}", line.number);
                    self.answer_line(&mut reader, &line.text, &place).context(place)
                }
            };
            is_empty &= matches!(answer, Ok(None));
            match answer {
                Ok(report) => report.map_or(Ok(()), |report| report.write(self.args.json))?,
                Err(error) => {
                    self.refused += 1;
                    write_refusal(&error, self.args.json)?;
                }
            }
            self.finish_answer()?;
        }
        ensure!(!is_empty, "{name} has no position: to solve the start, give startpos");
        Ok(())
    }

    /// `None` for a blank line or a comment.
    fn answer_line(
        &mut self,
        reader: &mut ListReader,
        text: &str,
        place: &str,
    ) -> anyhow::Result<Option<SolveReport>> {
        if UnitLine::is_meant(text) {
            let unit: UnitLine =
                serde_json::from_str(text).context("it is not a whole work unit")?;
            let rules = unit.rules_under(self.flags)?;
            return self.answerer.solve_unit(unit, rules).map(Some);
        }
        let Some(reading) = reader.read(text).transpose()? else {
            return Ok(None);
        };
        reading.note.iter().for_each(|note| say(&format!("note: {place}: {note}")));
        self.answerer.solve(reading.game).map(Some)
    }
}
