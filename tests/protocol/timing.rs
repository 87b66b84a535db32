//! Each promise under "Timing". Order and node counts are the evidence, never a stopwatch.

use std::thread::sleep;
use std::time::Duration;

use sower::protocol::{Bound, Info};
use sower::rules::{Position, Rules, Variant};

use crate::answers::{
    ENDLESS, GO_LONG, checked_move, endless_start, fingerprint, infos, outline, output, searches,
};
use crate::common::Process;

/// Long enough that the lines written with it arrive while it runs.
const GO_FIXED: &str = "go nodes 30000";

fn undisturbed() -> Info {
    fingerprint(&output(ENDLESS, GO_FIXED))
}

/// An engine that has begun this search.
fn searching(go: &str) -> Process {
    let mut engine = Process::start(ENDLESS);
    engine.send(go);
    engine.until("info");
    engine
}

/// Gives a wrong `bestmove` time to appear, and checks that none did.
fn assert_still_open(engine: &mut Process) {
    sleep(Duration::from_millis(50));
    engine.send("isready");
    assert_eq!(outline(&engine.until("readyok")), "readyok");
}

#[test]
fn stop_ends_any_search() {
    for (go, closing) in [
        (GO_LONG, "bestmove"),
        ("go infinite", "bestmove"),
        ("go solve", "bestmove"),
        ("advice infinite", "advice"),
        ("go perft 50", "nodes none"),
    ] {
        let mut engine = Process::start(ENDLESS);
        engine.send(go);
        assert_still_open(&mut engine);
        engine.send("stop");
        engine.until(closing);
        assert_eq!(engine.finish().lines, [""; 0]);
    }
}

#[test]
fn stop_ends_a_search_of_the_kiothi_setup() {
    let lines = output(&["--variant", "kiothi"], format!("{GO_LONG}\nstop\n"));
    checked_move(&Position::start(Rules::new(Variant::Kiothi)), &lines);
}

#[test]
fn searches_waiting_before_a_stop_answer_as_depth_zero() {
    let lines = output(ENDLESS, format!("{GO_LONG}\nuginewgame\n{GO_LONG}\nstop\n"));
    assert_eq!(outline(&lines), "bestmove bestmove");
    checked_move(&endless_start(), searches(&lines)[1]);
    assert_eq!(fingerprint(searches(&lines)[1]), fingerprint(&output(ENDLESS, "go depth 0")));
}

#[test]
fn stop_touches_no_later_search() {
    let script = format!("go infinite\nstop\nuginewgame\nposition startpos\n{GO_FIXED}\n");
    let lines = output(ENDLESS, script);
    assert_eq!(outline(&lines), "bestmove bestmove");
    assert_eq!(fingerprint(searches(&lines)[1]), undisturbed());
}

#[test]
fn stop_and_ponderhit_are_ignored_when_idle() {
    for go in ["go infinite", "go ponder depth 1"] {
        assert_still_open(&mut searching(&format!("stop\nponderhit\n{go}")));
    }
}

#[test]
fn readyok_follows_the_bestmove_of_a_stopped_search() {
    assert_eq!(outline(&output(ENDLESS, "go infinite\nstop\nisready\n")), "bestmove readyok");
}

#[test]
fn ponderhit_starts_the_clock() {
    let mut engine = searching("go ponder movetime 10");
    assert_still_open(&mut engine);
    engine.send("ponderhit");
    engine.until("bestmove");
}

#[test]
fn ponderhit_reaches_a_waiting_search() {
    let mut engine = Process::start(ENDLESS);
    engine.send(&format!("go movetime 100\nuginewgame\n{GO_FIXED} ponder\nponderhit"));
    engine.until("bestmove");
    assert_eq!(fingerprint(&engine.until("bestmove")), undisturbed());
}

#[test]
fn ponderhit_does_not_end_an_infinite_search() {
    assert_still_open(&mut searching("go infinite\nponderhit"));
}

#[test]
fn a_solved_position_is_held_until_it_is_asked_for() {
    for (go, release) in [("go infinite", "stop"), ("go ponder", "ponderhit")] {
        let mut engine = Process::start(&[]);
        engine.send(&format!("position fen 0,0,0,1,1,0/0,0,1,0,0,0 20 25 s\n{go}"));
        while infos(&[engine.line()])[0].score.unwrap().bound != Bound::Proven {}
        assert_still_open(&mut engine);
        engine.send(release);
        engine.until("bestmove");
    }
}

#[test]
fn isready_and_queries_are_answered_during_a_search() {
    for go in [GO_LONG, "go infinite"] {
        let mut engine = searching(go);
        engine.send("query fen\nquery tree 2\nquery nonsense\nisready");
        assert_eq!(outline(&engine.until("readyok")), "response response error response readyok");
    }
}

#[test]
fn other_commands_wait_behind_a_bounded_search_and_hold_up_those_after_them() {
    for (command, reply) in [("moves 1", ""), ("setoption name Hash value 2", ""), ("?", " error")]
    {
        let lines = output(ENDLESS, format!("{GO_FIXED}\n{command}\nisready\n"));
        assert_eq!(outline(&lines), format!("bestmove{reply} readyok"));
        assert_eq!(fingerprint(&lines), undisturbed());
    }
}

#[test]
fn a_change_of_state_stops_an_unbounded_search() {
    let changes = ["uginewgame", "position startpos", "moves 1", "moves x", "go depth 1", "go x"];
    for go in ["go infinite", "go ponder"] {
        for change in changes.iter().chain(&["advice depth 1", "setoption name Clear Hash"]) {
            let mut engine = searching(go);
            engine.send(change);
            assert_eq!(outline(&engine.until("bestmove")), "bestmove", "{change}");
        }
    }
}

#[test]
fn the_rest_are_answered_during_an_unbounded_search() {
    let mut engine = searching("go infinite");
    engine.send("d\nhelp\nnonsense\nsetoption name Contempt value 9\nugi");
    assert!(!outline(&engine.until("ugiok")).contains("bestmove"));
    assert_still_open(&mut engine);
}

#[test]
fn the_end_of_input_finishes_bounded_work_and_stops_the_rest() {
    for end in ["", "quit\nisready\n"] {
        let lines = output(ENDLESS, format!("{GO_FIXED}\ngo ponder\ngo infinite\n{end}"));
        assert_eq!(outline(&lines), "bestmove bestmove bestmove");
        assert_eq!(fingerprint(searches(&lines)[0]), undisturbed());
    }
}

#[test]
fn a_late_quit_stops_the_search() {
    let mut engine = searching(&format!("{GO_LONG}\nisready"));
    sleep(Duration::from_millis(500));
    engine.send("quit");
    assert_eq!(engine.wait().code, Some(0));
}

#[test]
fn stop_then_quit_exits_however_much_is_waiting() {
    let mut engine = Process::start(ENDLESS);
    engine.send(&format!("{}stop\nquit", format!("{GO_LONG}\n").repeat(10_000)));
    assert_eq!(engine.wait().code, Some(0));
}

#[test]
fn a_batch_larger_than_the_queue_loses_nothing() {
    let batch = "position startpos moves 1\nquery p1turn\n".repeat(20_000);
    let lines = output(ENDLESS, format!("go movetime 500\n{batch}go depth 1\nquit\n"));
    assert_eq!(outline(&lines), format!("bestmove {}bestmove", "response ".repeat(20_000)));
}
