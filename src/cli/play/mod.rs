//! `sower play`: a game in the terminal.

mod coaching;
mod game;
mod opponent;
mod words;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use clap::value_parser;

use super::rule_flags::RuleFlags;
use crate::engine::Searcher;
use crate::files::Lines;
use crate::notation;
use crate::notation::PlayOkMove;
use crate::platform::random_seed;
use crate::protocol::Level;
use crate::referee::analysis::PROOF_TIME_MS;
use crate::rules::{Game, Move, Phase, Side, StartKind, counted, excerpt};
use coaching::Coach;
use game::TerminalGame;
use opponent::{Opponent, Strength};

const LINE_LIMIT: usize = 4096;
const USUAL_MS: u64 = 1000;
/// A person's name in a record.
const PERSON: &str = "Person";
const HELP: &str = "\
3               sow your pit 3. In Kiothi's setup: 8:1,1,3,12,15,20. Under the pie rule also: swap
advice [LEVEL]  ask for the best move and why, or for that level's choice
auto            play that move
values          show what each move is worth
review          explain your costliest move so far, and list the others
undo            take back your last move
level LEVEL     foolish, novice, capable, clever, wise, perfect, or a rating such as 1400
save FILE       write the game as a record, which --load, sower review and the board open.
                A name that ends in .pgn or .ogn gets that format
board           draw the board again
new             start again
quit            leave";

/// Play a game against the computer, in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sower play
  sower play --variant oware --level 1400 --side north
  sower play --start fair")]
pub(crate) struct Args {
    /// Where to start: a FEN or a list of moves [default: the start]
    #[arg(conflicts_with_all = ["start", "load"])]
    position: Vec<String>,
    /// The computer's strength: foolish, novice, capable, clever, wise or perfect, or a rating as in
    /// UCI_Elo [default: novice, or that of a loaded game]
    #[arg(long, visible_alias = "elo")]
    level: Option<Strength>,
    /// The side that you play. South moves first [default: south, or yours in a loaded game]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Seats>,
    /// Milliseconds for advice, for values and for a move of wise. A review takes a fifth for each move
    /// [default: 1000, and a few seconds more where that should give a proof]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=600_000))]
    movetime: Option<u64>,
    /// Deal another start, in Kalah and Avalanche
    #[arg(long, value_enum, ignore_case = true, value_name = "KIND", conflicts_with = "load")]
    start: Option<StartKind>,
    /// Repeats the deal, and the choices of the levels below wise [default: another each time]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=i64::MAX as u64))]
    seed: Option<u64>,
    /// Go on with the last game of a file: records, PGN, .ogn or moves
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Seats {
    South,
    North,
    /// Two people, with the computer only for advice
    Both,
}

impl Seats {
    /// Those that people had in a loaded game, or else that of the side to move.
    fn of(game: &TerminalGame) -> Seats {
        let Some(names) = game.loaded_players() else { return Seats::South };
        match (names.map(|name| name.ends_with(PERSON)), game.position().mover()) {
            ([true, true], _) => Seats::Both,
            ([true, false], _) | ([false, false], Side::South) => Seats::South,
            _ => Seats::North,
        }
    }

    fn has(self, side: Side) -> bool {
        self != [Seats::North, Seats::South][side.index()]
    }
}

struct Terminal<W> {
    out: W,
    game: TerminalGame,
    opponent: Opponent,
    coach: Coach,
    seats: Seats,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    // It drops the colours in a pipe, and under NO_COLOR.
    let mut out = anstream::stdout();
    let game = match (&args.load, args.start) {
        (Some(path), _) => TerminalGame::load(path, args.rules.stated()?)
            .with_context(|| path.display().to_string())?,
        (_, Some(kind)) => {
            let seed = args.seed.unwrap_or_else(|| 1 + random_seed() % 1_000_000);
            let start = Searcher::for_dealing()?.deal(args.rules.rules()?, kind, seed)?;
            writeln!(out, "A {kind} start, from --seed {seed}.")?;
            TerminalGame::new(start.into())
        }
        _ if args.position.is_empty() => TerminalGame::new(Game::start(args.rules.rules()?)),
        _ => {
            let text = args.position.join(" ");
            ensure!(!Path::new(&text).is_file(), "'{text}' is a file: open it with --load");
            let reading = notation::read(&text, args.rules.stated()?)?;
            reading.note.iter().try_for_each(|note| writeln!(out, "note: {note}"))?;
            TerminalGame::new(reading.game)
        }
    };
    let rules = game.position().rules();
    let earlier = game.loaded_players().into_iter().flatten().find_map(Strength::of_player);
    let strength = args.level.or(earlier).unwrap_or(Strength::Level(Level::Novice));
    let seats = args.side.unwrap_or_else(|| Seats::of(&game));
    let players = match seats {
        Seats::South => format!("You are South, against {strength}"),
        Seats::North => format!("You are North, against {strength}"),
        Seats::Both => "You play both sides".into(),
    };
    writeln!(out, "{rules}. {players}.\nType a pit's number, or help.")?;
    let (movetime, proof_time) = args.movetime.map_or((USUAL_MS, PROOF_TIME_MS), |ms| (ms, 0));
    let opponent = Opponent::new(rules, strength, movetime, proof_time, args.seed.unwrap_or(0));
    Terminal { out, game, opponent, coach: Coach::new(movetime, proof_time), seats }.run()?;
    Ok(ExitCode::SUCCESS)
}

impl<W: Write> Terminal<W> {
    fn run(&mut self) -> anyhow::Result<()> {
        self.reply()?;
        let mut lines = Lines::new(io::stdin(), LINE_LIMIT);
        loop {
            write!(self.out, "{}> ", words::prompt(self.game.position()))?;
            self.out.flush()?;
            let Some(line) = lines.next() else { return Ok(writeln!(self.out)?) };
            let text = line.map(|line| line.text);
            if !io::stdin().is_terminal() {
                writeln!(self.out, "{}", text.as_deref().map(excerpt).unwrap_or_default())?;
            }
            match text.map_err(Into::into).and_then(|text| self.execute(text.trim())) {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                Err(error) => writeln!(self.out, "error: {error:#}")?,
            }
        }
    }

