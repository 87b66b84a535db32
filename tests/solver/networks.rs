use crate::common::run;
use crate::{assert_refused, data, text};

fn evaluation(file: &str) -> Vec<String> {
    run(&["--pits", "2"], format!("setoption name EvalFile value {file}\nquery eval\n")).lines
}

#[test]
fn a_trained_network_is_loaded_and_used() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.nn");
    let train = || run(&["train", "--pits", "2", "--positions", "1000", "--out", text(&path)], "");
    assert!(train().lines[0].contains("held-out error"));
    assert_refused(&train(), &["own.nn", "exists already"]);
    let own = evaluation(text(&path));
    assert!(own.len() == 1 && own != evaluation("<empty>"), "{own:?}");
}

#[test]
fn a_network_of_version_1_opens() {
    let own = evaluation(&data("network-v1.nn"));
    assert!(own.len() == 1 && own != evaluation("<empty>"), "{own:?}");
}

#[test]
fn a_bad_network_is_refused_and_changes_nothing() {
    let lines = evaluation(&data("starts.tsv"));
    assert!(lines[0].contains("starts.tsv") && lines[0].contains("not a Sower network"));
    assert_eq!(lines[1..], evaluation("<empty>"));
}
