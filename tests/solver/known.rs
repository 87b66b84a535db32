//! The values in `docs/starts.csv` and `tests/data`. The slow rows run with
//! `cargo test --release -- --ignored`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{data, solved};

/// A row of `docs/starts.csv`.
#[derive(Debug, Deserialize)]
struct Start {
    rules: String,
    pits: u32,
    seeds: u32,
    margin: i64,
    checked_by: String,
    certificate_bytes: Option<u64>,
}

impl Start {
    /// Whether it is small, and its margin comes from outside Sower too.
    fn is_quick(&self) -> bool {
        2 * self.pits * self.seeds <= 36 && !["", "certificate"].contains(&&*self.checked_by)
    }

    /// How a grid of `docs/results.md` shows it.
    fn cell(&self) -> String {
        let value = if self.margin == 0 { "0".into() } else { format!("{:+}", self.margin) };
        if self.checked_by.is_empty() { value + " *" } else { value }
    }
}

fn starts() -> Vec<Start> {
    let mut reader = csv::Reader::from_reader(&include_bytes!("../../docs/starts.csv")[..]);
    reader.deserialize().map(Result::unwrap).collect()
}

/// The Markdown table of starts that share their rules, by pits and seeds.
fn grid(starts: &[Start]) -> String {
    let columns = starts.iter().map(|start| start.seeds as usize).max().unwrap();
    let mut heading = vec![format!("`{}`", starts[0].rules), "1 seed".into()];
    heading.extend((2..=columns).map(|seeds| seeds.to_string()));
    let mut lines = vec![heading, vec!["---".into(); columns + 1]];
    for row in starts.chunk_by(|a, b| a.pits == b.pits) {
        let mut cells = vec![String::new(); columns + 1];
        cells[0] = format!("{} pit{}", row[0].pits, if row[0].pits == 1 { "" } else { "s" });
        for start in row {
            cells[start.seeds as usize] = start.cell();
        }
        lines.push(cells);
    }
    lines.iter().map(|cells| format!("| {} |", cells.join(" | "))).collect::<Vec<_>>().join("\n")
}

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

fn check_starts(wanted: impl Fn(&Start) -> bool) {
    let starts: Vec<_> = starts().into_iter().filter(wanted).collect();
    assert!(!starts.is_empty());
    for start in starts {
        let flags = flags(&format!("{}+pits={}+seeds={}", start.rules, start.pits, start.seeds));
        let args: Vec<_> = flags.iter().map(String::as_str).chain(["startpos"]).collect();
        assert_eq!(solved(&args, "")[0]["margin"], start.margin, "{start:?}");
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
fn the_results_page_shows_the_starts() {
    let page = include_str!("../../docs/results.md").replace('\r', "");
    let shown: Vec<_> =
        page.trim_end().split("\n\n").filter(|block| block.contains("| 1 seed |")).collect();
    let grids: Vec<_> = starts().chunk_by(|a, b| a.rules == b.rules).map(grid).collect();
    assert!(shown == grids, "the grids of docs/results.md should be:\n\n{}", grids.join("\n\n"));
}

#[test]
fn small_starts() {
    check_starts(Start::is_quick);
}

#[test]
#[ignore = "takes minutes and up to 8 GiB"]
fn large_starts() {
    // These two, and those whose certificate is larger or that have none, take too long even here.
    let slow = [("avalanche", 7, 4), ("avalanche", 6, 6)];
    check_starts(|start| {
        !start.is_quick()
            && start.certificate_bytes.is_some_and(|bytes| bytes < 6_000_000)
            && !slow.contains(&(&*start.rules, start.pits, start.seeds))
    });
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