    /// Returns whether to go on.
    fn execute(&mut self, line: &str) -> anyhow::Result<bool> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("", _) => {}
            ("quit" | "exit" | "q", "") => return Ok(false),
            ("help" | "?", _) => writeln!(self.out, "{HELP}")?,
            ("board" | "d", "") => self.draw()?,
            ("advice" | "hint", strength) => {
                let strength =
                    if strength.is_empty() { Strength::FULL } else { strength.parse()? };
                let advice = self.opponent.search(self.game.so_far(), "advice", strength)?;
                writeln!(self.out, "{}", words::advice(self.game.position(), &advice, strength))?;
            }
            ("auto", "") => {
                let advised =
                    self.opponent.search(self.game.so_far(), "advice", Strength::FULL)?.best;
                self.play(advised, None).and_then(|()| self.reply())?;
            }
            ("values", "") => write!(self.out, "{}", self.coach.values(self.game.so_far())?)?,
            ("review", "") => {
                let sides = Vec::from_iter(Side::BOTH.into_iter().filter(|&it| self.seats.has(it)));
                let record = self.game.record(self.names())?;
                ensure!(!record.moves.is_empty(), "there is no move to review");
                writeln!(self.out, "Reviewing {}.", counted(record.moves.len(), "move"))?;
                write!(self.out, "{}", self.coach.review(&record, &sides)?)?;
            }
            ("undo", "") => {
                let is_undone = self.game.undo(|side| self.seats.has(side));
                ensure!(is_undone, "you have no move to take back");
                self.draw()?;
            }
            ("new", "") => {
                self.game.restart();
                self.reply()?;
            }
            ("level" | "elo", strength) => {
                if !strength.is_empty() {
                    self.opponent.strength = strength.parse()?;
                }
                writeln!(self.out, "The computer plays at {}.", self.opponent.strength)?;
            }
            ("save", "") => bail!("save needs a file's name, such as game.jsonl"),
            ("save", name) => {
                let path = typed_path(name);
                self.game
                    .save(&path, self.names())
                    .with_context(|| format!("cannot write '{}'", path.display()))?;
                writeln!(self.out, "Saved as {}.", path.display())?;
            }
            _ => {
                let chosen = self.read_move(line)?;
                self.play(chosen, None).and_then(|()| self.reply())?;
            }
        }
        Ok(true)
    }

    /// South's and North's, for a record.
    fn names(&self) -> [String; 2] {
        let computer = self.opponent.strength.player_name();
        Side::BOTH.map(|side| if self.seats.has(side) { PERSON.into() } else { computer.clone() })
    }

    fn read_move(&self, line: &str) -> anyhow::Result<Move> {
        let (position, is_numbers) =
            (self.game.position(), line.starts_with(|c: char| c.is_ascii_digit()));
        // A setup may be typed with spaces.
        let text = if line.contains(':') { line.replace(' ', "") } else { line.into() };
        match PlayOkMove::typed(position, &text) {
            Some(Ok(chosen)) => return Ok(chosen),
            Some(Err(truth)) => bail!("on the board that move is {truth}, not '{}'", excerpt(line)),
            None => {}
        }
        match text.parse() {
            Ok(chosen) => Ok(chosen),
            Err(error) if is_numbers && position.phase() == Phase::Setup => Err(error.into()),
            Err(_) => bail!(
                "'{}' is no move or command, expected one pit from 1 to {}, or help",
                excerpt(line),
                position.width()
            ),
        }
    }

    fn play(&mut self, chosen: Move, score: Option<i32>) -> anyhow::Result<()> {
        let description =
            words::description(self.game.position(), &self.game.so_far().trace(chosen)?);
        self.game.push(chosen, score);
        Ok(writeln!(self.out, "{description}")?)
    }

    /// Plays the computer's moves until it is a person's turn, and draws the board.
    fn reply(&mut self) -> anyhow::Result<()> {
        while !self.game.position().is_over() && !self.seats.has(self.game.position().mover()) {
            let found = self.opponent.search(self.game.so_far(), "go", self.opponent.strength)?;
            self.play(found.best, found.centiseeds)?;
            if found.lacks_proof {
                writeln!(self.out, "It had no proof, and played as wise does.")?;
            }
        }
        Ok(self.draw()?)
    }

    fn draw(&mut self) -> io::Result<()> {
        writeln!(self.out, "\n{}", words::board(self.game.position()))
    }
}

/// No shell has seen the name, so its quotes and its `~` are still there.
fn typed_path(name: &str) -> PathBuf {
    let path = Path::new(name.trim_matches(['"', '\'']));
    let at_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    at_home.map_or(path.into(), |(rest, home)| home.join(rest))
}
