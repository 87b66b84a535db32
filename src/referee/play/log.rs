//! The log of everything said to and by the engines.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crate::files::{Lines, open_regular};

pub(crate) struct EngineLog {
    file: File,
    start: Instant,
    /// Why the log ends early, if it does. That is no reason to lose a match.
    pub failure: OnceLock<io::Error>,
}

impl EngineLog {
    /// Adds to an earlier log, so that a resumed match keeps its dialogue, but to no other file.
    pub(crate) fn open(path: &Path) -> io::Result<Arc<EngineLog>> {
        if let Ok(existing) = open_regular(path)
            && holds_something_else(existing)
        {
            return Err(io::Error::other("it holds something else: --log needs a file of its own"));
        }
        let file = OpenOptions::new().append(true).create(true).open(path)?;
        Ok(Arc::new(EngineLog { file, start: Instant::now(), failure: OnceLock::new() }))
    }

    /// One write a line, which keeps the lines of different threads apart.
    pub(super) fn note(&self, speaker: &str, mark: &str, text: &str) {
        let line = format!("{:.6} {speaker} {mark} {text}\n", self.start.elapsed().as_secs_f64());
        if self.failure.get().is_none()
            && let Err(error) = (&self.file).write_all(line.as_bytes())
        {
            let _ = self.failure.set(error);
        }
    }
}

/// Another match may have locked a record file that is still empty.
fn holds_something_else(file: File) -> bool {
    let is_logged = |text: &str| match text.splitn(4, ' ').collect::<Vec<_>>()[..] {
        [time, speaker, ">" | "<" | "!" | "#", _] => {
            [time, speaker].iter().all(|number| number.parse::<f64>().is_ok())
        }
        _ => false,
    };
    matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
        || Lines::new(file, 1024).next().is_some_and(|l| !l.is_ok_and(|line| is_logged(&line.text)))
}
