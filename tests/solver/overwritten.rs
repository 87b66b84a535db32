//! Files that another program writes while Sower is at work.

#![cfg(unix)]

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::Path;

use sower::engine::Searcher;
use sower::protocol::Bound;
use sower::rules::{Position, Rules};

use crate::common::{Process, run};
use crate::{assert_refused, text};

/// Kalah(4,4), whose value is 2.
const GAME: [&str; 4] = ["--pits", "4", "--seeds", "4"];

fn build_table(path: &Path, game: &[&str]) {
    let built = run(&[&["tables", "build", text(path), "--max-seeds", "12"], game].concat(), "");
    assert_eq!(built.code, Some(0));
}

fn engine_with_table(path: &Path, game: &[&str]) -> Process {
    build_table(path, game);
    let table = format!("TablePath={}", text(path));
    let mut engine =
        Process::start(&[game, &["--option", &table, "--option", "TableMemory=0"]].concat());
    engine.send("isready");
    engine.until("readyok");
    engine
}

/// Changes the values, and then hides that as `cp -p` would.
fn scribble(path: &Path) {
    let file = File::options().write(true).open(path).unwrap();
    let before = file.metadata().unwrap();
    let noise = Vec::from_iter((100..before.len()).map(|at| ((at * at) >> 3) as u8));
    file.write_all_at(&noise, 100).unwrap();
    file.set_modified(before.modified().unwrap()).unwrap();
}

fn truncate(path: &Path) {
    File::create(path).unwrap();
}

#[test]
fn a_table_that_changes_between_searches_is_reported_and_left_out() {
    for damage in [scribble, truncate] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("t.sowtb");
        let mut engine = engine_with_table(&path, &GAME);
        damage(&path);
        engine.send("go solve");
        let lines = engine.until("bestmove");
        assert!(lines[0].contains("t.sowtb': it has changed"), "{lines:?}");
        assert!(lines[lines.len() - 2].contains("score cp 200 proven"), "{lines:?}");
    }
}

#[test]
fn a_table_that_changes_during_a_proof_does_not_change_its_value() {
    for damage in [scribble, truncate] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("t.sowtb");
        build_table(&path, &["--pits", "5"]);
        let (mut searcher, mut guesses) = (Searcher::new(), 0);
        searcher.set_table_memory(0);
        searcher.set_table_path(Some(&path)).unwrap();
        let start = Position::from_fen("3,3,3,3,3/3,3,3,3,3", Rules::default()).unwrap();
        // The first line is the guess, and the solve waits for this call before it proves anything.
        let solution = searcher.solve_with_progress(start, |line| {
            match line.bound {
                Bound::Estimate if guesses == 0 => damage(&path),
                Bound::Lower => assert!(line.centiseeds <= 600),
                Bound::Upper => assert!(line.centiseeds >= 600),
                _ => {}
            }
            guesses += u32::from(line.bound == Bound::Estimate);
        });
        assert_eq!(solution.unwrap().margin, 6);
        assert!(guesses >= 2, "the solve did not start again");
    }
}

#[test]
fn a_table_that_is_only_deleted_still_serves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.sowtb");
    let mut engine = engine_with_table(&path, &GAME);
    fs::remove_file(&path).unwrap();
    engine.send("go solve");
    let lines = engine.until("bestmove");
    assert!(!lines[0].contains("error") && !lines[lines.len() - 2].contains("tbhits 0 "));
}

/// Runs `sower`, and makes the file `path` between its first line of output and its end.
fn with_intruder(args: &[&str], path: &Path) -> Option<String> {
    let mut process = Process::start(args);
    process.line();
    process.signal(libc::SIGSTOP);
    let made = File::create_new(path).and_then(|file| file.write_all_at(b"precious", 0));
    process.signal(libc::SIGCONT);
    let finished = process.finish();
    // On a busy machine the work may be over first.
    made.ok()?;
    assert_eq!((finished.code, fs::read(path).unwrap()), (Some(1), b"precious".into()));
    Some(finished.stderr)
}

#[test]
fn a_file_that_appears_at_the_output_is_kept_and_so_is_the_work() {
    // Each has much of its work left after its first line.
    let train = ["train", "--pits", "2", "--positions", "20000", "--threads", "1", "--out"];
    let build = ["tables", "build", "--max-seeds", "16", "--threads", "1"];
    for command in [&train[..], &build] {
        let attempt = |_| {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("out");
            let stderr = with_intruder(&[command, &[text(&path)]].concat(), &path)?;
            let kept = stderr.split_once("kept as '")?.1.split('\'').next()?;
            Some(fs::metadata(kept).unwrap().len())
        };
        assert!((0..20).find_map(attempt).unwrap() > 1000);
    }
}

#[test]
fn an_output_that_cannot_be_made_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("absent/x.nn", folder.path().join("link")).unwrap();
    for name in ["absent/x.nn", "absent/", "link", &"x".repeat(300)] {
        let out = format!("{}/{name}", text(folder.path()));
        let finished = run(&["train", "--pits", "2", "--positions", "1000", "--out", &out], "");
        assert_refused(&finished, &["cannot write"]);
        assert!(finished.lines.is_empty(), "{name}");
    }
}

#[test]
fn a_part_file_that_holds_something_else_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, part) = (folder.path().join("t"), folder.path().join("t.part"));
    fs::write(&part, "my notes").unwrap();
    let finished = run(&["tables", "build", text(&path), "--max-seeds", "2"], "");
    assert_refused(&finished, &["t.part", "not a Sower table"]);
    assert_eq!(fs::read(&part).unwrap(), b"my notes");
}
