//! `sower review`.

pub(super) mod lessons;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use anyhow::ensure;

use super::analysis_run::{AnalysisFlags, AnalysisRun, Presentation};
use super::game_inputs::GameInput;
use super::input_file::is_file;
use crate::records::Record;
use crate::referee::analysis::{Analyst, Review};
use crate::referee::names::normal_form;
use crate::rules::Side;

/// Learn from a game: its costliest move, the better turn, and what changed the outcome
#[derive(Debug, clap::Args)]
#[command(
    after_help = "It reads records, PGN, Aualé's .ogn, PlayStrategy's and PlayOK's moves, and plain lists of moves. With no limit, \
each position gets 500 ms. A game that names its rules is read under them.

Examples:
  sower review '3 6 2 1 1 3 4 2 1 1 3 3 2'
  sower review game.ogn --player north
  sower review games.pgn --game 7 --solve"
)]
pub(crate) struct Args {
    /// A game's moves, or a file of games [default: stdin]
    #[arg(value_name = "GAME|FILE")]
    inputs: Vec<String>,
    /// Whose moves to explain: a name, south or north [default: the person who played a computer, or both]
    #[arg(long, visible_alias = "side", value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    analysis: AnalysisFlags,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!(
        !(args.inputs.is_empty() && io::stdin().is_terminal()),
        "nothing to review: give a game's moves or a file (see --help)"
    );
    // `1.F` is a turn's number and a move, and not a name with an extension.
    let is_turn = |word: &str| word.starts_with(char::is_numeric) && !Path::new(word).exists();
    let is_word =
        |word: &String| !word.contains(char::is_whitespace) && (!is_file(word) || is_turn(word));
    let inputs = match &args.inputs[..] {
        [] => vec!["-".into()],
        // One game that was typed without quotes.
        words if words.iter().all(is_word) => vec![words.join(" ")],
        inputs => inputs.to_vec(),
    };
    let mut run = AnalysisRun::start(&args.analysis, inputs.len() == 1)?;
    for input in inputs {
        match GameInput::open(Path::new(&input), run.flags) {
            Ok(input) => run.games(input, &args)?,
            Err(error) => run.refuse_input(error)?,
        }
    }
    run.finish("nothing to review: no matching game was given")
}

impl Args {
    fn reviewed_sides(&self, record: &Record) -> Vec<Side> {
        let players = |test: &dyn Fn(Side) -> bool| {
            Vec::from_iter(Side::BOTH.into_iter().filter(|&it| test(it)))
        };
        let player = |side: Side| &record.players[side.index()];
        let (chosen, otherwise) =
            match self.player.as_deref().map(|name| normal_form(name).to_lowercase()) {
                Some(name) => (
                    players(&|side| normal_form(&player(side).name).to_lowercase() == name),
                    players(&|side| side.to_string().to_lowercase() == name),
                ),
                None => (
                    players(&|side| {
                        player(side).command.is_empty() && !player(side).name.starts_with("Sower (")
                    }),
                    Side::BOTH.into(),
                ),
            };
        if chosen.is_empty() { otherwise } else { chosen }
    }
}

impl Presentation for Args {
    fn wants(&self, record: &Record) -> bool {
        !self.reviewed_sides(record).is_empty()
    }

    fn text(
        &self,
        analyst: &mut Analyst,
        record: &Record,
        review: &Review,
    ) -> anyhow::Result<String> {
        let lessons = lessons::text(analyst, record, review, &self.reviewed_sides(record))?;
        Ok(format!("{}\n{}\n{lessons}\n{}", record.headline(), record.rules, review.table()))
    }
}
