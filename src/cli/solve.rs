//! `sower solve`: exact values, one line a position.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::input_file::open;
use super::rule_flags::RuleFlags;
use super::solution::{SolutionReport, write_refusal};
use super::thread_flag::ThreadFlag;
use crate::engine::{MAX_MIB, PvLine, Request, Searcher};
use crate::platform::memory_limit;
use crate::protocol::Bound;
use crate::referee::path::{Path, without_comment};
use crate::rules::{Position, Rules};

const DEFAULT_MEMORY_MIB: u64 = 8192;
/// How often progress is shown on a terminal, and in a log.
const PROGRESS_INTERVALS: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];

/// Prove the exact final margin of a position, and give a perfect line
#[derive(Debug, clap::Args)]
#[command(after_help = "Margins are for the side to move. BoundsDisplay goes to stderr.

Examples:
  sower solve --pits 6 --seeds 4 startpos
  sower solve --all-moves '2,7,0,1,2,7/7,2,1,1,8,2 3 5 n'
  sower solve --json < positions.txt")]
pub(crate) struct Args {
    /// A FEN, startpos, or either followed by moves [default: one a line from stdin, or the start
    /// if stdin is a terminal or empty]
    #[arg(value_name = "FEN")]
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
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut run = SolveRun {
        args: &args,
        rules: args.rules.rules()?,
        searcher: Searcher::default(),
        sized_for: None,
    };
    run.searcher.set_table_path(args.tables.as_deref())?;
    let had_lines = args.position.is_empty() && !io::stdin().is_terminal() && run.answer_stdin()?;
    if !had_lines {
        if args.position.is_empty() {
            let _ = writeln!(io::stderr(), "no position was given, so this solves the start");
        }
        run.solve(&args.position.join(" "))?.write(args.json)?;
    }
    // The system takes gigabytes back faster at exit than they can be handed back one by one.
    std::mem::forget(run);
    Ok(ExitCode::SUCCESS)
}

impl SolveRun<'_> {
    /// Answers each position with one line, a bad one too. Returns whether there was any input.
    fn answer_stdin(&mut self) -> anyhow::Result<bool> {
        let (mut had_lines, mut refused) = (false, 0);
        for line in open("-".as_ref())?.1 {
            had_lines = true;
            let solution = match line {
                Err(error @ crate::files::LineError::Io(_)) => return Err(error.into()),
                Err(error) => Err(error.into()),
                Ok(line) => match without_comment(&line.text) {
                    Some(text) => self.solve(text).with_context(|| format!("line {}", line.number)),
                    None => continue,
                },
            };
            match solution {
                Ok(solution) => solution.write(self.args.json)?,
                Err(error) => {
                    refused += 1;
                    write_refusal(&error, self.args.json)?;
                }
            }
        }
        ensure!(refused == 0, "{refused} of the positions could not be solved: see their lines");
        Ok(had_lines)
    }

    fn solve(&mut self, text: &str) -> anyhow::Result<SolutionReport> {
        let position = *Path::parse(text, self.rules)?.position();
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
        let seeds = position.seeds_in_play();
        if self.sized_for < Some(seeds) {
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

/// The bounds so far, shown on stderr now and then.
struct BoundsDisplay {
    bounds: [Option<i32>; 2],
    shown: Instant,
    interval: Duration,
}

impl BoundsDisplay {
    fn new() -> BoundsDisplay {
        let interval = PROGRESS_INTERVALS[usize::from(!io::stderr().is_terminal())];
        BoundsDisplay { bounds: [None; 2], shown: Instant::now(), interval }
    }

    fn show(&mut self, line: &PvLine) {
        let before = self.bounds;
        match line.bound {
            Bound::Lower => self.bounds[0] = Some(line.centiseeds / 100),
            Bound::Upper => self.bounds[1] = Some(line.centiseeds / 100),
            Bound::Estimate => {}
            Bound::Proven => return,
        }
        let news = self.bounds != before && line.elapsed >= PROGRESS_INTERVALS[0];
        if line.rank == 1 && (news || self.shown.elapsed() >= self.interval) {
            self.shown = Instant::now();
            let [least, most] =
                self.bounds.map(|bound| bound.map_or("?".into(), |margin| margin.to_string()));
            let (seconds, nodes, best) = (line.elapsed.as_secs_f64(), line.nodes, line.moves[0]);
            let _ = writeln!(
                io::stderr(),
                "{seconds:.1} s  {nodes} nodes  margin from {least} to {most}  best so far {best}"
            );
        }
    }
}
