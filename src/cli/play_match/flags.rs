//! The flags of `sower match`, and the settings and files that they name.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::value_parser;

use super::engines::EngineFlags;
use crate::cli::input_file::say;
use crate::cli::limit_flags::{LimitFlags, PatienceFlags};
use crate::cli::rule_flags::RuleFlags;
use crate::cli::sprt_flags::SprtFlags;
use crate::cli::start_flag::dealt_openings;
use crate::files::is_same_file;
use crate::records::{Format, MAX_GAMES, Settings, Shard};
use crate::referee::openings::{Book, Openings, RandomOpenings};
use crate::referee::play::{EngineLog, Entrant, Schedule, setup_checksum};
use crate::referee::time_control::TimeControl;
use crate::rules::{GameId, Position, Rules, StartKind};

const USUAL_GAMES: u32 = 100;
const USUAL_ROUNDS: u32 = 5;

/// Play engines against each other, and say which is stronger
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sower match --engine sower --engine 'python3 engine.py' --games 200 --movetime 50 --out games.jsonl
  sower match --engine ./new --name new --engine ./old --name old --games 20000 --tc 1+0.01 \\
      --sprt 0,10 --concurrency 4 --out test.jsonl
  sower match --roster class.csv --rounds 5 --movetime 50 --out class.jsonl --resume")]
pub(crate) struct Args {
    /// Games in all. Each opening is played twice, with the sides exchanged [default: 100]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(0..=i64::from(MAX_GAMES)))]
    pub(super) games: Option<u32>,
    /// Pairs of games for every pairing. With --resume, entries and rounds may then be added
    /// [default with --roster: 5]
    #[arg(long, value_name = "N", conflicts_with = "games")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_GAMES / 2)))]
    pub(super) rounds: Option<u32>,
    /// The file for the records, as JSON Lines. It is never overwritten
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
    /// Play the games that --out lacks. The settings must be the same
    #[arg(long, requires = "out")]
    pub(super) resume: bool,
    /// Games to play side by side
    #[arg(long, default_value_t = 1, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) concurrency: u16,
    /// Play the first engine against each other one, and not a round robin
    #[arg(long)]
    pub(super) gauntlet: bool,
    /// Play only share K of N of the games
    #[arg(long, default_value = "1/1", value_name = "K/N")]
    pub(super) shard: Shard,
    /// Add every line to and from the engines to this file
    #[arg(long, value_name = "FILE")]
    pub(super) log: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Measure ratings from this engine's, which is ELO or 0 [default: from their mean]
    #[arg(long, value_name = "NAME[=ELO]", allow_hyphen_values = true)]
    pub(super) anchor: Option<String>,
    /// Put the ratings on Sower's own scale: enters Sower at five ratings, and holds those fixed
    #[arg(long, conflicts_with_all = ["anchor", "sprt"])]
    pub(super) scale: bool,
    #[command(flatten)]
    pub(super) engines: EngineFlags,
    #[command(flatten)]
    pub(super) limits: LimitFlags,
    /// A clock for each game, as [MOVES/][MINUTES:]SECONDS[+INCREMENT]: 1+0.01, 40/60 or 1:30+0.5
    #[arg(long, value_name = "CLOCK")]
    pub(super) tc: Option<TimeControl>,
    #[command(flatten)]
    pub(super) patience: PatienceFlags,
    /// A file with a FEN or a list of moves on each line [default: random, balanced openings]
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    pub(super) openings: Option<PathBuf>,
    /// Moves in a random opening. 0 leaves both of Kiothi's setups to the engines
    #[arg(long, value_name = "N", conflicts_with = "openings", help_heading = "Openings")]
    #[arg(value_parser = value_parser!(u32).range(0..=200))]
    pub(super) opening_moves: Option<u32>,
    /// Deal a different start for each pair of games, in Kalah and Avalanche
    #[arg(long, value_enum, ignore_case = true, value_name = "KIND", help_heading = "Openings")]
    #[arg(conflicts_with_all = ["openings", "opening_moves"])]
    pub(super) start: Option<StartKind>,
    /// Chooses the random openings or starts
    #[arg(long, default_value_t = 1, value_name = "N", help_heading = "Openings")]
    pub(super) seed: u64,
    #[command(flatten)]
    pub(super) sprt: SprtFlags,
    #[command(flatten)]
    pub(super) rules: RuleFlags,
}

