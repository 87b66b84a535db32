use std::fs;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::common::{PATIENCE, Process, run};
use crate::{assert_refused, data, solved, text};

const POSITION: &str = "5,5,4,4,4/5,5,4,4,4";

/// Too little memory for a useful table, so that there are costly proofs to keep.
fn arguments(journal: &str) -> [&str; 7] {
    ["--threads", "1", "--memory", "4", "--journal", journal, POSITION]
}

#[test]
fn a_killed_solve_goes_on_from_its_journal() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, killed) = (folder.path().join("whole"), folder.path().join("killed"));
    let fresh = solved(&arguments(text(&whole)), "").remove(0);
    let half = fs::metadata(&whole).unwrap().len() * 2 / 3;

    let process = Process::start(&[&["solve"], &arguments(text(&killed))[..]].concat());
    let started = Instant::now();
    while fs::metadata(&killed).map_or(0, |file| file.len()) < half {
        assert!(started.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(2));
    }
    drop(process);
    // One record is damaged, and the last is torn.
    let mut bytes = fs::read(&killed).unwrap();
    bytes[28] ^= 0x20;
    bytes.extend([7; 5]);
    fs::write(&killed, bytes).unwrap();

    let resumed = solved(&arguments(text(&killed)), "").remove(0);
    assert_eq!([&fresh["margin"], &resumed["margin"]], [6, 6]);
    assert!(resumed["nodes"].as_u64() < fresh["nodes"].as_u64(), "{resumed} after {fresh}");
}

#[test]
fn short_runs_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, parts) = (folder.path().join("whole"), folder.path().join("parts"));
    let third =
        (solved(&arguments(text(&whole)), "")[0]["nodes"].as_u64().unwrap() / 3).to_string();
    let flags = [&["solve", "--nodes", &third], &arguments(text(&parts))[..]].concat();
    let runs = std::iter::repeat_with(|| run(&flags, "")).take(12);
    let last = runs.enumerate().find(|(_, finished)| finished.code != Some(3)).unwrap();
    assert!(last.0 > 0 && last.1.lines[0].contains("margin 6"), "{last:?}");
}

#[test]
fn a_short_run_never_says_less_than_the_one_before() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    let bounds_after = |budget: &[&str]| {
        let flags = ["solve", "--json", "--threads", "1", "--journal", text(&journal)];
        let finished = run(&[&flags, budget, &["5,5,5,5,5/5,5,5,5,5"]].concat(), "");
        let answer: Value = serde_json::from_str(&finished.lines[0]).unwrap();
        ["at_least", "at_most"]
            .map(|it| answer.get(it).unwrap_or(&answer["margin"]).as_i64().unwrap())
    };
    let mut before = [-50, 50];
    for nodes in ["200000", "100", "400000", "50000", "200000"] {
        let bounds @ [at_least, at_most] = bounds_after(&["--nodes", nodes]);
        assert!((before[0]..=2).contains(&at_least), "{bounds:?} after {before:?}");
        assert!((2..=before[1]).contains(&at_most), "{bounds:?} after {before:?}");
        before = bounds;
    }
    assert_eq!(bounds_after(&[]), [2, 2]);
    for nodes in ["100", "50000", "400000"] {
        assert_eq!(bounds_after(&["--nodes", nodes]), [2, 2], "{nodes}");
    }
}

#[test]
fn a_journal_gives_every_move_the_value_that_it_has_without_one() {
    for position in [
        "--pits 4 --seeds 6",
        "--pits 4 --seeds 6 --pie-rule",
        "--pits 4 --seeds 6 --end-on-mover-empty --sweep-to-empty",
        "--pits 4 --seeds 4 --no-captures",
        "--pits 5 --seeds 3 --variant avalanche",
    ] {
        let journal = tempfile::NamedTempFile::new().unwrap();
        let flags = format!("{position} --all-moves --threads 1 --memory 1 startpos");
        let flags: Vec<_> = flags.split(' ').collect();
        let journalled = [&flags[..], &["--journal", text(journal.path())]].concat();
        let [plain, first, again] = [&flags, &journalled, &journalled].map(|it| {
            let answer = solved(it, "").remove(0);
            let mut moves = answer["moves"].as_array().unwrap().clone();
            moves.sort_by_key(Value::to_string);
            (moves, answer["nodes"].as_u64())
        });
        assert_eq!([&first.0, &again.0], [&plain.0; 2], "{position}");
        assert!(again.1 < first.1, "{position}");
    }
}

#[test]
fn a_journal_of_version_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    fs::copy(data("journal-v1.sowjl"), &journal).unwrap();
    let records = (fs::metadata(&journal).unwrap().len() - 20) / 16;
    let flags =
        [&["solve", "--outcome", "4,4,4,4,4/4,4,4,4,4"], &arguments(text(&journal))[..6]].concat();
    let finished = run(&flags, "");
    assert!(finished.stderr.contains(&format!("from {records} proofs")), "{}", finished.stderr);
    assert!(finished.lines[0].contains("outcome win"));
}

#[test]
fn another_game_or_another_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("precious");
    for (bytes, cause) in [
        (fs::read(data("journal-v1.sowjl")).unwrap(), "it is for kalah on 5 pits"),
        (b"a shopping list, and a long one".to_vec(), "not a Sower journal"),
    ] {
        fs::write(&journal, &bytes).unwrap();
        assert_refused(
            &run(&["solve", "--journal", text(&journal), "2,2/2,2"], ""),
            &["precious", cause],
        );
        assert_eq!(fs::read(&journal).unwrap(), bytes);
    }
}

#[test]
fn a_line_for_another_board_leaves_the_journal_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let flags = [&["solve"], &arguments(text(&path))[..6]].concat();
    let others = "1,1,1,1,1/1,1,1,1,1\n7,7,7,7,7,7/7,7,7,7,7,7\n1,1/1,1";
    let finished = run(&flags, format!("{others}\n{POSITION}\n"));
    assert!(
        finished.lines[1..3]
            .iter()
            .all(|line| line.contains("error: ") && line.contains("journal"))
    );
    assert!(finished.lines[3].contains("margin 6"));
    assert!(fs::metadata(&path).unwrap().len() > 20, "it holds no more than its header");
}

#[test]
fn journals_that_are_joined_end_to_end_lose_nothing() {
    let journal = tempfile::NamedTempFile::new().unwrap();
    let one = fs::read(data("journal-v1.sowjl")).unwrap();
    let records = (one.len() - 20) / 16;
    let solve = || run(&["solve", "--journal", text(journal.path()), "1,0,0,0,0/1,0,0,0,0"], "");
    for torn in [0, 1, 11, 15] {
        fs::write(&journal, [&one[..], &one[20..20 + torn], &one, &one[..20]].concat()).unwrap();
        let said = solve().stderr;
        assert!(said.contains(&format!("from {} proofs", 2 * records)), "{torn}: {said}");
    }
    let mut other = one.clone();
    other[14] = 1;
    fs::write(&journal, [one, other].concat()).unwrap();
    assert_refused(&solve(), &["it is for kalah on 5 pits, empty capture"]);
}
