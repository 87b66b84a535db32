//! `sower match`.

mod engines;
mod progress;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::value_parser;

use super::limit_flags::{LimitFlags, PatienceFlags};
use super::report::print_summary;
use super::rule_flags::RuleFlags;
use super::sprt_flags::SprtFlags;
use crate::platform::address_space::room_for;
use crate::referee::limits::{EngineLimits, TimeControl};
use crate::referee::openings::{Book, Openings, RandomOpenings};
use crate::referee::play::{EngineLog, Entrant, Match, MatchConfig, Schedule, Slot};
use crate::referee::records::{Format, MAX_GAMES, Settings, Shard, Store, StoreError};
use crate::referee::report::Standings;
use crate::rules::Rules;
use engines::EngineFlags;
use progress::MatchProgress;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;
/// The stacks of a game's thread, and of those that tend its engines' pipes.
const STACK_BYTES_A_GAME: u64 = 8 << 20;

/// Play engines against each other, and say which is stronger
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sower match --engine sower --engine 'python3 engine.py' --games 200 --movetime 50 --out games.jsonl
  sower match --engine ./new --name new --engine ./old --name old --games 20000 --tc 1+0.01 \\
      --sprt 0,10 --concurrency 4 --out test.jsonl")]
pub(crate) struct Args {
    /// Games in all. Each opening is played twice, with the sides exchanged
    #[arg(long, default_value_t = 100, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(0..=i64::from(MAX_GAMES)))]
    games: u32,
    /// The file for the records, as JSON Lines. It is never overwritten
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Play the games that --out lacks. The settings must be the same
    #[arg(long, requires = "out")]
    resume: bool,
    /// Games to play side by side
    #[arg(long, default_value_t = 1, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Play the first engine against each other one, and not a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Play only share K of N of the games
    #[arg(long, default_value = "1/1", value_name = "K/N")]
    shard: Shard,
    /// Add every line to and from the engines to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engines: EngineFlags,
    #[command(flatten)]
    limits: LimitFlags,
    /// A clock for each game: seconds, and seconds added after each move, such as 1+0.01
    #[arg(long, value_name = "S+INC")]
    tc: Option<TimeControl>,
    #[command(flatten)]
    patience: PatienceFlags,
    /// A file with a FEN or a list of moves on each line [default: random, balanced openings]
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    openings: Option<PathBuf>,
    /// Moves in a random opening. 0 leaves both of Kiothi's setups to the engines
    #[arg(long, value_name = "N", conflicts_with = "openings", help_heading = "Openings")]
    #[arg(value_parser = value_parser!(u32).range(0..=200))]
    opening_moves: Option<u32>,
    /// Chooses the random openings
    #[arg(long, default_value_t = 1, value_name = "N", help_heading = "Openings")]
    seed: u64,
    #[command(flatten)]
    sprt: SprtFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rules = args.rules.rules()?;
    let limits = EngineLimits { clock: args.tc, ..args.limits.limits() };
    let limits = (limits != EngineLimits::default()).then_some(limits);
    let mut entrants = args.engines.entrants(limits, args.patience.startup_time())?;
    let sprt = args.sprt.test()?;
    ensure!(sprt.is_none() || entrants.len() == 2, "--sprt needs exactly two engines");
    let room = room_for(STACK_BYTES_A_GAME);
    ensure!(
        usize::from(args.concurrency) <= room,
        "the address space (ulimit -v) has room for a --concurrency of {room}"
    );
    let openings = args.openings(rules)?;
    if let Some(out) = args.out.as_ref().filter(|out| !args.resume && out.exists()) {
        return Err(StoreError::Exists).with_context(|| out.display().to_string());
    }
    let log = args.open_log()?;
    let mut slots: Vec<_> =
        (1..=args.concurrency.into()).map(|number| Slot::new(number, log.clone())).collect();
    let on_trust = slots[0].admit(&mut entrants, rules)?;

    let settings = Settings { sprt, ..args.settings(&entrants, &openings)? };
    let config = Arc::new(MatchConfig { rules, entrants, settings });
    let mut standings = Standings::new(sprt);
    let store = args.open_store(&config, &mut standings)?;
    let (interrupt, interrupts) = crossbeam_channel::unbounded();
    ctrlc::set_handler(move || _ = interrupt.send(())).context("cannot listen for Ctrl-C")?;

    let games = Schedule::new(&config.settings).fixtures().count();
    let mut progress = MatchProgress::begin(&config, games, &standings, &on_trust);
    let mut playing = Match { config, openings, standings, store };
    let ended = playing.run(slots, &interrupts, |event| progress.show(event));
    progress.end();
    if let Some(error) = log.as_ref().and_then(|log| log.failure()) {
        let _ = writeln!(io::stderr(), "warning: the log is incomplete: {error}");
    }
    let printed = print_summary(&playing.standings, args.json);
    let complete = ended?;
    printed?;
    Ok(if complete { ExitCode::SUCCESS } else { INTERRUPTED.into() })
}

impl Args {
    fn openings(&self, rules: Rules) -> anyhow::Result<Openings> {
        let Some(path) = &self.openings else {
            return Ok(Openings::new(RandomOpenings::new(rules, self.seed, self.opening_moves)));
        };
        let name = || path.display().to_string();
        let book = Book::read(File::open(path).with_context(name)?, rules).with_context(name)?;
        if book.repeated_lines() > 0 {
            let (name, lines) = (name(), book.repeated_lines());
            let _ = writeln!(io::stderr(), "warning: openings that {name} repeats: {lines}");
        }
        Ok(Openings::new(book))
    }

    fn open_log(&self) -> anyhow::Result<Option<Arc<EngineLog>>> {
        let Some(path) = &self.log else { return Ok(None) };
        let place =
            |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let mut others = self.out.iter().chain(&self.openings);
        ensure!(others.all(|other| place(other) != place(path)), "--log needs a file of its own");
        EngineLog::open(path).map(Some).with_context(|| path.display().to_string())
    }

    fn settings(&self, entrants: &[Entrant], openings: &Openings) -> anyhow::Result<Settings> {
        let players: Vec<_> = entrants.iter().map(Entrant::player).collect();
        Ok(Settings {
            games: self.games,
            setup: format!("{:08x}", crc32fast::hash(&serde_json::to_vec(&players)?)),
            engines: players.into_iter().map(|player| player.name).collect(),
            format: if self.gauntlet { Format::Gauntlet } else { Format::RoundRobin },
            openings: openings.identity(),
            seed: self.seed,
            grace_ms: self.patience.grace,
            stall_ms: self.patience.stall_timeout,
            sprt: None,
            shard: self.shard,
        })
    }

    fn open_store(
        &self,
        config: &MatchConfig,
        standings: &mut Standings,
    ) -> anyhow::Result<Option<Store>> {
        let Some(path) = &self.out else { return Ok(None) };
        let store = if self.resume {
            Store::resume(path, |record| {
                let settings = record.settings.as_ref().ok_or(StoreError::NoMatch(record.game))?;
                let rules = (record.rules != config.rules).then_some("rules");
                if let Some(setting) = rules.or(settings.difference(&config.settings)) {
                    return Err(StoreError::OtherSettings(setting));
                }
                standings.add(record);
                Ok(())
            })
        } else {
            Store::create(path)
        };
        store.map(Some).with_context(|| path.display().to_string())
    }
}
