//! `sower explore`: every turn of a position.

mod table;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::anyhow;
use clap::value_parser;
use futures_util::FutureExt;
use serde::Serialize;

use super::input_file::say;
use super::rule_flags::RuleFlags;
use super::thread_flag::ThreadFlag;
use super::work_unit::rules_of;
use crate::coach::MoveScore;
use crate::coach::explorer::{
    self, Analyst, ESTIMATE_NODES, ListedTurn, Replies, ScoredLine, Search, USUAL_TURNS,
};
use crate::engine::{Request, SearchError, Searcher};
use crate::notation;
use crate::referee::time_control::MAX_MILLISECONDS;
use crate::rules::{Game, Rules};
use crate::search::Bound;
use table::Table;

/// A search has this long, and then the time for a proof if the engine expects one.
const USUAL_TIME: Duration = Duration::from_secs(1);
const PROOF_TIME: Duration = Duration::from_secs(10);

/// List each whole turn of a position, with its exact value, the replies that lose, and a perfect line
#[derive(Debug, clap::Args)]
#[command(after_help = "Margins are for the side to move. One that is not proven is called an \
estimate. A trap is a turn that
tempts a weak level, and gives up a win or a draw.

Examples:
  sower explore
  sower explore startpos moves 3 6
  sower explore --json '2,7,0,1,2,7/7,2,1,1,8,2 3 5 n' | jq -c '.turns[] | [.moves, .margin]'")]
pub(crate) struct Args {
    /// A FEN or startpos with any moves after it, a list of moves, or a pasted board [default: startpos]
    #[arg(value_name = "POSITION")]
    position: Vec<String>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// The length of the list. Past it, the worse turns that begin alike share an entry
    #[arg(long, default_value_t = USUAL_TURNS as u32, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000))]
    max_turns: u32,
    /// Milliseconds for each search [default: 1000, and up to 10000 more where that should give a proof]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=MAX_MILLISECONDS))]
    movetime: Option<u64>,
    #[command(flatten)]
    threads: ThreadFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct Report {
    rules: Rules,
    fen: String,
    turns: Vec<ExploredTurn>,
}

#[derive(Serialize)]
struct ExploredTurn {
    #[serde(flatten)]
    turn: ListedTurn,
    replies: Option<Replies>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let game = if args.position.is_empty() {
        Game::start(args.rules.rules()?)
    } else {
        let reading = notation::read(&args.position.join(" "), args.rules.stated()?)?;
        reading.note.iter().for_each(|note| say(&format!("note: {note}")));
        reading.game
    };
    explorer::check_explorable(game.position()).map_err(|cause| anyhow!(cause))?;
    explore(&args, &game).now_or_never().expect("a searcher waits for nothing")?;
    Ok(ExitCode::SUCCESS)
}

/// The table is printed a row at a time, since each needs searches of its own.
async fn explore(args: &Args, game: &Game) -> anyhow::Result<()> {
    let (time, threads) = (args.movetime.map(Duration::from_millis), args.threads.count());
    let engine = &mut InProcess { searcher: Searcher::new(), time, threads };
    let listed = explorer::list_turns(engine, game, args.max_turns as usize).await?;
    let (table, mut turns) = (Table::new(&listed), Vec::new());
    if !args.json {
        writeln!(io::stdout(), "{}", table.heading(game.position()))?;
    }
    for mut turn in listed {
        let mut replies = None;
        if let Some(outcome) = turn.outcome() {
            if turn.is_whole {
                replies = explorer::count_replies(engine, &turn.after, outcome).await?;
            }
            turn.line = explorer::perfect_line(engine, &turn.after, turn.line).await?;
        }
        match args.json {
            true => turns.push(ExploredTurn { turn, replies }),
            false => writeln!(io::stdout(), "{}", table.row(&turn, replies))?,
        }
    }
    if args.json {
        let (rules, fen) = (rules_of(game.position()), game.position().to_string());
        writeln!(io::stdout(), "{}", serde_json::to_string(&Report { rules, fen, turns })?)?;
    }
    Ok(())
}

struct InProcess {
    searcher: Searcher,
    time: Option<Duration>,
    threads: usize,
}

impl Analyst for InProcess {
    type Error = SearchError;

    async fn search(
        &mut self,
        game: &Game,
        search: Search,
    ) -> Result<Vec<ScoredLine>, SearchError> {
        let request = match self.time {
            Some(time) => Request::new(game.clone()).with_time(time),
            None => Request::new(game.clone()).with_time(USUAL_TIME).with_proof_time(PROOF_TIME),
        };
        let result = self.searcher.search(match search {
            Search::ProveAll => request.with_threads(self.threads).with_lines(usize::MAX),
            Search::ProveBest => request.with_threads(self.threads),
            Search::EstimateAll => request.with_nodes(ESTIMATE_NODES.into()).with_lines(usize::MAX),
        })?;
        let lines = result.lines.into_iter().map(|line| ScoredLine {
            score: MoveScore { centiseeds: line.centiseeds, proven: line.bound == Bound::Proven },
            moves: line.moves,
        });
        Ok(lines.collect())
    }
}
