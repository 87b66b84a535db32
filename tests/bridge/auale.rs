//! Aualé's dialect, as its client writes and reads it.

use crate::common::{Process, SOWER, run};

fn said(script: &str) -> Vec<String> {
    let finished = run(&["bridge", "auale"], script);
    assert_eq!(finished.code, Some(0), "{finished:?}");
    assert!(!finished.lines.iter().any(String::is_empty), "a blank line ends Aualé's client");
    finished.lines
}

/// Whether the letters are those of both sides in turn, from the side that has `first`.
fn alternate(letters: &str, first: &str) -> bool {
    let rows = if first == "A" { ["ABCDEF", "abcdef"] } else { ["abcdef", "ABCDEF"] };
    letters.chars().zip(rows.iter().cycle()).all(|(letter, row)| row.contains(letter))
}

#[test]
fn moves_are_letters_and_a_bare_ponder_waits_for_stop() {
    let mut engine = Process::start(&["bridge", "auale"]);
    engine.send("uci");
    assert!(engine.until("uciok")[0].starts_with("id name Sower"));
    engine.send("setoption name OwnBook value true\nucinewgame\nisready");
    assert_eq!(engine.line(), "readyok");
    engine.send("position startpos moves FfB\ngo depth 6 movetime 60000");
    let lines = engine.until("bestmove");
    let pv = lines[lines.len() - 2].rsplit_once(" pv ").unwrap().1;
    assert!(pv.len() >= 6 && alternate(pv, "a"), "{pv}");
    assert_eq!(lines[lines.len() - 1], format!("bestmove {} ponder {}", &pv[..1], &pv[1..2]));
    engine.send("position fen 4-4-4-4-4-4-4-4-4-4-4-4-0-0-N moves e\ngo ponder\nisready");
    assert!(!engine.until("readyok").iter().any(|line| line.starts_with("bestmove")));
    engine.send("stop");
    assert!(alternate(&engine.until("bestmove").pop().unwrap()[9..10], "A"));
    engine.send("quit");
    assert_eq!(engine.wait().code, Some(0));
}

#[test]
fn the_only_move_that_feeds_is_played() {
    let lines = said("position fen 0-0-0-0-0-0-1-1-0-0-0-1-23-22-N\ngo depth 3\ngo infinite\n");
    let moves: Vec<_> = lines.iter().filter(|line| line.starts_with("bestmove f")).collect();
    assert_eq!(moves.len(), 2, "{lines:?}");
}

#[test]
fn a_bad_or_finished_position_gets_the_null_move() {
    for (position, cause) in [
        ("startpos moves a", "'a' is not a move of South's"),
        ("startpos moves AaA", "South's pit 1 is empty"),
        ("fen 4-4-4-S", "14 numbers"),
        ("fen 9-9-9-9-9-9-9-9-9-9-9-9-0-0-S", "too many seeds"),
        ("", "no position was given"),
    ] {
        let lines = said(&format!("position {position}\ngo depth 1\n"));
        assert!(lines[0].contains(cause) && lines[1..] == ["bestmove 0000"], "{lines:?}");
    }
    let repeated = "position fen 0-0-0-0-0-1-0-0-0-0-0-1-23-23-S moves FfAaBbCcDdEe\ngo depth 1\n";
    assert_eq!(said(repeated), ["bestmove 0000"]);
}

#[test]
fn an_engine_of_the_dialect_is_seated_in_a_match() {
    let wrapped = shlex::try_join([SOWER, "wrap", "auale", SOWER, "bridge", "auale"]).unwrap();
    let own = shlex::try_quote(SOWER).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let [openings, out] =
        ["openings", "out"].map(|it| folder.path().join(it).display().to_string());
    std::fs::write(&openings, "3 2\n4,4,4,4,4,4/4,4,4,4,4,0 2 2 n moves 1\n").unwrap();
    let seats = ["match", "--engine", &wrapped, "--engine", &own, "--depth", "2", "--games", "4"];
    let flags = ["--variant", "oware", "--openings", &openings, "--out", &out];
    assert_eq!(run(&[&seats[..], &flags].concat(), "").code, Some(0));
    let records = std::fs::read_to_string(&out).unwrap();
    assert_eq!(records.matches(r#""termination":"normal""#).count(), 4, "{records}");
    assert!(run(&seats, "").stderr.contains("expected oware"));
}

#[test]
fn a_null_move_waits_for_the_searches_before_it() {
    let lines = said("position startpos\ngo depth 8\nposition startpos moves a\ngo depth 1\n");
    let moves: Vec<_> = lines.iter().filter(|line| line.starts_with("bestmove")).collect();
    assert!(moves.len() == 2 && moves[1] == "bestmove 0000", "{lines:?}");
}

#[test]
fn the_handshake_has_the_given_options_as_defaults() {
    let lines = run(&["bridge", "auale", "--option", "level=Novice"], "uci\n").lines;
    let level = "option name Level type combo default novice ";
    assert!(lines.iter().any(|line| line.starts_with(level)), "{lines:#?}");
}

/// What the wrapper answers, around an engine that repeats each `go` and plays pit A.
#[cfg(unix)]
fn wrapper_said(script: &str) -> Vec<String> {
    let engine =
        crate::scripted_engine("uci) echo uciok;; go*) echo info string $line; echo bestmove A;;");
    run(&["wrap", "auale", &engine], script).lines
}

#[cfg(unix)]
#[test]
fn the_wrapper_passes_on_a_limit_or_refuses_it() {
    for (go, passed_on) in [
        ("depth 3", "depth 3 movetime 2147483647"),
        ("p1time 1000 p2time 9 movestogo 5", "movetime 200"),
    ] {
        let expected = [&format!("info string go {passed_on}"), "bestmove 1"];
        assert_eq!(wrapper_said(&format!("go {go}\n")), expected);
    }
    for (script, cause) in [
        ("go nodes 5 movetime 5", "no 'go nodes'"),
        ("go mate 2", "no 'go mate'"),
        ("go solve", "no 'go solve'"),
        ("go depth 1 searchmoves 2", "no 'go searchmoves'"),
        ("setoption name variant value kalah\ngo depth 1", "Variant cannot be 'kalah'"),
    ] {
        let lines = wrapper_said(script);
        assert!(lines[0].contains(cause) && lines.last().unwrap() == "bestmove none", "{lines:?}");
    }
}
