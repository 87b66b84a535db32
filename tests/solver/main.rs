//! `sower solve`, `tables`, `train` and `bench`, through the binary.

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod certificate_parts;
mod certificates;
#[cfg(unix)]
mod distribute;
mod journal;
mod known;
mod limits;
mod networks;
mod other_rules;
mod overwritten;
mod solve;
mod tables;
mod units;

use std::path::Path;

use common::{Finished, run};
use serde_json::Value;

fn data(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// The answers of a `sower solve --json` that succeeds.
fn solved(args: &[&str], input: &str) -> Vec<Value> {
    let finished = run(&[&["solve", "--json"], args].concat(), input);
    assert_eq!(finished.code, Some(0), "{}", finished.stderr);
    finished.lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_refused(finished: &Finished, causes: &[&str]) {
    assert!(finished.code.is_some_and(|code| code == 1 || code == 2), "{:?}", finished.code);
    for cause in causes {
        assert!(finished.stderr.contains(cause), "no '{cause}' in: {}", finished.stderr);
    }
}
