//! `sower solve`: exact values, one line a position.

mod bounds;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};

use super::input_file::open;
use super::rule_flags::RuleFlags;
use super::solution::{SolutionReport, write_refusal};
use super::thread_flag::ThreadFlag;
use crate::engine::{MAX_MIB, Request, Searcher};
use crate::files::LineError;
use crate::platform::memory_limit;
use crate::protocol::GameHistory;
use crate::rules::{Position, Rules};
use bounds::BoundsDisplay;

const DEFAULT_MEMORY_MIB: u64 = 8192;

/// Prove the exact final margin of a position, and give a perfect line
#[derive(Debug, clap::Args)]
#[command(after_help = "Margins are for the side to move. Progress goes to stderr.

Examples:
  sower solve --pits 6 --seeds 4 startpos
  sower solve --all-moves '2,7,0,1,2,7/7,2,1,1,8,2 3 5 n'
  sower solve --json positions.txt")]
pub(crate) struct Args {
    /// A position, such as a FEN or startpos with any moves after it, or files with one on each
    /// line [default: stdin, or the start if that is a terminal or empty]
    #[arg(value_name = "POSITION|FILE")]
    position: Vec<String>,
    /// Solve every move, not only the best
    #[arg(long)]
    all_moves: bool,
    /// Prove only win, draw or loss, which is faster
    #[arg(long)]
    outcome: bool,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadFlag,
    /// The most memory for tables and hash, in MiB [default: 8192, or half of what the machine or
    /// container has]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=MAX_MIB as u64))]
    memory: Option<u64>,
    /// A table file from `sower tables build`, or a folder of them
    #[arg(long, value_name = "PATH")]
    tables: Option<PathBuf>,
    /// Keep the costly proofs in this file, and go on from those that it holds
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

struct SolveRun<'a> {
    args: &'a Args,
    rules: Rules,
    searcher: Searcher,
    /// The most seeds in play that the memory has been laid out for.
    sized_for: Option<u32>,
    /// The lines of lists that got an error for their answer.
    refused: u64,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut run = SolveRun {
        args: &args,
        rules: args.rules.rules()?,
        searcher: Searcher::default(),
        sized_for: None,
        refused: 0,
    };
    run.searcher.set_table_path(args.tables.as_deref())?;
    if args.position.is_empty() {
        if io::stdin().is_terminal() || !run.answer_list("-")? {
            let _ = writeln!(io::stderr(), "no position was given, so this solves the start");
            run.solve(Position::start(run.rules))?.write(args.json)?;
        }
    } else {
        run.answer_arguments()?;
    }
    let refused = run.refused;
    // The system takes gigabytes back faster at exit than they can be handed back one by one.
    std::mem::forget(run);
    ensure!(refused == 0, "{refused} of the positions could not be solved: see their lines");
    Ok(ExitCode::SUCCESS)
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
        let Args { position: arguments, json, .. } = self.args;
        let text = arguments.join(" ");
        // The usual notation goes before a file of the same name, and a file before other forms.
        if GameHistory::parse(&text, self.rules).is_err()
            && arguments.iter().all(|argument| names_a_file(argument))
        {
            return arguments.iter().try_for_each(|name| self.answer_list(name).map(drop));
        }
        let reading = GameHistory::read(&text, self.rules)?;
        if let Some(note) = reading.note {
            let _ = writeln!(io::stderr(), "note: {note}");
        }
        Ok(self.solve(*reading.game.position())?.write(*json)?)
    }

    /// Answers each position with one line, a bad one too. Returns whether there was any input.
    fn answer_list(&mut self, file: &str) -> anyhow::Result<bool> {
        let ((name, lines), mut had_lines) = (open(file.as_ref())?, false);
        let named = if self.args.position.len() > 1 { format!("{name}: ") } else { String::new() };
        for line in lines {
            had_lines = true;
            let solution = match line {
                Err(error @ LineError::Io(_)) => return Err(error).context(name),
                Err(error) => Err(anyhow!("{named}{error}")),
                Ok(line) => {
                    let Some(reading) = GameHistory::read_line(&line.text, self.rules) else {
                        continue;
                    };
                    let place = format!("{named}line {}", line.number);
                    if let Some(note) = reading.as_ref().ok().and_then(|read| read.note.as_ref()) {
                        let _ = writeln!(io::stderr(), "note: {place}: {note}");
                    }
                    let position = reading.map(|reading| *reading.game.position());
                    position.map_err(Into::into).and_then(|at| self.solve(at)).context(place)
                }
            };
            match solution {
                Ok(solution) => solution.write(self.args.json)?,
                Err(error) => {
                    self.refused += 1;
                    write_refusal(&error, self.args.json)?;
                }
            }
        }
        Ok(had_lines)
    }

    fn solve(&mut self, position: Position) -> anyhow::Result<SolutionReport> {
        self.prepare(&position)?;
        let lines = if self.args.all_moves { usize::MAX } else { 1 };
        let mut request =
            Request::new(position).with_lines(lines).with_threads(self.args.threads.count());
        (request.limits.solve, request.outcome_only) = (true, self.args.outcome);
        let mut progress = BoundsDisplay::new();
        let result = self.searcher.search_with_progress(request, |line| progress.show(line))?;
        Ok(SolutionReport::new(&position, &result.lines, self.args.all_moves, self.args.outcome))
    }

    fn prepare(&mut self, position: &Position) -> anyhow::Result<()> {
        if let Some(misfit) = self.searcher.table_misfit(position) {
            return Err(misfit.into());
        }
        if !position.is_over() {
            self.searcher.check_journal(position)?;
        }
        let seeds = position.seeds_in_play();
        if self.sized_for < Some(seeds) {
            // If what follows fails, the next position must open the journal again.
            self.sized_for = None;
            let mib = self.args.memory.unwrap_or(DEFAULT_MEMORY_MIB.min(memory_limit() >> 21));
            self.searcher.set_solving_memory(mib as usize, seeds)?;
            if let Some(path) = &self.args.journal {
                let restored = self.searcher.open_journal(path, position)?;
                if restored > 0 {
                    let _ =
                        writeln!(io::stderr(), "going on from {restored} proofs in the journal");
                }
            }
            self.sized_for = Some(seeds);
        }
        Ok(())
    }
}
