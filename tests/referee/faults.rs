//! Engines that crash, stall, cheat and flood.

use serde_json::Value;

use crate::mock::against_sower;
use crate::scratch::{Scratch, assert_refused, json};

/// The mock must lose as South, be started again, and lose as North.
#[track_caller]
fn forfeits(habit: &str, flags: &str, termination: &str, reason: &str) -> Value {
    let scratch = Scratch::new();
    let mut records = scratch.play(&format!("{} {flags}", against_sower(habit)));
    assert_eq!(records.len(), 2);
    for (record, result) in records.iter().zip(["p2win", "p1win"]) {
        assert_eq!(
            (&record["result"], &record["termination"]),
            (&result.into(), &termination.into())
        );
        assert!(record["fault"]["reason"].as_str().unwrap().contains(reason), "{record}");
    }
    let report = json(scratch.run("report games --json"));
    assert_eq!(report["terminations"][termination], 2);
    assert_eq!(report["players"][0]["forfeits"][termination], 2);
    assert_eq!(report["players"][1]["forfeits"], serde_json::json!({}));
    records[0]["fault"].take()
}

#[test]
fn a_crash_loses_with_the_engines_last_words() {
    let fault = forfeits("crash", "--depth 1", "crash", "exit status: 3");
    assert!(fault["last_lines"].as_array().unwrap().contains(&"stderr: out of cheese".into()));
}

#[test]
fn after_a_crash_the_match_goes_on() {
    let records = Scratch::new().play(&format!("{} --depth 1", against_sower("crash-once")));
    assert_eq!([&records[0]["termination"], &records[1]["termination"]], ["crash", "normal"]);
}

#[test]
fn every_kind_of_bad_move_loses() {
    forfeits("cheat", "--depth 1", "illegal-move", "there is no pit 9");
    forfeits("garble", "--depth 1", "illegal-move", "'e2e4' is not a move");
    forfeits("resign", "--depth 1", "illegal-move", "bestmove none");
}

/// The real engine gets the same stall time-out, so it must not have to move.
fn stalls(habit: &str, limit: &str) {
    let flags = against_sower(habit).replace("--games 2", "--games 1");
    let records = Scratch::new().play(&format!("{flags} {limit} --stall-timeout 200"));
    assert_eq!([&records[0]["termination"], &records[0]["result"]], ["stall", "p2win"]);
    assert!(records[0].to_string().len() < 5000);
}

#[test]
fn silence_is_a_stall() {
    stalls("stall", "--depth 1");
    stalls("stall", "--movetime 10 --grace 0");
}

#[test]
fn a_flood_does_not_put_off_a_stall() {
    stalls("flood", "--depth 1");
    stalls("endless-line", "--depth 1");
}

#[test]
fn a_late_move_loses_on_time_and_says_by_how_much() {
    for limit in ["--movetime 50", "--tc 0.05+1"] {
        let flags = format!("{limit} --grace 20 --stall-timeout 100000");
        let fault = forfeits("slow", &flags, "time", "with 50.0 ms to spend");
        assert!(fault["over_ms"].as_f64().unwrap() >= 250.0);
    }
}

#[test]
fn the_grace_is_for_the_whole_game_under_a_clock() {
    // Each move takes 300 ms or more, which the grace would cover if it came back.
    let flags = format!("{} --tc 0.01 --grace 500 --stall-timeout 100000", against_sower("slow"));
    let records = Scratch::new().play(&flags.replace("--games 2", "--games 1"));
    assert_eq!(records[0]["termination"], "time");
}

#[test]
fn noise_and_either_spelling_are_no_fault() {
    for habit in ["minimal", "noisy", "uci", "shy", "touchy"] {
        let records = Scratch::new().play(&format!("{} --tc 1000+1", against_sower(habit)));
        assert_eq!(
            [&records[0]["termination"], &records[1]["termination"]],
            ["normal"; 2],
            "{habit}"
        );
    }
}

#[test]
fn an_engine_that_cannot_play_stops_the_match_before_it_begins() {
    let scratch = Scratch::new();
    let refused = |engines: &str, cause| {
        assert_refused(scratch.run(&format!("match {engines} --depth 1 --out games")), cause);
        assert!(!std::fs::exists(scratch.path("games")).unwrap());
    };
    refused(&against_sower("narrow"), "option Pits cannot be '3', expected 6 to 6");
    refused(&(against_sower("mute") + " --startup-timeout 100"), "no ugiok or uciok within 100 ms");
    refused("--engine ./absent --engine ./absent", "cannot run './absent'");
    refused("--engine \"sh -c 'echo no java >&2'\" --engine x", "after writing: no java");
}
