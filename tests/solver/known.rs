//! The values in `tests/data`. The slow rows run with `cargo test --release -- --ignored`.

use std::collections::BTreeMap;

use crate::{data, solved};

fn rows(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(data(file)).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    rows.map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// The flags for rules such as `kiothi+take-last-seed+limit-100`.
fn flags(rules: &str) -> Vec<String> {
    let flags = rules.replace("+limit-", "+no-capture-limit=");
    format!("variant={flags}").split('+').map(|flag| format!("--{flag}")).collect()
}

fn check_starts(wanted: impl Fn(u32) -> bool) {
    let seeds =
        |row: &[String]| 2 * row[1].parse::<u32>().unwrap() * row[2].parse::<u32>().unwrap();
    let rows: Vec<_> = rows("starts.tsv").into_iter().filter(|row| wanted(seeds(row))).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let flags = flags(&row[0]);
        let mut args: Vec<_> = flags.iter().map(String::as_str).collect();
        args.extend(["--pits", &row[1], "--seeds", &row[2], "startpos"]);
        assert_eq!(solved(&args, "")[0]["margin"].to_string(), row[3], "{row:?}");
    }
}

/// Checks the value of each position and of each of its moves.
fn check_positions(file: &str, wanted: impl Fn(u32) -> bool) {
    let mut by_rules = BTreeMap::<String, Vec<Vec<String>>>::new();
    for row in rows(file) {
        let pits = row[1].split(' ').next().unwrap().split([',', '/']);
        if wanted(pits.map(|seeds| seeds.parse::<u32>().unwrap()).sum()) {
            by_rules.entry(row[0].clone()).or_default().push(row);
        }
    }
    assert!(!by_rules.is_empty());
    for (rules, rows) in by_rules {
        let flags = flags(&rules);
        let args: Vec<_> = flags.iter().map(String::as_str).chain(["--all-moves"]).collect();
        let answers =
            solved(&args, &rows.iter().map(|row| row[1].clone() + "\n").collect::<String>());
        assert_eq!(answers.len(), rows.len());
        for (answer, row) in answers.iter().zip(rows) {
            let moves = answer["moves"].as_array().unwrap().iter();
            let moves: Vec<_> =
                moves.map(|m| format!("{}={}", m["move"].as_str().unwrap(), m["margin"])).collect();
            assert_eq!([answer["margin"].to_string(), moves.join(" ")], row[2..4], "{}", row[1]);
        }
    }
}

#[test]
fn small_starts() {
    check_starts(|seeds| seeds <= 36);
}

#[test]
#[ignore = "takes minutes and up to 8 GiB"]
fn large_starts() {
    check_starts(|seeds| seeds > 36);
}

#[test]
fn endings() {
    check_positions("endings.tsv", |_| true);
}

#[test]
fn small_middlegames() {
    check_positions("middlegames.tsv", |seeds| seeds <= 33);
}

#[test]
#[ignore = "takes a minute"]
fn large_middlegames() {
    check_positions("middlegames.tsv", |seeds| seeds > 33);
}
