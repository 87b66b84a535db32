//! `sower distribute`: rounds of work units, handed to workers until the position is solved.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use crossbeam_channel::{Receiver, Sender};

use super::results::{AnswerFlags, MOST_UNITS, Role, UnitResults};
use super::worker::{Event, Feed, Worker, WorkerCommand};
use crate::cli::input_file::say;
use crate::cli::interrupt::{self, INTERRUPTED};
use crate::cli::rule_flags::RuleFlags;
use crate::cli::work_unit::UnitLine;
use crate::engine::MAX_MIB;
use crate::files::is_same_file;
use crate::referee::time_control::MAX_MILLISECONDS;
use crate::search::MAX_THREADS;

const UNITS_PER_WORKER: usize = 8;
const LEAST_UNITS: usize = 64;
const REPORT_INTERVAL: Duration = Duration::from_secs(10);
/// How long workers get to end by themselves, and again after a signal.
const GRACE: Duration = Duration::from_secs(2);

/// Solve one position on many machines, through ssh, Slurm or GNU parallel
#[derive(Debug, clap::Args)]
#[command(
    after_help = "A worker is any command that runs sower. It is given `solve` and the flags for it, and then
work units on stdin. One that fails is started again, and is dropped after three failures in a row.
After a stop or a failure, the same command goes on from the results.

Examples:
  sower distribute --seeds 5 --worker 'ssh one sower' --worker 'ssh two sower' startpos results.jsonl
  sower distribute --seeds 5 --worker 'srun --ntasks 1 --mem 2500 sower' --copies 16 startpos results.jsonl"
)]
pub(crate) struct DistributeArgs {
    /// The position to solve, as one argument: a FEN or startpos, with any moves after it
    position: String,
    /// The file that keeps the results, which is made if it is missing
    results: PathBuf,
    /// A command that runs sower, such as 'ssh host sower'. Repeat it for each machine
    #[arg(long, required = true, value_name = "COMMAND")]
    worker: Vec<WorkerCommand>,
    /// How many of each worker to run at once
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    copies: u16,
    /// Give each worker its share of a round at once, and close its input, as GNU parallel needs
    #[arg(long)]
    batch: bool,
    /// How many units a round should have [default: 8 a worker, and at least 64]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_UNITS as i64))]
    units: Option<u32>,
    #[command(flatten)]
    answer: AnswerFlags,
    #[command(flatten)]
    each: SolveFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "For each worker")]
struct SolveFlags {
    /// Threads to work on
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    /// The most memory for tables and hash, in MiB
    #[arg(long, default_value_t = 2048, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=MAX_MIB as u64))]
    memory: u64,
    /// A table file from `sower tables build`, or a folder of them, as the worker sees it
    #[arg(long, value_name = "PATH")]
    tables: Option<PathBuf>,
    /// Give up on a unit after this many milliseconds, and split it further
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MAX_MILLISECONDS))]
    movetime: Option<u64>,
}

impl SolveFlags {
    fn arguments(&self) -> Vec<OsString> {
        let SolveFlags { threads, memory, tables, movetime } = self;
        let mut words =
            vec!["solve".into(), format!("--threads={threads}"), format!("--memory={memory}")];
        words.extend(movetime.map(|ms| format!("--movetime={ms}")));
        let tables = tables.iter().flat_map(|path| ["--tables".into(), path.into()]);
        words.into_iter().map(OsString::from).chain(tables).collect()
    }
}

struct Dispatcher {
    results: UnitResults,
    file: File,
    queue: Sender<Vec<UnitLine>>,
    events: Receiver<Event>,
    signals: Receiver<()>,
    /// Those that have not been dropped.
    workers: usize,
}

