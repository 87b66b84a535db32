//! `sower data`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use indicatif::{FormattedDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::game_inputs::GameInputs;
use super::input_file::say;
use super::interrupt::{self, INTERRUPTED};
use super::rule_flags::RuleFlags;
use super::thread_flag::ThreadFlag;
use crate::data::{
    GameSample, LabelBudget, Sampler, SelfPlayGames, SourceGame, Workers, write_rows,
};
use crate::engine::{MAX_MIB, SharedTable};
use crate::platform::memory_limit;
use crate::protocol::Level;
use crate::rules::{GameId, Position};

const USUAL_POSITIONS: u32 = 10_000;
/// The work on the endgame table that each position to be solved pays for.
const TABLE_WORK_A_POSITION: Duration = Duration::from_micros(750);
const USUAL_MEMORY_MIB: u64 = 8192;
/// Threads wait for each other once they have each had about so many games.
const GAMES_A_THREAD: usize = 64;
/// Away from a terminal, the pause between lines of progress doubles from a second up to this.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);

/// Set while there are labels that are not written yet. An interrupt then only clears it.
static IS_LABELLING: AtomicBool = AtomicBool::new(false);

/// Print positions with the value of every move, to train an agent on
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sower data --positions 100000 --min-seeds 24 --max-seeds 40 --solve > kalah.jsonl
  sower data games.jsonl --csv > games.csv")]
pub(crate) struct Args {
    /// Games to take the positions from, as `sower review` takes them. - is stdin [default: self-play]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many [default: 10000 of self-play, or all of the records']
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    positions: Option<u32>,
    /// Print CSV, and not JSON Lines
    #[arg(long)]
    csv: bool,
    /// Only positions with at least so many seeds in play
    #[arg(long, default_value_t = 0, value_name = "N")]
    min_seeds: u32,
    /// Only positions with at most so many seeds in play
    #[arg(long, value_name = "N")]
    max_seeds: Option<u32>,
    /// Positions that the engine searches for an estimate
    #[arg(long, default_value_t = 10_000, value_name = "N", value_parser = value_parser!(u64).range(1000..))]
    nodes: u64,
    /// Prove the values, and estimate only those that cost too much
    #[arg(long)]
    solve: bool,
    /// Positions that the solver may search for one position's proofs
    #[arg(long, default_value_t = 20_000_000, value_name = "N", requires = "solve")]
    solve_nodes: u64,
    /// MiB for the solver's endgame table [default: 8192, or half of the machine's if that is less]
    #[arg(long, value_name = "MIB", requires = "solve", value_parser = value_parser!(u64).range(..=MAX_MIB as u64))]
    memory: Option<u64>,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Chooses the games
    #[arg(long, default_value_t = 1, value_name = "N", help_heading = "Self-play")]
    seed: u64,
    /// How well both sides play: foolish, novice, capable, clever or wise
    #[arg(long, default_value = "clever", help_heading = "Self-play")]
    level: Level,
    /// The chance that a move is random
    #[arg(long, default_value_t = 0.1, value_name = "P", help_heading = "Self-play")]
    random_moves: f64,
    #[command(flatten)]
    rules: RuleFlags,
}

struct DataRun<'a> {
    args: &'a Args,
    workers: Workers,
    sampler: Sampler,
    budget: LabelBudget,
    /// The samples of the games that are not labelled yet.
    waiting: Vec<Vec<GameSample>>,
    bar: ProgressBar,
    written: usize,
    proven: usize,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (least, most, chance) =
        (args.min_seeds, args.max_seeds.unwrap_or(u32::MAX), args.random_moves);
    ensure!(least <= most, "--min-seeds is {least}, expected at most --max-seeds, {most}");
    ensure!((0.0..=1.0).contains(&chance), "--random-moves is {chance}, expected 0 to 1");
    let wanted = args.positions.or(args.files.is_empty().then_some(USUAL_POSITIONS));
    let template = if wanted.is_some() {
        "{bar:20} {pos}/{len}, {eta} left; {msg}"
    } else {
        "{pos} positions; {msg}"
    };
    let bar = ProgressBar::new(wanted.unwrap_or(0).into())
        .with_style(ProgressStyle::with_template(template)?);
    let mut run = DataRun {
        args: &args,
        workers: Workers::new(args.threads.count())?,
        sampler: Sampler::new(least..=most, wanted.map_or(usize::MAX, |wanted| wanted as usize)),
        budget: LabelBudget { proof: None, nodes: args.nodes },
        waiting: Vec::new(),
        bar: bar.with_finish(ProgressFinish::AndClear),
        written: 0,
        proven: 0,
    };
    let mut inputs = GameInputs::new(args.rules.stated()?);
    let on_interrupt = || {
        if !IS_LABELLING.swap(false, SeqCst) {
            std::process::exit(INTERRUPTED.into());
        }
    };
    interrupt::listen(on_interrupt).context("cannot listen for Ctrl-C")?;
    thread::scope(|scope| {
        let ((_running, ended), bar) = (bounded(0), run.bar.clone());
        thread::Builder::new().spawn_scoped(scope, move || show_progress(&bar, &ended))?;
        if args.files.is_empty() { run.self_play() } else { run.records(&mut inputs) }?;
        run.label_waiting()
    })?;
    run.bar.finish_and_clear();
    inputs.check_any_was_read()?;
    let taken = run.sampler.taken();
    ensure!(taken > 0, "the games have no position to take: check --min-seeds and --max-seeds");
    let short =
        if wanted.is_some() && !run.sampler.is_full() { " (no more were found)" } else { "" };
    say(&format!("positions: {taken}{short}, with every move proven: {}", run.proven));
    inputs.finish().map(|()| ExitCode::SUCCESS)
}

