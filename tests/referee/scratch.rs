//! A folder to play matches in.

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{Finished, Process, SOWER, run};

pub struct Scratch(TempDir);

pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap().into_owned()
}

/// The flags that enter the real engine, at a depth.
pub fn sower(name: &str, depth: u32) -> String {
    let command = quoted(&format!("{} --hash 1", quoted(SOWER)));
    format!("--engine {command} --name {name} --limit depth={depth}")
}

pub fn two_sowers() -> String {
    format!("{} {}", sower("a", 3), sower("b", 1))
}

/// Runs `sower` with arguments that are split as a shell would.
pub fn run_line(arguments: &str, input: impl AsRef<[u8]>) -> Finished {
    run(&shlex::split(arguments).unwrap().iter().map(String::as_str).collect::<Vec<_>>(), input)
}

#[track_caller]
pub fn succeeded(finished: Finished) -> Finished {
    assert_eq!(finished.code, Some(0), "{finished:#?}");
    finished
}

#[track_caller]
pub fn assert_refused(finished: Finished, cause: &str) {
    assert_ne!(finished.code, Some(0), "{finished:#?}");
    let last = finished.stderr.lines().last().unwrap_or_default();
    assert!(last.starts_with("error: ") && last.contains(cause), "{cause} in {finished:#?}");
}

pub fn json(finished: Finished) -> Value {
    serde_json::from_str(&succeeded(finished).lines[0]).unwrap()
}

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// A file's text, or nothing if it does not exist.
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn start(&self, arguments: &str) -> Process {
        let mut command = std::process::Command::new(SOWER);
        Process::spawn(command.current_dir(&self.0).args(shlex::split(arguments).unwrap()))
    }

    pub fn run(&self, arguments: &str) -> Finished {
        self.start(arguments).finish()
    }

    /// Plays a match, and gives its records by their number.
    #[track_caller]
    pub fn play(&self, arguments: &str) -> Vec<Value> {
        let _ = std::fs::remove_file(self.path("games"));
        succeeded(self.run(&format!("match {arguments} --out games")));
        self.records("games")
    }

    pub fn records(&self, name: &str) -> Vec<Value> {
        let mut records: Vec<Value> =
            self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        records.sort_by_key(|record| record["game"].as_u64());
        records
    }
}

pub fn numbers(records: &[Value]) -> Vec<u64> {
    records.iter().map(|record| record["game"].as_u64().unwrap()).collect()
}

/// What two runs of one game have in common: all but the times and the shard.
pub fn play_of(records: &[Value]) -> Vec<[&Value; 4]> {
    records.iter().map(|r| [&r["game"], &r["players"], &r["fen"], &r["moves"]]).collect()
}

/// The text as people save it.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}\r\n{}", text.replace('\n', "\r\n\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![text.trim_end().into(), windows.into(), utf16]
}