impl Args {
    /// `None` where the schedule is a number of games.
    pub(super) fn rounds(&self) -> Option<u32> {
        let is_default = self.engines.roster.is_some() && self.games.is_none();
        self.rounds.or(is_default.then_some(USUAL_ROUNDS))
    }

    fn format(&self) -> Format {
        // Games between two of Sower's own ratings tell nothing.
        let is_alone = self.scale && self.engines.is_single();
        if self.gauntlet || is_alone { Format::Gauntlet } else { Format::RoundRobin }
    }

    pub(super) fn games_among(&self, entrants: usize) -> anyhow::Result<u32> {
        let Some(rounds) = self.rounds() else { return Ok(self.games.unwrap_or(USUAL_GAMES)) };
        let pairings = Schedule::pairings_among(entrants, self.format());
        let games = 2 * u64::from(rounds) * u64::from(pairings);
        ensure!(
            games <= MAX_GAMES.into(),
            "{rounds} rounds are {games} games, expected at most {MAX_GAMES}"
        );
        Ok(games as u32)
    }

    /// The openings, and the rules: those that an openings file names, or else those of the flags.
    /// The `recorded` rules of a match that is resumed are kept, if they make the same games.
    pub(super) fn openings(&self, recorded: Option<Rules>) -> anyhow::Result<(Openings, Rules)> {
        let Some(path) = &self.openings else {
            let rules = self.rules.rules()?;
            let effect = |start: Position| (GameId::of(&start), start.to_string());
            let is_alike =
                |&it: &Rules| effect(Position::start(it)) == effect(Position::start(rules));
            let rules = recorded.filter(is_alike).unwrap_or(rules);
            let openings = match self.start {
                Some(kind) => Openings::new(dealt_openings(rules, kind, self.seed)?),
                None => Openings::new(RandomOpenings::new(rules, self.seed, self.opening_moves)),
            };
            return Ok((openings, rules));
        };
        let (flags, name) = (self.rules.stated()?, || path.display().to_string());
        let mut book =
            Book::read(File::open(path).with_context(name)?, flags).with_context(name)?;
        recorded.into_iter().for_each(|rules| book.adopt(rules));
        book.first_note.iter().for_each(|note| say(&format!("note: {}: {note}", name())));
        if book.repeated_lines() > 0 {
            say(&format!("warning: openings that {} repeats: {}", name(), book.repeated_lines()));
        }
        let rules = book.rules;
        Ok((Openings::new(book), rules))
    }

    pub(super) fn open_log(&self) -> anyhow::Result<Option<Arc<EngineLog>>> {
        let Some(path) = &self.log else { return Ok(None) };
        let is_apart = || self.out.as_ref().is_none_or(|out| !is_same_file(out, path));
        ensure!(is_apart(), "--log needs a file of its own");
        let log = EngineLog::open(path).with_context(|| path.display().to_string())?;
        // A link to a new file resolves only once that exists.
        ensure!(is_apart(), "--log needs a file of its own");
        Ok(Some(log))
    }

    pub(super) fn settings(
        &self,
        entrants: &[Entrant],
        openings: &Openings,
    ) -> anyhow::Result<Settings> {
        Ok(Settings {
            games: self.games_among(entrants.len())?,
            engines: entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            setup: setup_checksum(entrants),
            format: self.format(),
            openings: openings.identity(),
            seed: self.seed,
            grace_ms: self.patience.grace,
            stall_ms: self.patience.stall_timeout,
            sprt: self.sprt.test()?,
            shard: self.shard,
            round: None,
            tournament: None,
        })
    }
}
