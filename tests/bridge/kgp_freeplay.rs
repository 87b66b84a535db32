//! States, moves and their timing.

use std::time::{Duration, Instant};

use sower::rules::{Position, Rules, Side};

#[cfg(unix)]
use crate::scripted_engine;
use crate::server::{SCHEMES, connected};

const START: &str = "<6,0,0,4,4,4,4,4,4,4,4,4,4,4,4>";
const AN_HOUR: &str = "3600000";

fn literal(position: &Position) -> String {
    let (me, them) = (position.mover(), !position.mover());
    let pits = [position.row(me), position.row(them)].concat();
    let pits: String = pits.iter().map(|seeds| format!(",{seeds}")).collect();
    format!("<{},{},{}{pits}>", position.width(), position.store(me), position.store(them))
}

fn start_of(size: u32) -> Position {
    Position::start(Rules::default().with_pits(size).unwrap().with_seeds(size).unwrap())
}

#[test]
fn it_plays_a_whole_game_of_legal_moves_from_either_seat() {
    for (scheme, seat) in SCHEMES.into_iter().zip(Side::BOTH) {
        let (process, mut peer) = connected(scheme, &["--movetime", "10"]);
        let (mut position, mut id) = (Position::start(Rules::default()), 2);
        while let Some(mut chosen) = position.choices().last() {
            if position.mover() == seat {
                id += 2;
                peer.send(format!("{id} state {}", literal(&position)));
                chosen = peer.decision(id).parse().unwrap();
            }
            position.play(chosen).unwrap();
        }
        assert_eq!(peer.dismiss(process), "");
    }
}

#[test]
fn every_open_state_is_answered_whatever_its_size() {
    let (process, mut peer) = connected("tcp", &["--movetime", "100"]);
    let mut open = vec![6, 8, 10, 12];
    for &size in &open {
        peer.send(format!("{size} state {}", literal(&start_of(size))));
    }
    while !open.is_empty() {
        let line = peer.line();
        let words: Vec<_> = line[1..].split(' ').collect();
        let size = words[0].parse().unwrap();
        match words[1..] {
            ["move", pit] => start_of(size).check(pit.parse().unwrap()).unwrap(),
            ["yield"] => open.retain(|&other| other != size),
            _ => panic!("{line}"),
        }
    }
    assert_eq!(peer.dismiss(process), "");
}

#[test]
fn a_long_search_sends_a_move_answers_ping_and_obeys_stop() {
    for scheme in SCHEMES {
        let (process, mut peer) = connected(scheme, &["--movetime", AN_HOUR]);
        peer.send(format!("4 state {}", literal(&start_of(12))));
        peer.until("@4 move");
        peer.send("6@4 stop\r\n8 ping");
        assert!(peer.until("@8 pong").iter().all(|line| !line.contains("yield")));
        peer.send("10 state <3,0,0,1,0,2,0,9,0>");
        let lines = peer.until("@10 yield");
        assert!(lines.iter().all(|line| line.starts_with("@10")), "{lines:?}");
        assert_eq!(lines[lines.len() - 2], "@10 move 1");
        assert_eq!(peer.dismiss(process), "");
    }
}

#[test]
fn no_reply_comes_before_the_server_can_take_it_and_a_lost_one_is_repeated() {
    let (process, mut peer) = connected("tcp", &[]);
    let sent = Instant::now();
    peer.send("4 state <2,0,0,0,1,1,1>");
    assert_eq!(peer.until("@4 yield"), ["@4 move 2", "@4 yield"]);
    assert!(sent.elapsed() >= Duration::from_millis(20));
    assert_eq!(peer.decision(4), "2");
    assert_eq!(peer.dismiss(process), "");
}

#[test]
fn an_announced_clock_shortens_the_search() {
    let (process, mut peer) = connected("tcp", &["--movetime", AN_HOUR]);
    peer.send("set time:mode absolute\r\nset time:clock 1");
    peer.send(format!("4 state {}", literal(&start_of(12))));
    start_of(12).check(peer.decision(4).parse().unwrap()).unwrap();
    assert_eq!(peer.dismiss(process), "");
}

#[test]
fn states_past_the_limit_are_refused() {
    let (process, mut peer) = connected("tcp", &["--movetime", AN_HOUR]);
    (1..=65).for_each(|id| peer.send(format!("{id} state {}", literal(&start_of(12)))));
    assert_eq!(peer.until("@65").pop().unwrap(), "@65 error \"too many states are open\"");
    assert_eq!(peer.dismiss(process).lines().count(), 1);
}

#[cfg(unix)]
#[test]
fn the_engines_best_line_is_sent_as_it_comes_and_again_if_refused() {
    let engine = scripted_engine(
        "go*) echo info pv 2; echo info multipv 2 pv 4; echo info pv 7; \
         echo info score cp 0 upperbound pv 5;; stop) echo bestmove 1;;",
    );
    let (process, mut peer) = connected("tcp", &["--engine", &engine, "--movetime", AN_HOUR]);
    peer.send(format!("4 state {START}"));
    peer.until("@4 move 2");
    peer.send("6 error \"No state associated with id\"");
    assert_eq!(peer.line(), "@4 move 2");
    peer.send("ok");
    assert_eq!(peer.dismiss(process), "");
}

#[cfg(unix)]
#[test]
fn a_new_state_cuts_the_running_search_short() {
    let engine = scripted_engine("go*) echo info pv 2;; stop) echo bestmove 1;;");
    let (process, mut peer) = connected("tcp", &["--engine", &engine, "--movetime", "1000"]);
    peer.send(format!("4 state {START}"));
    peer.until("@4 move 2");
    peer.send(format!("6 state {START}"));
    assert_eq!(peer.decision(4), "1");
    peer.until("@6 move 2");
    assert_eq!(peer.dismiss(process), "");
}

#[cfg(unix)]
#[test]
fn a_minimal_engine_is_given_the_fen_and_nothing_unusual() {
    let engine = scripted_engine(
        "'position fen 1,2,3/4,2,0 4 2 s') move=2;; 'go movetime '*) echo bestmove $move;; \
         setoption*|query*|position*|go*) exit;;",
    );
    let (process, mut peer) = connected("tcp", &["--engine", &engine]);
    peer.send("4 state <3,4,2,1,2,3,4,2,0>");
    assert_eq!(peer.decision(4), "2");
    assert_eq!(peer.dismiss(process), "");
}

#[cfg(unix)]
#[test]
fn a_failing_engine_costs_no_move_until_it_is_given_up_on() {
    for (branch, cause) in [("go*) exit 3;;", "ended"), ("go*) echo bestmove 9;;", "illegal")] {
        let (mut process, mut peer) = connected("tcp", &["--engine", &scripted_engine(branch)]);
        for id in [4, 6] {
            peer.send(format!("{id} state {START}"));
            assert_eq!(peer.decision(id), "3");
        }
        peer.send(format!("8 state {START}"));
        let finished = process.wait();
        assert_eq!((finished.code, finished.stderr.matches(cause).count()), (Some(1), 3));
    }
}