/// Keeps the bar moving on a terminal, and prints a line now and then elsewhere.
fn show_progress(bar: &ProgressBar, ended: &Receiver<()>) {
    let mut pause = Duration::from_secs(1);
    while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        bar.tick();
        if bar.is_hidden() {
            let all = bar.length().filter(|&all| all > 0).map(|all| format!("/{all}"));
            let (time, all) = (FormattedDuration(bar.elapsed()), all.unwrap_or_default());
            let (count, stage) = (bar.position(), bar.message());
            say(&format!("{time} {count}{all} positions; {stage}"));
            pause = (2 * pause).min(LONGEST_SILENCE);
        }
    }
}

impl DataRun<'_> {
    fn self_play(&mut self) -> anyhow::Result<()> {
        let Args { level, seed, random_moves: random_share, min_seeds, .. } = *self.args;
        let players = SelfPlayGames { rules: self.args.rules.rules()?, level, random_share, seed };
        let start = Position::start(players.rules);
        let seeds = start.seeds_in_play();
        ensure!(min_seeds <= seeds, "--min-seeds is {min_seeds}, but this game has {seeds} seeds");
        self.prepare(&start, seeds);
        let (threads, mut first) = (self.workers.threads() as u64, 1);
        loop {
            // Few at first, in case few are needed.
            let count = first.clamp(threads, threads * GAMES_A_THREAD as u64);
            self.bar.set_message("playing games");
            for game in players.games(first..first + count, &self.workers)? {
                self.add(&game)?;
                if self.sampler.is_full() || self.sampler.has_run_dry() {
                    return Ok(());
                }
            }
            first += count;
        }
    }

    fn records(&mut self, inputs: &mut GameInputs) -> anyhow::Result<()> {
        let mut first_game = None;
        for path in &self.args.files {
            let name = path.display();
            inputs.for_each(path, |record| {
                let start = *record.start()?.position();
                let game = (GameId::of(&start), record.rules.pie_rule());
                if first_game.is_none() {
                    let usual_seeds = Position::start(record.rules).seeds_in_play();
                    self.prepare(&start, start.seeds_in_play().max(usual_seeds));
                }
                ensure!(
                    *first_game.get_or_insert(game) == game,
                    "{name}: game {} has other rules or another board than the first, so it would \
                     not fit the columns",
                    record.game
                );
                self.add(&SourceGame::of_record(&record))
            })?;
        }
        Ok(())
    }

    fn prepare(&mut self, start: &Position, seeds: u32) {
        let Args { positions, max_seeds, memory, solve_nodes, .. } = *self.args;
        self.budget.proof = self.args.solve.then(|| {
            self.bar.set_message("building the endgame table");
            let seeds = seeds.min(max_seeds.unwrap_or(seeds));
            let work = TABLE_WORK_A_POSITION * positions.unwrap_or(USUAL_POSITIONS).max(200);
            let mib = memory.unwrap_or(USUAL_MEMORY_MIB.min(memory_limit() >> 21)) as usize;
            let threads = self.workers.threads();
            (SharedTable::build(GameId::of(start), seeds, work, mib, threads), solve_nodes)
        });
        self.bar.reset_eta();
    }

    fn add(&mut self, game: &SourceGame) -> anyhow::Result<()> {
        self.waiting.push(self.sampler.take(game));
        let is_enough = self.waiting.len() >= self.workers.threads() * GAMES_A_THREAD;
        if is_enough { self.label_waiting() } else { Ok(()) }
    }

    fn label_waiting(&mut self) -> anyhow::Result<()> {
        let (games, bar) = (std::mem::take(&mut self.waiting), &self.bar);
        bar.set_message("labelling");
        IS_LABELLING.store(true, SeqCst);
        let rows = self.budget.label(&games, &self.workers, || {
            bar.inc(1);
            IS_LABELLING.load(SeqCst)
        })?;
        self.proven += rows.iter().filter(|row| row.is_proven()).count();
        bar.suspend(|| write_rows(io::stdout(), &rows, self.args.csv, self.written == 0))?;
        self.written += rows.len();
        if !IS_LABELLING.swap(false, SeqCst) {
            bar.finish_and_clear();
            say(&format!("interrupted after {} positions", self.written));
            std::process::exit(INTERRUPTED.into());
        }
        Ok(())
    }
}
