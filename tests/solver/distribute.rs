//! `sower distribute`, with shell scripts for the workers that fail.

use std::fs;

use tempfile::TempDir;

use crate::assert_refused;
use crate::certificates::verify_with;
use crate::common::{Finished, Process, SOWER};

const START: &str = "3,3,3,3/3,3,3,3";

/// Each script runs in `folder`, with `sower solve` and its flags as `"$@"`.
fn start(folder: &TempDir, scripts: &[&str], flags: &[&str]) -> Process {
    let mut command = std::process::Command::new(SOWER);
    command.current_dir(folder).args(["distribute", START, "results", "--units=12"]).args(flags);
    for script in scripts {
        command.arg("--worker").arg(shlex::try_join(["sh", "-c", script, "sh", SOWER]).unwrap());
    }
    Process::spawn(&mut command)
}

#[track_caller]
fn assert_solved(finished: &Finished) {
    assert!(finished.code == Some(0) && finished.lines[0].contains("margin 6"), "{finished:?}");
}

#[test]
fn a_killed_worker_is_replaced_and_the_solve_ends_in_a_certificate() {
    // The first to start dies with a unit in hand, and the other waits for that.
    let script = r#"if mkdir first; then head -n 1 | "$@"; read -r unit; touch dead; kill -9 $$; fi
        until [ -e dead ]; do sleep 0.01; done; echo 'Welcome!'; exec "$@""#;
    let folder = tempfile::tempdir().unwrap();
    let finished = start(&folder, &[script], &["--copies=2", "--certificate=proof"]).finish();
    assert_solved(&finished);
    assert!(
        finished.stderr.contains("will be started again") && finished.stderr.contains("SIGKILL")
    );
    let proof = fs::read(folder.path().join("proof")).unwrap();
    assert_eq!(verify_with(&["--position", START, "--margin=6"], &proof).code, Some(0));
}

#[test]
fn workers_that_all_fail_end_the_solve_with_their_cause() {
    for (script, flag, cause) in [
        ("echo 'no such host' >&2; exit 255", "--copies=2", "255, after: no such host"),
        ("echo 'no such host' >&2; exit 255", "--batch", "no such host"),
        (r#"exec "$@""#, "--tables=missing.sowtb", "missing.sowtb"),
        (r#"exec "$@" --empty-capture"#, "--copies=1", "--empty-capture contradicts"),
    ] {
        let finished = start(&tempfile::tempdir().unwrap(), &[script], &[flag]).finish();
        assert_refused(&finished, &["unfinished at -24..24", "every worker has failed", cause]);
    }
}

#[test]
fn results_that_are_left_from_other_rules_are_refused() {
    for flag in ["--empty-capture", "--variant=avalanche", "--sweep-to-empty"] {
        let folder = tempfile::tempdir().unwrap();
        let solve = |flags| start(&folder, &[r#"exec "$@""#], flags).finish();
        let flags = [flag];
        let first = solve(&flags);
        let standard = solve(&[]);
        assert_refused(&standard, &["results: line 1", "expected kalah on 4 pits\n"]);
        assert!(standard.lines.is_empty());
        let again = solve(&flags);
        assert_eq!((again.code, again.lines), (Some(0), first.lines));
    }
}

#[test]
fn a_batch_worker_gets_the_end_of_its_input_and_lost_units_come_again() {
    let folder = tempfile::tempdir().unwrap();
    let loses_one = r#"if mkdir first; then sort | sed 1d | "$@"; else sort | "$@"; fi"#;
    let finished = start(&folder, &[loses_one], &["--batch", "--copies=2"]).finish();
    assert_solved(&finished);
    assert!(finished.stderr.contains("a worker failed"));
}

#[test]
fn a_signal_ends_the_workers_and_the_same_command_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let stalls = r#"trap 'touch ended; exit' TERM
        for turn in 1 2 3 4; do head -n 1 | "$@"; done; read -r unit
        kill -TERM $PPID; while :; do sleep 0.01; done"#;
    let stopped = start(&folder, &[stalls], &[]).finish();
    assert!(stopped.code == Some(130) && stopped.lines[0].contains("bounds"), "{stopped:?}");
    assert!(folder.path().join("ended").exists());
    let path = folder.path().join("results");
    let torn = fs::read_to_string(&path).unwrap() + r#"{"fen":"#;
    assert!(torn.lines().count() > 1);
    fs::write(&path, &torn).unwrap();
    assert_solved(&start(&folder, &[r#"exec "$@""#], &[]).finish());
    assert!(fs::read_to_string(&path).unwrap().starts_with(&(torn + "\n")));
    assert_solved(&start(&folder, &["exit 1"], &[]).finish());
}
