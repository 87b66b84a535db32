//! `sower solve`: exact values, one line a position.

mod answer;
mod certificate;
mod flags;
mod interrupt;
mod progress;
mod report;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};

use super::input_file::open;
use super::work_unit::UnitLine;
use crate::files::LineError;
use crate::notation;
use crate::rules::{Game, Rules};
use answer::Answerer;
pub(crate) use flags::Args;
pub(super) use report::SolveReport;
use report::write_refusal;

/// The exit code when nothing went wrong, but some answer has only bounds.
pub(super) const UNSOLVED: u8 = 3;

struct SolveRun<'a> {
    args: &'a Args,
    rules: Rules,
    answerer: Answerer<'a>,
    /// The lines of lists that got an error for their answer.
    refused: u64,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rules = args.rules.rules()?;
    let mut run = SolveRun { args: &args, rules, answerer: Answerer::new(&args)?, refused: 0 };
    if args.position.is_empty() {
        if io::stdin().is_terminal() || !run.answer_list("-")? {
            let _ = writeln!(io::stderr(), "no position was given, so this solves the start");
            run.answer_alone(Game::start(run.rules))?;
        }
    } else {
        run.answer_arguments()?;
    }
    let (refused, unsolved) = (run.refused, run.answerer.unsolved);
    // The system takes gigabytes back faster at exit than they can be handed back one by one.
    std::mem::forget(run);
    ensure!(refused == 0, "{refused} of the positions could not be solved: see their lines");
    Ok(if unsolved == 0 { ExitCode::SUCCESS } else { UNSOLVED.into() })
}

/// Whether an argument that is no position was meant as a file, even one that is missing.
fn names_a_file(argument: &str) -> bool {
    let path = Path::new(argument);
    let extension = path.extension().and_then(|extension| extension.to_str());
    argument == "-"
        || path.exists()
        || extension.is_some_and(|name| !name.is_empty() && name.chars().all(char::is_alphabetic))
}

impl SolveRun<'_> {
    /// The arguments are one position, or else lists.
    fn answer_arguments(&mut self) -> anyhow::Result<()> {
        let arguments = &self.args.position;
        let text = arguments.join(" ");
        // The usual notation goes before a file of the same name, and a file before other forms.
        if notation::parse(&text, self.rules).is_err()
            && arguments.iter().all(|argument| names_a_file(argument))
        {
            return arguments.iter().try_for_each(|name| self.answer_list(name).map(drop));
        }
        let reading = notation::read(&text, self.rules)?;
        if let Some(note) = reading.note {
            let _ = writeln!(io::stderr(), "note: {note}");
        }
        self.answer_alone(reading.game)
    }

    fn answer_alone(&mut self, game: Game) -> anyhow::Result<()> {
        self.answerer.interrupt.defer();
        self.answerer.solve(game)?.write(self.args.json)?;
        self.finish_answer()
    }

    fn finish_answer(&mut self) -> anyhow::Result<()> {
        let certified = self.answerer.certify();
        self.answerer.interrupt.answered();
        certified
    }

    /// Answers each position with one line, a bad one too. Returns whether there was any input.
    fn answer_list(&mut self, file: &str) -> anyhow::Result<bool> {
        let ((name, lines), mut had_lines) = (open(file.as_ref())?, false);
        let named = if self.args.position.len() > 1 { format!("{name}: ") } else { String::new() };
        for line in lines {
            had_lines = true;
            self.answerer.interrupt.defer();
            let answer = match line {
                Err(error @ LineError::Io(_)) => return Err(error).context(name),
                Err(error) => Err(anyhow!("{named}{error}")),
                Ok(line) => {
                    let place = format!("{named}line {}", line.number);
                    self.answer_line(&line.text, &place).context(place)
                }
            };
            match answer {
                Ok(report) => report.map_or(Ok(()), |report| report.write(self.args.json))?,
                Err(error) => {
                    self.refused += 1;
                    write_refusal(&error, self.args.json)?;
                }
            }
            self.finish_answer()?;
        }
        Ok(had_lines)
    }

    /// `None` for a blank line or a comment.
    fn answer_line(&mut self, text: &str, place: &str) -> anyhow::Result<Option<SolveReport>> {
        if UnitLine::is_meant(text) {
            return self.answerer.solve_unit(text, self.rules).map(Some);
        }
        let Some(reading) = notation::read_line(text, self.rules).transpose()? else {
            return Ok(None);
        };
        if let Some(note) = reading.note {
            let _ = writeln!(io::stderr(), "note: {place}: {note}");
        }
        self.answerer.solve(reading.game).map(Some)
    }
}
