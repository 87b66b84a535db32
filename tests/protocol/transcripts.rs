//! Replays `protocol/transcripts/`, whose form `protocol/README.md` describes.

use std::fs;
use std::path::Path;

use crate::common::Process;

fn fits(pattern: &str, line: &str) -> bool {
    let mut words = line.split(' ');
    for wanted in pattern.split(' ') {
        match words.next() {
            Some(_) if wanted == "..." => return true,
            Some(word) if wanted == "*" || wanted == word => {}
            _ => return false,
        }
    }
    words.next().is_none()
}

fn replay(path: &Path) {
    let mut engine = Process::start(&[]);
    let mut ahead = None;
    for (number, line) in (1..).zip(fs::read_to_string(path).unwrap().lines()) {
        if let Some(command) = line.strip_prefix("> ") {
            engine.send(command);
        } else if let Some(pattern) = line.strip_prefix("< ") {
            let mut reply = ahead.take().unwrap_or_else(|| engine.line());
            while reply.starts_with("info depth") && ahead.is_none() {
                match engine.line() {
                    later if later.starts_with("info depth") => reply = later,
                    other => ahead = Some(other),
                }
            }
            assert!(fits(pattern, &reply), "{}:{number}: {reply}", path.display());
        } else {
            assert!(line.is_empty() || line.starts_with('#'), "{}:{number}", path.display());
        }
    }
    let finished = engine.finish();
    assert_eq!((finished.code, ahead, finished.lines), (Some(0), None, Vec::new()));
}

#[test]
fn every_transcript_replays() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("protocol/transcripts");
    let replayed = fs::read_dir(folder).unwrap().map(|entry| replay(&entry.unwrap().path()));
    assert!(replayed.count() >= 5);
}
