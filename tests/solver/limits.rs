//! Solves that end early, or meet something false.

use std::fs;

use serde_json::Value;

use crate::common::{Process, run};
use crate::{assert_refused, data, solved, text};

const FAR_TOO_LARGE: &str = "9,9,9,9,9,9/9,9,9,9,9,9";

#[test]
fn every_budget_gives_true_bounds_or_the_solution() {
    let flags = ["--threads", "1", "--memory", "4", "--all-moves", "4,4,4,4/4,4,4,4"];
    let exact = &solved(&flags, "")[0];
    let (needed, mut narrowed) = (exact["nodes"].as_u64().unwrap(), false);
    for nodes in [1, needed / 8, needed / 2, needed * 3 / 4] {
        let nodes = nodes.to_string();
        let finished = run(&[&["solve", "--json", "--nodes", &nodes], &flags[..]].concat(), "");
        assert_eq!(finished.code, Some(3));
        let answer: Value = serde_json::from_str(&finished.lines[0]).unwrap();
        let moves = |answer: &Value| answer["moves"].as_array().unwrap().clone();
        let pairs = moves(&answer).into_iter().zip(moves(exact));
        for (found, exact) in pairs.chain([(answer.clone(), exact.clone())]) {
            assert!(["margin", "outcome", "line"].iter().all(|field| found.get(field).is_none()));
            let [at_least, at_most] = ["at_least", "at_most"].map(|it| found[it].as_i64().unwrap());
            assert!((at_least..=at_most).contains(&exact["margin"].as_i64().unwrap()), "{answer}");
            narrowed |= at_least > -32;
        }
    }
    assert!(narrowed);
}

#[test]
fn a_budget_narrows_both_bounds() {
    let flags = ["solve", "--json", "--threads", "1", "--memory", "16", "--nodes", "400000"];
    let finished = run(&[&flags[..], &["startpos"]].concat(), "");
    let answer: Value = serde_json::from_str(&finished.lines[0]).unwrap();
    let [at_least, at_most] = ["at_least", "at_most"].map(|it| answer[it].as_i64().unwrap());
    assert!((-12..=8).contains(&at_least) && (8..=40).contains(&at_most), "{answer}");
}

#[test]
fn each_position_of_a_list_has_its_own_time() {
    let list = format!("{FAR_TOO_LARGE}\n2,2/2,2\n");
    let finished = run(&["solve", "--outcome", "--memory", "16", "--movetime", "500"], list);
    assert!(finished.lines[0].contains("\tbounds ") && finished.lines[0].ends_with("\tunsolved"));
    assert!(finished.lines[1].contains("outcome loss"));
    assert_eq!(finished.code, Some(3));
}

#[cfg(unix)]
#[test]
fn progress_names_the_question_and_a_signal_prints_the_bounds() {
    use std::process::Command;
    let script = r#"exec "$0" solve --threads 1 --memory 2 2>&1"#;
    let start = || Process::spawn(Command::new("sh").args(["-c", script, crate::common::SOWER]));
    let signal = |process: &Process, script: &str| {
        Command::new("sh").args(["-c", script, &process.id().to_string()]).status().unwrap()
    };
    // `timeout` signals twice.
    for script in ["kill -INT $0", "kill -TERM $0; sleep 0.01; kill -TERM $0", "kill -HUP $0"] {
        let mut process = start();
        process.send("4,4,4,5,5,5/5,5,5,4,4,4\n2,2/2,2");
        let mut lines = std::iter::repeat_with(|| process.line());
        assert!(
            lines
                .find(|line| line.contains("% done") && line.contains(" give at least "))
                .is_some()
        );
        signal(&process, script);
        let finished = process.wait();
        assert!(finished.lines.last().unwrap().ends_with("\tunsolved"), "{finished:?}");
        assert_eq!(finished.code, Some(130));
    }

    let mut waiting = start();
    waiting.send("2,2/2,2");
    waiting.until("2,2/2,2");
    signal(&waiting, "kill -INT $0");
    assert_eq!(waiting.wait().code, Some(130));
}

