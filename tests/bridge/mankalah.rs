//! The agent, under a mock of the ManKalah referee.

use sower::rules::{Move, Position, Rules, Side};

use crate::common::{Process, run};
#[cfg(unix)]
use crate::scripted_engine;

const AFTER_1: &str = "CHANGE;1;7,7,7,7,7,7,7,0,0,8,8,8,8,8,8,1";

/// Referees a game against a player of the last choice, who therefore swaps if it may.
fn referee(seat: Side) {
    let mut agent = Process::start(&["bridge", "mankalah", "--movetime", "10"]);
    let rules = Rules::default().with_pits(7).unwrap().with_seeds(7).unwrap().with_pie_rule(true);
    let (mut position, mut north) = (Position::start(rules), Side::North);
    agent.send(&format!("START;{seat}"));
    while let Some(mut chosen) = position.choices().last() {
        let is_agents = position.mover() == seat;
        if is_agents {
            let line = agent.line();
            assert!(line == "SWAP" || line.starts_with("MOVE;"), "{line}");
            chosen = line.trim_start_matches("MOVE;").parse().unwrap();
        }
        position.play(chosen).unwrap();
        if chosen == Move::Swap {
            north = Side::South;
            if is_agents {
                continue;
            }
        }
        let cells = [north, !north].map(|side| {
            let pits: String = position.row(side).iter().map(|n| format!("{n},")).collect();
            format!("{pits}{}", position.store(side))
        });
        let turn = match (position.is_over(), position.mover() == seat) {
            (true, _) => "END",
            (_, true) => "YOU",
            (_, false) => "OPP",
        };
        agent.send(&format!("CHANGE;{chosen};{};{turn}", cells.join(",")).to_uppercase());
    }
    agent.send("END");
    let finished = agent.wait();
    assert_eq!((finished.code, finished.stderr.as_str()), (Some(0), ""));
    assert_eq!(finished.lines, [""; 0]);
}

#[test]
fn it_plays_a_whole_game_of_legal_moves_from_either_seat() {
    Side::BOTH.into_iter().for_each(referee);
}

#[test]
fn end_is_obeyed_during_a_search() {
    let mut agent = Process::start(&["bridge", "mankalah", "--movetime", "3600000"]);
    agent.send("START;South\nEND");
    let finished = agent.wait();
    assert_eq!((finished.code, finished.lines), (Some(0), vec![]));
}

#[test]
fn a_referee_that_makes_no_sense_is_a_one_line_error() {
    for (input, cause) in [
        ("HELLO", "'HELLO' is not a ManKalah message"),
        (&"START;".repeat(1000), "too long"),
        (&format!("{AFTER_1};YOU"), "expected START"),
        ("START;North\nSTART;North", "expected CHANGE or END"),
        ("START;North\nCHANGE;8;0;YOU", "there is no pit 8"),
        ("START;North\nCHANGE;1;4,4,4,0,0,5,5,1;YOU", "not Kalah(7,7)"),
        (&format!("START;North\n{AFTER_1};OPP"), "not Kalah(7,7)"),
    ] {
        let finished = run(&["bridge", "mankalah"], input);
        assert_eq!((finished.code, finished.stderr.lines().count()), (Some(1), 1), "{finished:?}");
        assert!(finished.stderr.contains(cause) && finished.lines.is_empty(), "{finished:?}");
    }
}

#[test]
fn options_reach_the_engine_unless_they_are_rules() {
    let finished = run(&["bridge", "mankalah", "--option", "pits=6"], "END");
    assert!(finished.stderr.contains("referee decides the rules"), "{finished:?}");
    let finished = run(&["bridge", "mankalah", "--option", "Level=genius"], "END");
    assert!(finished.stderr.contains("Level cannot be 'genius'"), "{finished:?}");
}

#[cfg(unix)]
#[test]
fn an_engine_with_the_pie_rule_is_given_the_moves_and_may_swap() {
    let engine = scripted_engine(
        "ugi) echo option name PieRule type check default false; echo ugiok;; \
         'setoption name PieRule value true') move=swap;; \
         'position startpos moves 1 swap 2') move=5;; go*) echo bestmove $move;;",
    );
    let mut agent = Process::start(&["bridge", "mankalah", "--engine", &engine]);
    agent.send(&format!("START;North\n{AFTER_1};YOU"));
    assert_eq!(agent.line(), "SWAP");
    agent.send("CHANGE;2;7,0,8,8,8,8,8,1,1,8,8,8,8,8,8,1;YOU");
    assert_eq!(agent.line(), "MOVE;5");
}

#[cfg(unix)]
#[test]
fn for_an_engine_without_the_pie_rule_it_swaps_when_the_score_is_against_it() {
    for (score, expected) in [(-50, "SWAP"), (50, "MOVE;3")] {
        let engine = scripted_engine(&format!(
            "ugi) echo option name PieRule type combo default false var false; echo ugiok;; \
             'position fen 0,8,8,8,8,8,8/7,7,7,7,7,7,7 1 0 n') move=3;; \
             go*) echo info score cp {score} pv $move; echo bestmove $move;;"
        ));
        let input = format!("START;North\r\n{AFTER_1};YOU");
        let finished = run(&["bridge", "mankalah", "--engine", &engine], input);
        assert_eq!((finished.lines, finished.stderr), (vec![expected.into()], String::new()));
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_dies_does_not_forfeit() {
    let engine = scripted_engine("'position startpos') move=4;; go*) echo info pv $move; exit 1;;");
    let finished = run(&["bridge", "mankalah", "--engine", &engine], "START;South");
    assert_eq!((finished.code, finished.lines), (Some(0), vec!["MOVE;4".into()]));
    assert!(finished.stderr.starts_with("warning: the engine ended"), "{}", finished.stderr);
}

#[cfg(unix)]
#[test]
fn an_engine_that_excludes_the_rules_makes_no_move() {
    let engine =
        scripted_engine("ugi) echo option name Pits type spin default 6 min 6 max 6; echo ugiok;;");
    let finished = run(&["bridge", "mankalah", "--engine", &engine], "START;South");
    assert!(finished.stderr.contains("Pits cannot be '7'"), "{finished:?}");
    assert_eq!((finished.code, finished.lines), (Some(1), vec![]));
}
