//! `sower bench`: fixed work, whose node count fingerprints the search and whose time measures it.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::ensure;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::engine::{Request, Searcher};
use crate::rules::{Position, Rules, Variant, fast};

/// Positions are taken this many random moves into a game.
const OPENING_MOVES: [usize; 4] = [0, 2, 6, 12];

/// Search fixed positions, and print the node signature and the speed in each game
#[derive(Debug, clap::Args)]
#[command(
    after_help = "The signature is the same on every machine, and changes whenever the search does.

Examples:
  sower bench
  sower bench --perft"
)]
pub(crate) struct Args {
    /// Time move generation against the plain seed-by-seed rules instead
    #[arg(long)]
    perft: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let kalah = |size| Rules::default().with_pits(size)?.with_seeds(size);
    let (avalanche, kiothi) = (Rules::new(Variant::Avalanche), Rules::new(Variant::Kiothi));
    let mut out = io::stdout();
    if args.perft {
        for (name, rules, moves, depth) in
            [("kalah(6,6)", kalah(6)?, 0, 11), ("kiothi", kiothi, 2, 9)]
        {
            let position = crate::rules::Game::new(after_random_moves(rules, moves));
            let (count, fast) = timed(|| fast::perft(black_box(&position), depth, &|| false));
            let (plain_count, plain) = timed(|| black_box(&position).plain_perft(depth));
            ensure!(count == Some(plain_count), "the two perfts of {name} disagree");
            let (fast, plain) = (fast.as_secs_f64(), plain.as_secs_f64());
            writeln!(
                out,
                "{name:<12} perft {depth:>2} {plain_count:>11}  fast {fast:.3} s  plain {plain:.3} s  ratio {:.1}",
                plain / fast
            )?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    let games = [
        ("kalah(6,6)", kalah(6)?, 24),
        ("kalah(12,12)", kalah(12)?, 12),
        ("avalanche", avalanche.with_seeds(6)?, 12),
        ("kiothi", kiothi, 8),
    ];
    let mut signature = 0;
    for (name, rules, depth) in games {
        let (nodes, time) = search_game(rules, depth)?;
        let rate = nodes as f64 / time.as_secs_f64();
        writeln!(out, "{name:<12} depth {depth:>2} {nodes:>9} nodes {rate:>9.0} nodes/s")?;
        signature += nodes;
    }
    writeln!(out, "signature {signature}")?;
    Ok(ExitCode::SUCCESS)
}

/// The nodes and the time of a game's searches, less the making of its table.
fn search_game(rules: Rules, depth: u32) -> anyhow::Result<(u64, Duration)> {
    let mut searcher = Searcher::default();
    searcher.set_own_book(false);
    let mut search = |moves, depth| {
        searcher.clear();
        searcher.search(Request::new(after_random_moves(rules, moves)).with_depth(depth))
    };
    search(0, 1)?;
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for moves in OPENING_MOVES {
        if let Some(line) = search(moves, depth)?.lines.last() {
            (nodes, time) = (nodes + line.nodes, time + line.elapsed);
        }
    }
    Ok((nodes, time))
}

fn after_random_moves(rules: Rules, moves: usize) -> Position {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(moves as u64);
    let next = |position: Position, _| {
        position.random_move(&mut rng).map_or(position, |chosen| position.after(chosen))
    };
    (0..moves).fold(Position::start(rules), next)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}