#[cfg(unix)]
#[test]
fn a_work_unit_outlasts_the_second_that_a_bare_search_gets() {
    let unit = serde_json::json!({
        "unit": {"root": FAR_TOO_LARGE, "moves": [], "target": 0},
        "rules": {"variant": "kalah"},
    });
    let mut process = Process::start(&["solve", "--threads", "1", "--memory", "16"]);
    process.send(&format!("1/1\n{unit}\n2,2/2,2"));
    process.until("1/1");
    std::thread::sleep(std::time::Duration::from_secs(2));
    process.signal(libc::SIGINT);
    let finished = process.wait();
    assert!(matches!(&finished.lines[..], [only] if only.contains("at_least")), "{finished:?}");
}

#[test]
fn json_names_the_rules_and_the_version() {
    let answer = &solved(&["--empty-capture", "2,2/2,2"], "")[0];
    let rules = &answer["rules"];
    assert!(rules["variant"] == "kalah" && rules["pits"] == 2 && rules["empty_capture"] == true);
    assert_eq!(answer["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_journal_that_contradicts_itself_is_a_loud_error() {
    let mut bytes = fs::read(data("journal-v1.sowjl")).unwrap();
    for bounds in [[9, 255], [0, 8]] {
        let body = [&[7, 0, 0, 0, 0, 0, 0, 0][..], &bounds, &[0, 31]].concat();
        let checksum = crc32fast::hash(&[&bytes[12..20], &body].concat());
        bytes.extend(body.into_iter().chain(checksum.to_le_bytes()));
    }
    let journal = tempfile::NamedTempFile::new().unwrap();
    fs::write(&journal, bytes).unwrap();
    let finished = run(&["solve", "--journal", text(journal.path()), "2,2,2,2,2/2,2,2,2,2"], "");
    assert_refused(&finished, &["contradict each other"]);
    assert!(finished.lines.is_empty());
}

/// The sample table, with each byte of its last layer changed and that checksum made right again.
fn falsified(variant: &str, change: impl Fn(u8) -> u8) -> tempfile::NamedTempFile {
    let mut bytes = fs::read(data(&format!("{variant}-v1.sowtb"))).unwrap();
    let checksum = |bytes: &[u8], layer: std::ops::Range<usize>| {
        crc32fast::hash(&[&bytes[12..20], &bytes[layer]].concat()).to_le_bytes()
    };
    let end = bytes.len() - 4;
    let start = (28..end).rfind(|&start| checksum(&bytes, start..end) == bytes[end..]).unwrap();
    bytes[start..end].iter_mut().for_each(|byte| *byte = change(*byte));
    let right = checksum(&bytes, start..end);
    bytes[end..].copy_from_slice(&right);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

#[test]
fn a_wrong_value_under_a_right_checksum_is_found() {
    for variant in ["kalah", "avalanche", "kiothi"] {
        let sound =
            run(&["tables", "verify", "--values", &data(&format!("{variant}-v1.sowtb"))], "");
        assert!(sound.lines[0].ends_with("every checksum and value is right"), "{sound:?}");
        let table = falsified(variant, |take| take ^ 1);
        assert_eq!(run(&["tables", "verify", text(table.path())], "").code, Some(0));
        let finished = run(&["tables", "verify", "--values", text(table.path())], "");
        assert_refused(&finished, &["has a wrong value", "its moves give"]);
    }
}

#[test]
fn a_value_that_its_own_line_does_not_reach_is_a_loud_error() {
    let table = falsified("kalah", |_| 0);
    let finished =
        run(&["solve", "--tables", text(table.path()), "--threads", "1", "1,2,2/1,2,2"], "");
    assert_refused(&finished, &["contradict each other"]);
    assert!(finished.lines.is_empty());
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hangup_does_not_end_a_solve() {
    use std::process::Command;
    let script = r#"trap '' HUP; exec "$0" solve"#;
    let mut process = Process::spawn(Command::new("sh").args(["-c", script, crate::common::SOWER]));
    process.send("1/1");
    process.until("1/1");
    let hangup = format!("kill -HUP {}; sleep 0.1", process.id());
    Command::new("sh").args(["-c", &hangup]).status().unwrap();
    process.send("2,2/2,2");
    assert_eq!(process.finish().code, Some(0));
}
