//! `sower book`: opening books in files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::input_file::say;
use super::rule_flags::RuleFlags;
use super::solve::ProgressDisplay;
use super::thread_flag::ThreadFlag;
use crate::book::{Book, BookBuilder, BuildSettings, Contents, Stage};
use crate::engine::{MAX_MIB, Request};
use crate::files::{check_creatable, write_atomically};
use crate::rules::{GameId, Position, RuleOption, counted};
use crate::solver::{Provision, Solver};

/// A build that is killed loses at most this much work, and that on the proof in hand.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// Saving takes at most one part in so many of the time.
const SAVE_SHARE: u32 = 20;

/// Build and verify opening books of proven values, for the BookFile option
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sower book build --seeds 3 kalah-6-3.sowbk")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: BookAction,
}

#[derive(Debug, clap::Subcommand)]
enum BookAction {
    Build(BuildArgs),
    Verify(VerifyArgs),
}

/// Solve the positions whose proofs cost most in play. A book that exists is added to, so a killed
/// build resumes
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sower book build --pits 7 --seeds 3 --positions 5000 kalah-7-3.sowbk
  sower book build --seeds 5 --positions 1 --strategy kalah-6-5.sowbk")]
struct BuildArgs {
    /// The book to write
    file: PathBuf,
    /// The most positions to give every move's value in
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    positions: u32,
    /// Leave a position to the solver if its proof takes fewer nodes than this
    #[arg(long, value_name = "NODES", default_value_t = 500_000, value_parser = clap::value_parser!(u64).range(1..))]
    cost: u64,
    /// Add South's strategy for the value of the start: one move for every way that North can play
    #[arg(long)]
    strategy: bool,
    /// Keep the costly proofs of the start and the strategy in this file, as `sower solve` does
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    rules: RuleFlags,
}

/// Check that a book is whole and consistent, and solve a sample of it afresh
#[derive(Debug, clap::Args)]
#[command(after_help = "With rule flags, the book must also be for those rules.

Example:
  sower book verify --sample 100 kalah-6-3.sowbk")]
struct VerifyArgs {
    /// Books
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// How many positions to solve
    #[arg(long, value_name = "N", default_value_t = 20)]
    sample: usize,
    /// Chooses the sample [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give up on a position of the sample after this many nodes
    #[arg(long, value_name = "N", default_value_t = 20_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Debug, clap::Args)]
struct Resources {
    #[command(flatten)]
    threads: ThreadFlag,
    /// The most memory for tables and hash, in MiB [default: 8192, or half of what the machine or
    /// container has]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=MAX_MIB as u64))]
    memory: Option<u64>,
}

impl Resources {
    fn provision<'a>(&self, journal: Option<&'a Path>) -> Provision<'a> {
        let mib = self.memory.map(|mib| mib as usize);
        Provision { mib, threads: self.threads.count(), journal }
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.action {
        BookAction::Build(args) => build(&args)?,
        BookAction::Verify(args) => args.files.iter().try_for_each(|file| verify(&args, file))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn build(args: &BuildArgs) -> anyhow::Result<()> {
    // The engine works the pie rule out from the values of ordinary play.
    let (file, start) = (&*args.file, Position::start(args.rules.rules()?.with_pie_rule(false)));
    let mut contents = Contents::new(&start)?;
    let cannot_write = || format!("cannot write '{}'", file.display());
    if file.exists() {
        let book = Book::open(file)?;
        book.check_game(file, GameId::of(&start))?;
        let [found, expected] = [book.start(), start].map(|it| it.rules().seeds());
        let name = file.display();
        ensure!(
            found == expected,
            "book '{name}': it is for {found} seeds a pit, expected {expected}"
        );
        say(&format!("going on from {}", describe(&book)));
        contents = Contents::of(&book);
    } else {
        check_creatable(file).with_context(cannot_write)?;
    }
    let save = |contents: &Contents| {
        let bytes = contents.to_bytes()?;
        write_atomically(file, |out| out.write_all(&bytes)).with_context(cannot_write)
    };
    let (started, mut display, mut next_save) = (Instant::now(), None, Instant::now());
    let mut observe = |stage: Stage| {
        match stage {
            Stage::Proving(now) => display.get_or_insert_with(ProgressDisplay::start).update(now),
            Stage::Grown(contents, waiting) => {
                display = None;
                if let Some(saving) = Some(Instant::now()).filter(|&now| now >= next_save) {
                    save(contents)?;
                    next_save = saving + SAVE_INTERVAL.max(saving.elapsed() * SAVE_SHARE);
                    let (header, seconds) = (contents.header(), started.elapsed().as_secs());
                    let done = counted((header.values + header.strategy) as usize, "position");
                    say(&format!("{seconds} s  {done} saved, {waiting} waiting"));
                }
            }
        }
        Ok(())
    };
    let settings = BuildSettings {
        positions: args.positions as usize,
        cost: args.cost,
        strategy: args.strategy,
        provision: args.resources.provision(args.journal.as_deref()),
    };
    let mut builder = BookBuilder { contents, start, settings, observe: &mut observe };
    builder.run()?;
    save(&builder.contents)?;
    Ok(writeln!(io::stdout(), "{}: {}", file.display(), describe(&Book::open(file)?))?)
}

fn verify(args: &VerifyArgs, file: &Path) -> anyhow::Result<()> {
    let book = Book::open(file)?;
    let start = book.start();
    let stated = args.rules.stated()?.with(RuleOption::PieRule, None);
    stated
        .check(&start)
        .with_context(|| format!("book '{}' is for other rules", file.display()))?;
    let is_wrong = || format!("book '{}' is wrong", file.display());
    crate::book::check_consistency(&book).with_context(is_wrong)?;
    let (mut solver, provision) = (Solver::default(), args.resources.provision(None));
    solver.provide(&start, provision)?;
    let request =
        |position| Request::new(position).with_threads(provision.threads).with_nodes(args.nodes);
    let seed = args.seed.unwrap_or_else(crate::platform::random_seed);
    let [chosen, solved] =
        crate::book::solve_sample(&book, &mut solver, request, (args.sample, seed))
            .with_context(is_wrong)?;
    let mut verdict =
        format!("consistent, and right in {} solved afresh", counted(solved, "position"));
    if solved < chosen {
        verdict += &format!("; {} more took over {} nodes", chosen - solved, args.nodes);
    }
    Ok(writeln!(io::stdout(), "{}: {}: {verdict}", file.display(), describe(&book))?)
}

fn describe(book: &Book) -> String {
    let header = book.header;
    let values = counted(header.values as usize, "position");
    let mut text = format!("{}, {} seeds, every move of {values}", header.game_id, header.seeds);
    if header.strategy > 0 {
        let moves = counted(header.strategy as usize, "move");
        text += &format!(", a strategy for {:+} in {moves}", header.promise);
    }
    format!("{text}, {} bytes", header.file_bytes())
}
