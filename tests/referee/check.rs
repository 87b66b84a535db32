//! `sower check`.

use crate::common::{Finished, SOWER};
use crate::mock::{RULES, command};
use crate::scratch::{Scratch, assert_refused, quoted, run_line, succeeded};

/// Time-outs that only a hang reaches, for the checks that are not about time.
const PATIENT: &str = "--grace 100000 --stall-timeout 100000";

fn check(habit: &str, flags: &str) -> Finished {
    run_line(&format!("check {} {RULES} --games 3 {flags}", quoted(&command(habit))), "")
}

/// The first failure's line and transcript.
fn failure(finished: &Finished) -> Vec<&str> {
    assert_eq!(finished.code, Some(1), "{finished:#?}");
    let from = finished.lines.iter().position(|line| line.starts_with("FAILED")).unwrap();
    let transcript = finished.lines[from + 1..].iter().take_while(|line| line.starts_with(' '));
    [&finished.lines[from]].into_iter().chain(transcript).map(|line| line.trim()).collect()
}

#[test]
fn the_real_engine_has_every_feature_and_no_fault() {
    let engine = quoted(&format!("{} --hash 1", quoted(SOWER)));
    for rules in ["--pie-rule", "--variant kiothi --no-capture-limit 20"] {
        let lines =
            succeeded(run_line(&format!("check {engine} --games 1 {rules} {PATIENT}"), "")).lines;
        assert_eq!(lines.iter().filter(|line| line.starts_with("ok ")).count(), 17, "{lines:#?}");
    }
}

#[test]
fn a_missing_optional_feature_is_no_failure() {
    let lines = succeeded(check("minimal", PATIENT)).lines;
    for feature in ["query moves", "position fen", "stop"] {
        assert!(
            lines.iter().any(|line| line.starts_with(&format!("absent  {feature}"))),
            "{lines:#?}"
        );
    }
}

#[test]
fn a_wrong_answer_comes_with_the_shortest_transcript() {
    let finished = check("alternating", PATIENT);
    let expected = [
        "FAILED  query p1turn    answered 'false' in 2,0,3/2,2,2 1 0 s, expected 'true'",
        "> ugi",
        "> uginewgame",
        "> position startpos moves 2",
        "> query p1turn",
        "< response false",
    ];
    assert_eq!(failure(&finished), expected);
}

#[test]
fn an_illegal_move_is_found() {
    let finished = check("always-one", PATIENT);
    let failure = failure(&finished);
    assert!(failure[0].contains("legal moves") && failure[0].ends_with("pit 1 is empty"));
    assert_eq!(failure[3].split(' ').count(), 6, "two moves are the fewest: {failure:#?}");
}

#[test]
fn lateness_and_silence_are_failures() {
    let slow = quoted(&command("slow-one"));
    let flags = "--pits 1 --seeds 1 --games 1 --grace 10 --stall-timeout 100000";
    let finished = run_line(&format!("check {slow} {flags}"), "");
    let late = |line: &&String| line.starts_with("FAILED") && line.contains("at most 200 ms");
    assert_eq!(finished.lines.iter().filter(late).count(), 2, "{finished:#?}");
    assert_refused(check("mute", "--startup-timeout 100"), "these checks: handshake");
}

#[test]
fn each_entry_of_a_roster_gets_a_line_of_json() {
    let scratch = Scratch::new();
    let (good, bad) = (quoted(SOWER), command("always-one"));
    let rows = format!("good,{good},Hash=1\ncheat,{bad}\nblank,\nfussy,{good},Colour=red\n");
    scratch.write("roster", format!("name,command,options\n{rows}"));
    let finished =
        scratch.run(&format!("check --roster roster --json --games 1 {RULES} {PATIENT}"));
    let first_failure = |line: &String| {
        let entry: serde_json::Value = serde_json::from_str(line).unwrap();
        let failed = entry["checks"].as_array().unwrap().iter().find(|c| c["status"] == "failed");
        assert_eq!(entry["passed"], failed.is_none());
        failed.map_or("none".into(), |check| check["name"].as_str().unwrap().to_owned())
    };
    let failures: Vec<_> = finished.lines.iter().map(first_failure).collect();
    assert_eq!(failures, ["none", "legal moves", "handshake", "handshake"]);
    assert_refused(finished, "failed a check: cheat, blank, fussy");
}
