//! The flags of `sower solve`.

use std::path::PathBuf;

use crate::cli::rule_flags::RuleFlags;
use crate::cli::thread_flag::ThreadFlag;
use crate::engine::MAX_MIB;
use crate::referee::time_control::MAX_MILLISECONDS;

/// Prove the exact final margin of a position, and give a perfect line
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Margins are for the side to move. Progress goes to stderr. Ctrl-C prints the
bounds proven so far. A line from `sower split` is answered for `sower merge`.

Examples:
  sower solve --pits 6 --seeds 4 startpos
  sower solve --all-moves '2,7,0,1,2,7/7,2,1,1,8,2 3 5 n'
  sower solve --certificate kalah.sowct startpos && sower-verify kalah.sowct
  sower solve --json positions.txt"
)]
pub(crate) struct Args {
    /// A position, such as a FEN or startpos with any moves after it, or files with one on each
    /// line [default: stdin, or the start if that is a terminal]
    #[arg(value_name = "POSITION|FILE")]
    pub(super) position: Vec<String>,
    /// Solve every move, not only the best
    #[arg(long)]
    pub(super) all_moves: bool,
    /// Prove only win, draw or loss, which is faster
    #[arg(long)]
    pub(super) outcome: bool,
    /// Print a line of JSON for each position
    #[arg(long)]
    pub(super) json: bool,
    /// Give up on a position after this many milliseconds, and print its bounds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MAX_MILLISECONDS))]
    pub(super) movetime: Option<u64>,
    /// Give up on a position after this many nodes, and print its bounds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) nodes: Option<u64>,
    #[command(flatten)]
    pub(super) threads: ThreadFlag,
    /// The most memory for tables and hash, in MiB [default: 8192, or half of what the machine or
    /// container has]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=MAX_MIB as u64))]
    pub(super) memory: Option<u64>,
    /// A table file from `sower tables build`, or a folder of them
    #[arg(long, value_name = "PATH")]
    pub(super) tables: Option<PathBuf>,
    /// Keep the costly proofs in this file, and go on from those that it holds
    #[arg(long, value_name = "FILE")]
    pub(super) journal: Option<PathBuf>,
    /// Write a proof of one position's margin, outcome or bounds to this file, for sower-verify to check
    #[arg(long, value_name = "FILE")]
    pub(super) certificate: Option<PathBuf>,
    #[command(flatten)]
    pub(super) rules: RuleFlags,
}
