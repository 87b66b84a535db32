//! Random commands with random pauses. `SOWER_RACE_COMMANDS=100000` makes it a long run.

use std::time::Duration;
use std::{env, thread};

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use sower::rules::{Move, Phase, Position, Rules, Setup, Variant};

use crate::answers::checked_move;
use crate::common::Process;

const SEARCHES: [&str; 11] = [
    "go depth 3",
    "go nodes 1",
    "go nodes 2000",
    "go movetime 2",
    "go wtime 30 btime -5",
    "go infinite",
    "go solve movetime 3",
    "go ponder nodes 500",
    "go ponder wtime 20 btime 20",
    "advice novice nodes 500",
    "advice infinite",
];
const SILENT: [&str; 9] = [
    "stop",
    "stop",
    "ponderhit",
    "setoption name Hash value 1",
    "setoption name Hash value 2",
    "setoption name MultiPV value 3",
    "setoption name MultiPV value 1",
    "setoption name Clear Hash",
    "setoption name Ponder value true",
];

/// Makes up commands, and notes what each must be answered with.
struct Model {
    rng: StdRng,
    rules: Rules,
    position: Option<Position>,
    /// The position of each search, if it has a move to give.
    searches: Vec<Option<Position>>,
    prompt_replies: Vec<String>,
}

impl Model {
    fn command(&mut self) -> String {
        match self.rng.random_range(0..40) {
            0..=11 => {
                self.searches.push(self.position.filter(|position| !position.is_over()));
                (*SEARCHES.choose(&mut self.rng).unwrap()).into()
            }
            12..=21 => (*SILENT.choose(&mut self.rng).unwrap()).into(),
            22..=29 => self.play_on(),
            30..=31 => {
                self.prompt_replies.push("readyok".into());
                "isready".into()
            }
            32..=34 => {
                let fen = self.position.map_or("none".into(), |position| position.to_string());
                self.prompt_replies.push(format!("response {fen}"));
                "query fen".into()
            }
            35 => {
                self.searches.push(None);
                "go depth deep".into()
            }
            36 => {
                self.position = None;
                "moves 17".into()
            }
            _ => {
                let variants = [Variant::Kalah, Variant::Avalanche, Variant::Kiothi];
                self.rules = Rules::new(*variants.choose(&mut self.rng).unwrap());
                self.position = Some(Position::start(self.rules));
                let level = ["novice", "wise", "wise"].choose(&mut self.rng).unwrap();
                format!(
                    "setoption name Variant value {}\nsetoption name Level value {level}\nuginewgame",
                    self.rules.variant()
                )
            }
        }
    }

    fn play_on(&mut self) -> String {
        let Some(position) = self.position.as_mut().filter(|position| !position.is_over()) else {
            self.position = Some(Position::start(self.rules));
            return "position startpos".into();
        };
        let mut command = String::from("moves");
        for _ in 0..self.rng.random_range(1..20) {
            let Some(mut choice) = position.choices().choose(&mut self.rng) else { break };
            if let (Phase::Setup, Some(pit)) = (position.phase(), choice.pit()) {
                let seeds = position.row(position.mover())[pit.number() as usize - 1];
                let places = (0..seeds).map(|_| self.rng.random_range(1..=20));
                choice = Move::Setup(Setup::new(pit, places).unwrap());
            }
            position.play(choice).unwrap();
            command += &format!(" {choice}");
        }
        command
    }
}

fn race(threads: u64) {
    let commands = env::var("SOWER_RACE_COMMANDS").map_or(1000, |count| count.parse().unwrap());
    let rules = Rules::default();
    let mut model = Model {
        rng: StdRng::seed_from_u64(threads),
        rules,
        position: Some(Position::start(rules)),
        searches: Vec::new(),
        prompt_replies: Vec::new(),
    };
    let mut engine = Process::start(&["--hash", "1", "--threads", &threads.to_string()]);
    for _ in 0..commands {
        engine.send(&model.command());
        if model.rng.random_bool(0.5) {
            thread::sleep(Duration::from_micros(model.rng.random_range(0..2000)));
        }
    }
    let finished = engine.finish();
    assert_eq!((finished.code, finished.stderr.as_str()), (Some(0), ""));

    let (prompt_replies, rest): (Vec<_>, Vec<_>) = finished
        .lines
        .into_iter()
        .partition(|line| line == "readyok" || line.starts_with("response"));
    assert_eq!(prompt_replies, model.prompt_replies);
    let closes = |line: &String| !line.starts_with("info");
    assert_eq!(rest.iter().filter(|line| closes(line)).count(), model.searches.len());
    for (search, position) in rest.split_inclusive(closes).zip(model.searches) {
        match position {
            Some(position) => drop(checked_move(&position, search)),
            None => assert!(search.last().unwrap().ends_with(" none"), "{search:?}"),
        }
    }
}

#[test]
fn one_thread_answers_every_search_once_and_legally() {
    race(1);
}

#[test]
fn two_threads_answer_every_search_once_and_legally() {
    race(2);
}
