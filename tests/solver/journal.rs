use std::fs;
use std::time::{Duration, Instant};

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
