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
    assert_eq!(std::fs::read(&path).unwrap()[8..12], 3u32.to_le_bytes(), "the format's version");
    let own = evaluation(text(&path));
    assert!(own.len() == 1 && own != evaluation("<empty>"), "{own:?}");
}

/// The nodes that Kalah(2,6) takes to solve, after checking its value.
fn nodes_to_solve(file: &str) -> u64 {
    let script = format!("setoption name EvalFile value {file}\ngo solve\n");
    let finished =
        run(&["--strict", "--pits", "2", "--seeds", "6", "--option", "TableMemory=0"], script);
    let last = finished.lines.iter().rfind(|line| line.contains(" nodes ")).unwrap();
    assert!(last.contains("score cp 800 proven"), "{last}");
    last.split(' ').skip_while(|&word| word != "nodes").nth(1).unwrap().parse().unwrap()
}

#[test]
fn an_effort_network_changes_the_work_of_a_proof_and_not_the_evaluation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("effort.nn");
    let train = ["train", "--effort", "--pits", "2", "--positions", "1000", "--out", text(&path)];
    assert_refused(
        &run(&["train", "--effort", "--variant=kiothi", "--out", text(&path)], ""),
        &["Kiothi"],
    );
    assert!(run(&train, "").lines[0].contains("held-out error"));
    assert_ne!(nodes_to_solve(text(&path)), nodes_to_solve("<empty>"));
    assert_eq!(evaluation(text(&path)), evaluation("<empty>"));
}

#[test]
fn a_network_of_version_1_opens() {
    let own = evaluation(&data("network-v1.nn"));
    assert!(own.len() == 1 && own != evaluation("<empty>"), "{own:?}");
}

#[test]
fn effort_networks_of_every_version_open() {
    for file in ["effort-v1.nn", "effort-v2.nn", "effort-v3.nn"] {
        assert_ne!(nodes_to_solve(&data(file)), nodes_to_solve("<empty>"), "{file}");
    }
}

#[test]
fn networks_of_version_1_for_relays_and_of_version_2_open() {
    for file in ["avalanche-v1.nn", "avalanche-v2.nn"] {
        let flags = ["--strict", "--variant", "avalanche", "--pits", "2"];
        let script = format!("setoption name EvalFile value {}\nquery eval\n", data(file));
        let own = run(&flags, script).lines;
        assert!(own.len() == 1 && own != run(&flags, "query eval\n").lines, "{file}: {own:?}");
    }
}

#[test]
fn training_goes_on_from_a_network_of_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let (path, from) = (folder.path().join("next.nn"), data("avalanche-v1.nn"));
    let train = |flags: &[&str]| {
        run(
            &[&["train", "--positions", "1", "--from", &from, "--out", text(&path)], flags]
                .concat(),
            "",
        )
    };
    assert_refused(&train(&["--pits", "2"]), &["it is for avalanche on 2 pits, expected kalah"]);
    assert_eq!(train(&["--pits", "2", "--variant", "avalanche"]).code, Some(0));
}

#[test]
fn a_bad_network_is_refused_and_changes_nothing() {
    let lines = evaluation(&data("endings.tsv"));
    assert!(lines[0].contains("endings.tsv") && lines[0].contains("not a Sower network"));
    assert_eq!(lines[1..], evaluation("<empty>"));
}
