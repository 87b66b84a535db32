//! Ctrl-C and `kill -9`.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::common::{PATIENCE, Process};
use crate::mock::against_sower;
use crate::scratch::{Scratch, assert_refused, numbers, succeeded, two_sowers};

fn signal(name: &str, process: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", r#"kill -s "$0" "$1""#, name, process]).output().unwrap().status.success()
}

fn send(name: &str, process: &Process) {
    assert!(signal(name, &process.id().to_string()));
}

/// Where nothing reaps orphans, a killed one stays as a zombie.
fn is_running(process: &str) -> bool {
    let state = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    signal("0", process) && !state.contains(") Z")
}

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A match whose stderr goes to the file `progress`.
fn start_match(scratch: &Scratch, flags: &str) -> Process {
    let mut command = Command::new("sh");
    command.args(["-c", r#"exec "$0" "$@" 2>progress"#, crate::common::SOWER, "match"]);
    Process::spawn(command.args(shlex::split(flags).unwrap()).current_dir(scratch.path("")))
}

fn in_first_game(scratch: &Scratch, habit: &str) -> Process {
    let flags = format!("{} --depth 1 --stall-timeout 500000 --out games", against_sower(habit));
    let process = start_match(scratch, &flags);
    wait_until(|| scratch.read("mark").contains("go"));
    process
}

fn interrupt(scratch: &Scratch, process: &Process) {
    send("INT", process);
    wait_until(|| scratch.read("progress").contains("finishing the running games"));
}

fn assert_engine_and_its_child_end(scratch: &Scratch) {
    let mark = scratch.read("mark");
    let (engine, child) = mark.lines().next().unwrap().split_once(' ').unwrap();
    wait_until(|| !is_running(engine) && !is_running(child));
}

#[test]
fn ctrl_c_finishes_the_running_game() {
    let scratch = Scratch::new();
    let process = in_first_game(&scratch, "gated");
    interrupt(&scratch, &process);
    scratch.write("mark.open", "");
    assert_eq!(process.finish().code, Some(130));
    let records = scratch.records("games");
    assert_eq!((numbers(&records), &records[0]["termination"]), (vec![1], &"normal".into()));
}

#[test]
fn a_second_ctrl_c_stops_at_once() {
    let scratch = Scratch::new();
    let process = in_first_game(&scratch, "child");
    interrupt(&scratch, &process);
    send("INT", &process);
    assert_eq!(process.finish().code, Some(130));
    assert_eq!(scratch.read("games"), "");
    assert_engine_and_its_child_end(&scratch);
}

#[test]
fn ctrl_c_does_not_wait_for_the_openings_of_other_shards() {
    let scratch = Scratch::new();
    let flags = format!("{} --games 2000000 --shard 1000000/1000000", two_sowers());
    let process = start_match(&scratch, &flags);
    wait_until(|| scratch.read("progress").contains("already played"));
    send("INT", &process);
    assert_eq!(process.finish().code, Some(130));
}

#[test]
fn no_process_outlives_a_killed_match() {
    let scratch = Scratch::new();
    let process = in_first_game(&scratch, "child");
    let second = format!("match {} --depth 1 --out games --resume", against_sower("minimal"));
    assert_refused(scratch.run(&second), "another match is writing to it");
    assert!(scratch.read("mark").split_whitespace().take(2).all(is_running));
    send("KILL", &process);
    assert_engine_and_its_child_end(&scratch);
}

#[test]
fn a_killed_match_resumes_with_no_game_missing_or_doubled() {
    let scratch = Scratch::new();
    let command =
        format!("match {} --games 200 --concurrency 2 --out games --resume", two_sowers());
    let process = scratch.start(&command);
    wait_until(|| scratch.read("games").lines().count() > 3);
    send("KILL", &process);
    process.finish();
    succeeded(scratch.run(&command));
    assert_eq!(numbers(&scratch.records("games")), Vec::from_iter(1..=200));
}

#[test]
fn a_full_disk_is_an_error_that_leaves_whole_lines() {
    let scratch = Scratch::new();
    let mut command = Command::new("sh");
    command.args(["-c", r#"trap '' XFSZ; ulimit -f 10; exec "$0" "$@""#, crate::common::SOWER]);
    command.args(shlex::split(&format!("match {} --out games", two_sowers())).unwrap());
    let finished = Process::spawn(command.current_dir(scratch.path(""))).finish();
    assert_refused(finished, "cannot write a game's record");
    assert!(!scratch.records("games").is_empty());
}
