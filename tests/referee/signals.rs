//! Ctrl-C, SIGTERM, SIGHUP and `kill -9`.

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

/// A command whose stderr goes to the file `progress`.
fn start(scratch: &Scratch, flags: &str) -> Process {
    let mut command = Command::new("sh");
    command.args(["-c", r#"exec "$0" "$@" 2>progress"#, crate::common::SOWER]);
    Process::spawn(command.args(shlex::split(flags).unwrap()).current_dir(scratch.path("")))
}

fn in_first_game(scratch: &Scratch, habit: &str) -> Process {
    let flags = format!("{} --depth 1 --stall-timeout 500000 --out games", against_sower(habit));
    let process = start(scratch, &format!("match {flags}"));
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
fn an_interrupted_summary_covers_the_games_that_were_done() {
    let scratch = Scratch::new();
    let mut game = scratch.play(&format!("{} --games 2 --pits 2", two_sowers())).remove(0);
    game["players"][1]["name"] =
        format!("\u{feff}{}", game["players"][0]["name"].as_str().unwrap()).into();
    let mut process = scratch.start("analyze --summary --depth 1 --option TableMemory=0");
    // The refusal of the second line shows that the first is done.
    process.send(&format!("{game}\n{{}}\n{{}}"));
    process.until("error");
    send("TERM", &process);
    let finished = process.wait();
    assert_eq!(finished.code, Some(130));
    assert!(finished.lines.iter().any(|row| row.contains("a (North)")), "{finished:?}");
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
    // Any sooner, it would count as the same request.
    std::thread::sleep(Duration::from_millis(300));
    send("INT", &process);
    assert_eq!(process.finish().code, Some(130));
    assert_eq!(scratch.read("games"), "");
    assert_engine_and_its_child_end(&scratch);
}

#[test]
fn ctrl_c_does_not_wait_for_the_openings_of_other_shards() {
    let scratch = Scratch::new();
    let flags = format!("{} --games 2000000 --shard 1000000/1000000", two_sowers());
    let process = start(&scratch, &format!("match {flags}"));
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

#[test]
fn sigterm_and_sighup_end_a_match_with_its_summary() {
    for name in ["TERM", "HUP"] {
        let scratch = Scratch::new();
        let process = in_first_game(&scratch, "gated");
        // Twice, as `timeout` sends it.
        let twice = format!("kill -s {name} {0}; kill -s {name} {0}", process.id());
        Command::new("sh").args(["-c", &twice]).status().unwrap();
        wait_until(|| scratch.read("progress").contains("finishing the running games"));
        scratch.write("mark.open", "");
        let finished = process.finish();
        assert!(finished.lines[0].starts_with("1 game of kalah"), "{finished:?}");
        assert_eq!(finished.code, Some(130));
    }
}

#[test]
fn an_engine_that_gets_the_signal_first_does_not_forfeit() {
    let scratch = Scratch::new();
    let process = in_first_game(&scratch, "child");
    let mark = scratch.read("mark");
    let both = format!("kill -- -{}; kill {}", mark.split_once(' ').unwrap().0, process.id());
    Command::new("bash").args(["-c", &both]).status().unwrap();
    let finished = process.finish();
    assert_eq!(finished.lines, ["No finished games, so no result."]);
    assert_eq!((finished.code, scratch.read("games")), (Some(130), String::new()));
}

#[test]
fn stopped_training_leaves_a_network_to_go_on_from() {
    let scratch = Scratch::new();
    let train = "train --pits 2 --blocks 1 --depth 1 --threads 1 --out net";
    let exists = |name: &str| std::fs::exists(scratch.path(name)).unwrap();
    scratch.write("net.part", "another run's");
    for (name, checkpoint) in [("KILL", "net.part2"), ("TERM", "net.part3")] {
        let process = start(&scratch, &format!("{train} --positions 1000000000"));
        wait_until(|| exists(checkpoint));
        send(name, &process);
        assert_eq!(process.finish().code, (name == "TERM").then_some(130));
    }
    assert!(scratch.read("progress").contains("--from 'net.part3'") && !exists("net"));
    succeeded(scratch.run(&format!("{train} --positions 1 --from net.part2")));
    assert!(exists("net") && exists("net.part2") && !exists("net.part4"));
    assert_eq!(scratch.read("net.part"), "another run's");
}

#[test]
fn data_shows_its_progress_and_keeps_its_rows_when_stopped() {
    let scratch = Scratch::new();
    let record = scratch.play(&format!("{} --games 1", two_sowers())).remove(0);
    let flags = "--solve --solve-nodes 100000 --nodes 100000 --memory 0 --threads 1";
    // One batch of games, and then stdin, which stays open until the signal.
    scratch.write("games", format!("{record}\n").repeat(64));
    let mut process = start(&scratch, &format!("data games - {flags}"));
    wait_until(|| {
        let progress = scratch.read("progress");
        let mut counts = progress.lines().filter_map(|line| line.split(' ').nth(1)?.parse().ok());
        counts.any(|count: u32| count > 0)
    });
    send("TERM", &process);
    let finished = process.wait();
    assert_eq!(finished.code, Some(130));
    let is_row = |line: &String| serde_json::from_str::<serde_json::Value>(line).is_ok();
    assert!(!finished.lines.is_empty() && finished.lines.iter().all(is_row), "{finished:?}");
}