pub(crate) fn run_distribute(args: DistributeArgs) -> anyhow::Result<ExitCode> {
    let (flags, certify) = (args.rules.stated()?, args.answer.certificate.is_some());
    let name = || args.results.display().to_string();
    ensure!(args.results != Path::new("-"), "the results need a file, and cannot go to '-'");
    let earlier = Vec::from_iter(args.results.exists().then(|| args.results.clone()));
    let results = UnitResults::read(&args.position, flags, &earlier, Role::Progress, certify)?;
    let certificate = args.answer.reserve(results.root())?;
    let file = open_to_append(&args.results).with_context(name)?;
    let is_shared = args.answer.certificate.iter().any(|path| is_same_file(path, &args.results));
    ensure!(!is_shared, "the certificate needs a file of its own");

    let (signal, signals) = crossbeam_channel::unbounded();
    interrupt::listen(move || _ = signal.send(()))?;
    let ((queue, units), (report, events)) =
        (crossbeam_channel::unbounded(), crossbeam_channel::unbounded());
    let root = results.root();
    let greeting = UnitLine::new(root, &[], root.possible_margins()[0], false);
    let feed = Feed { units, report, greeting, is_batch: args.batch };
    let commands = args.worker.iter().flat_map(|it| std::iter::repeat_n(it, args.copies.into()));
    let start = |(number, command): (_, &WorkerCommand)| {
        Worker::start(number, command.with(args.each.arguments()), feed.clone())
    };
    let workers = (1..).zip(commands).map(start).collect::<io::Result<Vec<_>>>()?;
    drop(feed);

    let mut dispatcher =
        Dispatcher { results, file, queue, events, signals, workers: workers.len() };
    let usual = (UNITS_PER_WORKER * workers.len()).clamp(LEAST_UNITS, MOST_UNITS);
    let is_solved = dispatcher.run(args.units.map_or(usual, |units| units as usize), args.batch);
    let Dispatcher { mut results, queue, events, .. } = dispatcher;
    drop(queue);
    let await_workers = || {
        let deadline = Instant::now() + GRACE;
        while events.recv_deadline(deadline).is_ok() {}
    };
    if matches!(is_solved, Ok(true)) {
        await_workers();
    }
    drop(workers);
    await_workers();

    let backed_up = results.back_up();
    let is_solved = is_solved.with_context(|| {
        let [at_least, at_most] = results.bounds();
        format!("the solve is unfinished at {at_least}..{at_most}, and {} has its results", name())
    })?;
    backed_up?;
    let code = results.answer(certificate.filter(|_| is_solved), args.answer.json)?;
    Ok(if is_solved { code } else { INTERRUPTED.into() })
}

/// Ends a line that a killed run left unfinished.
fn open_to_append(path: &Path) -> io::Result<File> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let mut start = [0; 2];
    if file.read(&mut start)? > 0 {
        if matches!(start, [0xff, 0xfe] | [0xfe, 0xff]) {
            return Err(io::Error::other("it is UTF-16, and results can be added only to UTF-8"));
        }
        let mut last = [0];
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        if last != *b"\n" {
            file.write_all(b"\n")?;
        }
    }
    Ok(file)
}

impl Dispatcher {
    /// Returns whether the position was solved before a signal came.
    fn run(&mut self, units: usize, is_batch: bool) -> anyhow::Result<bool> {
        loop {
            let mut round = self.results.next_round(units)?;
            let size = round.len();
            if size == 0 {
                return Ok(true);
            }
            // The largest units come first, so batches are dealt like cards.
            let mut shares = vec![Vec::new(); if is_batch { self.workers.min(size) } else { size }];
            let turns = (0..shares.len()).cycle();
            round.drain(..).zip(turns).for_each(|(unit, turn)| shares[turn].push(unit));
            shares.into_iter().for_each(|share| _ = self.queue.send(share));
            if !self.collect(size)? {
                return Ok(false);
            }
            self.results.back_up()?;
        }
    }

    /// Waits for a round's answers. Returns whether they all came before a signal did.
    fn collect(&mut self, size: usize) -> anyhow::Result<bool> {
        let (mut answered, ticks) = (0, crossbeam_channel::tick(REPORT_INTERVAL));
        while answered < size {
            let event = crossbeam_channel::select_biased! {
                recv(self.signals) -> _ => return Ok(false),
                recv(self.events) -> event => event.context("no worker is left")?,
                recv(ticks) -> _ => {
                    say(&format!("{answered} of {size} units are answered"));
                    continue;
                }
            };
            match event {
                Event::Answer { worker, text, result } => {
                    let is_of_use = self
                        .results
                        .add(&result)
                        .with_context(|| format!("the answer of {worker}"))?;
                    ensure!(is_of_use, "{worker} gives no certificates: it may be an older Sower");
                    self.file
                        .write_all((text + "\n").as_bytes())
                        .context("cannot keep a result")?;
                    answered += 1;
                }
                Event::Failure { cause, unanswered, is_dropped } => {
                    self.workers -= usize::from(is_dropped);
                    if self.workers == 0 {
                        bail!("every worker has failed. The last was {cause}");
                    }
                    let next = if is_dropped { "is dropped" } else { "will be started again" };
                    say(&format!("warning: a worker failed, and {next}: {cause}"));
                    if !unanswered.is_empty() {
                        let _ = self.queue.send(unanswered);
                    }
                }
            }
        }
        Ok(true)
    }
}
