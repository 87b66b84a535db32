//! Too little memory, and too little disk.

use std::process::Command;

use tempfile::TempDir;

use crate::common::{Finished, Process, SOWER};

/// Runs a shell script in `folder`, with `sower` as a command.
fn shell(folder: &TempDir, script: &str) -> Finished {
    let script = format!(r#"sower() {{ "$0" "$@"; }}; trap '' XFSZ; {script}"#);
    Process::spawn(Command::new("sh").args(["-c", &script, SOWER]).current_dir(folder)).finish()
}

fn files_in(folder: &TempDir) -> Vec<std::ffi::OsString> {
    folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect()
}

#[test]
fn what_the_address_space_has_no_room_for_is_refused_and_play_goes_on() {
    let folder = TempDir::new().unwrap();
    for option in ["Threads value 256", "Hash value 1000"] {
        let commands = format!(r"setoption name {option}\ngo depth 12\n");
        let finished = shell(&folder, &format!("ulimit -v 400000; printf '{commands}' | sower"));
        assert!(finished.lines[0].contains("cannot be set"), "{finished:?}");
        assert!(finished.lines.last().unwrap().starts_with("bestmove"), "{finished:?}");
    }
}

#[test]
fn subcommands_start_only_the_threads_that_have_room() {
    let solve = "ulimit -v 400000; sower solve --threads 256 --pits 5 --seeds 3 startpos";
    let finished = shell(&TempDir::new().unwrap(), solve);
    assert_eq!(finished.code, Some(0), "{finished:?}");
}

#[test]
fn a_match_plays_as_many_games_at_once_as_have_room() {
    let play = |concurrency| {
        let engine = r#"--engine "'$0' --hash 1 --level 1""#;
        let flags = format!("{engine} {engine} --depth 1 --games 20 --concurrency {concurrency}");
        shell(&TempDir::new().unwrap(), &format!("ulimit -v 400000; sower match {flags}"))
    };
    let [fits, does_not] = [20, 200].map(play);
    assert_eq!(fits.code, Some(0), "{fits:?}");
    assert!(does_not.stderr.contains("room for a --concurrency of 24"), "{does_not:?}");
}

#[test]
fn a_file_that_is_one_endless_line_is_refused() {
    let folder = TempDir::new().unwrap();
    for command in ["report -", "analyze", "bridge mankalah"] {
        let finished = shell(&folder, &format!("ulimit -v 400000; sower {command} </dev/zero"));
        assert!(finished.stderr.contains("too long"), "{finished:?}");
    }
}

#[test]
#[ignore = "the size of the code counts, so it needs a release build"]
fn the_longest_commands_wait_in_little_memory() {
    let mut engine = Process::start(&["--hash", "1"]);
    engine.send("go movetime 1000");
    (0..6).for_each(|_| engine.send(&format!("moves{}", " 1".repeat(500_000))));
    engine.send("ugi");
    engine.until("ugiok");
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    let peak_kib: u32 = peak.parse().unwrap();
    assert!(peak_kib < (1 + 32) << 10, "{peak_kib} KiB");
}

#[test]
fn a_full_disk_is_an_error_that_leaves_no_half_file() {
    for (command, left) in [
        ("train --pits 1 --seeds 2 --positions 1 --depth 1 --out out", &[][..]),
        ("man .", &[]),
        ("tables build --max-seeds 8 out", &["out.part"]),
    ] {
        let folder = TempDir::new().unwrap();
        let finished = shell(&folder, &format!("ulimit -f 1; sower {command}"));
        assert_eq!(finished.code, Some(1), "{finished:?}");
        assert!(finished.stderr.contains("File too large"), "{finished:?}");
        assert_eq!(files_in(&folder), left, "{command}");
    }
}

#[test]
fn output_that_cannot_be_written_is_an_error() {
    let folder = TempDir::new().unwrap();
    for command in ["", "man", "completions zsh", "solve 1/1", "analyze --depth 1 1/1"] {
        let finished = shell(&folder, &format!("echo ugi | sower {command} >/dev/full"));
        assert_eq!(finished.code, Some(1), "{finished:?}");
        assert!(finished.stderr.contains("No space left"), "{finished:?}");
    }
}
