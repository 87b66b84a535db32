//! `sower puzzles`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::value_parser;

use super::game_inputs::GameInputs;
use super::input_file::say;
use super::rule_flags::RuleFlags;
use super::thread_flag::ThreadFlag;
use crate::data::{Puzzle, PuzzleCollector, PuzzleCriteria, SourceGame, Workers};
use crate::protocol::ELO;
use crate::rules::counted;

const USUAL_COUNT: u32 = 10;
/// Between lines of progress. On a large board a puzzle can take longer.
const NOTE_INTERVAL: Duration = Duration::from_secs(10);

/// Print positions in which just one move keeps the best outcome, and it is not the greedy one
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sower puzzles --count 20 --seed 7 --variant avalanche
  sower puzzles games.jsonl --json > puzzles.jsonl")]
pub(crate) struct Args {
    /// Games to take the puzzles from: files, - for stdin, or a list of moves [default: self-play]
    #[arg(value_name = "GAMES")]
    games: Vec<PathBuf>,
    /// How many [default: 10 from self-play, or all that the games have]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    /// Chooses the games of self-play
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
    /// Only puzzles at least this hard
    #[arg(long, default_value_t = *ELO.start(), value_name = "ELO", value_parser = rating())]
    min_difficulty: u32,
    /// Only puzzles at most this hard
    #[arg(long, default_value_t = *ELO.end(), value_name = "ELO", value_parser = rating())]
    max_difficulty: u32,
    /// Only positions with at most so many seeds in play
    #[arg(long, value_name = "N")]
    max_seeds: Option<u32>,
    /// Positions that the solver may search for one position's proofs. More reach further from the end [default: 100000, or 5000 in Kiothi and Oware]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1000..))]
    nodes: Option<u64>,
    #[command(flatten)]
    threads: ThreadFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

fn rating() -> impl clap::builder::TypedValueParser<Value = u32> {
    value_parser!(u32).range(i64::from(*ELO.start())..=i64::from(*ELO.end()))
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (least, most) = (args.min_difficulty, args.max_difficulty);
    ensure!(
        least <= most,
        "--min-difficulty is {least}, expected at most --max-difficulty, {most}"
    );
    let max_seeds = args.max_seeds.unwrap_or(u32::MAX);
    let criteria = PuzzleCriteria { difficulty: least..=most, max_seeds, nodes: args.nodes };
    let wanted = args.count.or(args.games.is_empty().then_some(USUAL_COUNT));
    let mut heading = None;
    let mut print = |puzzle: &Puzzle| {
        let text = if args.json {
            serde_json::to_string(puzzle)?
        } else if heading.replace(puzzle.rules) == Some(puzzle.rules) {
            puzzle.to_string()
        } else {
            format!("# {}\n{puzzle}", puzzle.rules)
        };
        // In one write, so that an interrupted run leaves whole lines.
        Ok(io::stdout().write_all(format!("{text}\n").as_bytes())?)
    };
    let most_puzzles = wanted.map_or(usize::MAX, |wanted| wanted as usize);
    let workers = Workers::new(args.threads.count())?;
    let mut collector = PuzzleCollector::new(criteria, most_puzzles, workers, &mut print);
    if args.games.is_empty() {
        let mut last_note = Instant::now();
        collector.self_play(args.rules.rules()?, args.seed, |games, found| {
            if last_note.elapsed() >= NOTE_INTERVAL {
                last_note = Instant::now();
                say(&format!("{found}/{most_puzzles} puzzles, from {}", counted(games, "game")));
            }
        })?;
    } else {
        let mut inputs = GameInputs::new(args.rules.stated()?);
        let read = args.games.iter().try_for_each(|input| {
            inputs.for_each(input, |record| collector.add_game(SourceGame::of_record(&record)))
        });
        // The games before a damaged one still give their puzzles.
        collector.flush()?;
        read.and(inputs.finish())?;
    }
    let (found, games) = (collector.found(), counted(collector.games, "game"));
    ensure!(found > 0, "no puzzle was found in {games}");
    if let Some(wanted) = wanted.filter(|&wanted| found < wanted as usize) {
        say(&format!("warning: only {found} of {wanted} puzzles were found in {games}"));
    }
    Ok(ExitCode::SUCCESS)
}
