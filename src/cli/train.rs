//! `sower train`: makes a network from self-play.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::interrupt::{self, INTERRUPTED};
use super::rule_flags::RuleFlags;
use super::thread_flag::ThreadFlag;
use crate::eval::features::Encoding;
use crate::eval::header::{NetworkHeader, Purpose};
use crate::eval::network::{MAX_BLOCKS, Network};
use crate::files::{check_creatable, write_new};
use crate::platform::Cpu;
use crate::rules::{Position, RuleOption};
use crate::train::{Checkpoint, HeldOut, TrainingConfig, train};

/// How many lines of progress a run prints.
const REPORTS: u64 = 20;
/// The most training that a kill or a power cut loses, apart from the round in hand.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);

/// Train an evaluation network from self-play, for the EvalFile option
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  sower train --pits 5 --seeds 5 --positions 5000000 --out kalah-5.nn"
)]
pub(crate) struct Args {
    /// Where to write the network; an existing file is never overwritten. A run that is stopped
    /// leaves FILE.part, for --from
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Self-play positions to learn from
    #[arg(long, value_name = "N", default_value_t = 10_000_000, value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    positions: u64,
    /// Moves that the search behind each label looks ahead
    #[arg(long, value_name = "D", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=12))]
    depth: u32,
    /// Blocks of 128 units in the first layer: more judge better, but run and learn more slowly
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=MAX_BLOCKS as i64))]
    blocks: u8,
    /// Train the network that orders the solver's moves instead. For Kalah, Avalanche and Mangala
    #[arg(long, conflicts_with = "depth")]
    effort: bool,
    /// Train one network for every number of pits and every option, of Kalah or Avalanche
    #[arg(long, conflicts_with_all = ["effort", "pits", "seeds", "empty_capture", "no_captures"])]
    #[arg(conflicts_with_all = ["end_on_mover_empty", "sweep_to_empty"])]
    any_size: bool,
    /// Go on from this network, of the same game and at most as many blocks
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The same seed gives the same network, on any machine and any number of threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

/// Shared with the thread that handles an interrupt.
static UNFINISHED: Mutex<Option<Unfinished>> = Mutex::new(None);

/// What a run has learned so far.
struct Unfinished {
    /// The network after the latest round, and the positions that were still to come.
    latest: Option<(Network, u64)>,
    checkpoint: Checkpoint,
}

impl Unfinished {
    fn save_and_exit(&mut self) -> ! {
        let message = match &self.latest {
            None => "interrupted before the first round, with nothing learned".into(),
            Some((network, left)) => match self.checkpoint.save(network) {
                Ok(path) => format!(
                    "interrupted: to go on, run it again with --from '{}' --positions {left}",
                    path.display()
                ),
                Err(error) => format!("error: interrupted, and cannot save the network: {error}"),
            },
        };
        let _ = writeln!(std::io::stderr(), "{message}");
        std::process::exit(INTERRUPTED.into())
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { out, positions, depth, blocks, effort, any_size, from, seed, threads, rules } = args;
    let rules = rules.rules()?;
    let (title, can_repeat) = (rules.definition().title, rules.definition().can_repeat());
    ensure!(!effort || !can_repeat, "{title} has no effort networks, because its positions repeat");
    let (purpose, unit) = if effort { (Purpose::Effort, "") } else { (Purpose::Play, " seeds") };
    let (blocks, threads) = (blocks.into(), threads.count());
    ensure!(!any_size || rules.variant().has_option(RuleOption::Pits), "{title} has only one size");
    let header = match any_size {
        true => NetworkHeader::of_any_size(rules.variant()),
        false => NetworkHeader::of(&Position::start(rules), purpose),
    };
    let from = from.map(|path| {
        let network = first_network(&path, header, blocks);
        network.with_context(|| format!("cannot go on from '{}'", path.display()))
    });
    let from = from.transpose()?;
    let config = TrainingConfig { rules, header, from, blocks, positions, depth, seed, threads };
    let cannot_write = || format!("cannot write '{}'", out.display());
    ensure!(!out.exists(), "'{}' exists already", out.display());
    check_creatable(&out).with_context(cannot_write)?;

    let lock = || UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
    *lock() = Some(Unfinished { latest: None, checkpoint: Checkpoint::beside(&out) });
    let on_interrupt = move || lock().as_mut().map_or((), |run| run.save_and_exit());
    interrupt::listen(on_interrupt).context("cannot listen for Ctrl-C")?;

    let mut saved: Option<Instant> = None;
    let (started, mut reported, mut held_out) = (Instant::now(), 0, HeldOut::default());
    let network = train(config, Cpu::best(), |network, done, measured| {
        if let Some(run) = lock().as_mut() {
            let left = positions.saturating_sub(done).max(1);
            run.latest = Some((network.clone(), left));
            if saved.is_none_or(|saved| saved.elapsed() >= CHECKPOINT_INTERVAL) {
                saved = Some(Instant::now());
                if let Err(error) = run.checkpoint.save(network) {
                    let _ = writeln!(std::io::stderr(), "warning: no checkpoint is saved: {error}");
                }
            }
        }
        held_out.add(measured);
        let due = (done * REPORTS / positions).min(REPORTS);
        if due > std::mem::replace(&mut reported, due) {
            let held_out = std::mem::take(&mut held_out);
            // A reader that has gone away is no reason to lose the network.
            let _ = writeln!(
                std::io::stdout(),
                "{done:>11} positions {:>6.1} s   held-out error {:.3}{unit}   best move {:.1}%",
                started.elapsed().as_secs_f64(),
                held_out.error(),
                100.0 * held_out.agreement()
            );
        }
    })?;
    // From here on an interrupt is too late, and is ignored.
    let finished = lock().take();
    write_new(&out, &network.to_bytes()).with_context(cannot_write)?;
    finished.into_iter().for_each(|run| run.checkpoint.remove());
    Ok(ExitCode::SUCCESS)
}

fn first_network(path: &Path, wanted: NetworkHeader, blocks: usize) -> anyhow::Result<Network> {
    let network = Network::read(path)?;
    let (found, had) = (network.header, network.blocks.len());
    ensure!(found.purpose == wanted.purpose, "only one of the two is an effort network");
    ensure!(
        found.fits(wanted) && found.any_size == wanted.any_size,
        "it is for {found}, expected {wanted}"
    );
    // An effort network's last inputs describe the bound to be proved, so none can be added before them.
    let inputs =
        if found.purpose == Purpose::Effort { network.encoding } else { Encoding::of(found) };
    ensure!(inputs == Encoding::of(wanted), "it has other inputs, as for another number of seeds");
    ensure!(had <= blocks, "it has {had} blocks, expected --blocks of at least that");
    Ok(network)
}
