//! The log of everything said to and by the engines.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crate::protocol::{Launch, Stream};

pub(crate) struct EngineLog {
    file: File,
    start: Instant,
    failure: OnceLock<io::Error>,
}

impl EngineLog {
    /// Adds to the file, so that a resumed match keeps its earlier dialogue.
    pub(crate) fn open(path: &Path) -> io::Result<Arc<EngineLog>> {
        let file = OpenOptions::new().append(true).create(true).open(path)?;
        Ok(Arc::new(EngineLog { file, start: Instant::now(), failure: OnceLock::new() }))
    }

    /// Why the log ends early, if it does. That is no reason to lose a match.
    pub(crate) fn failure(&self) -> Option<&io::Error> {
        self.failure.get()
    }

    /// One write a line, which keeps the lines of different threads apart.
    pub(super) fn note(&self, speaker: &str, mark: &str, text: &str) {
        let line = format!("{:.6} {speaker} {mark} {text}\n", self.start.elapsed().as_secs_f64());
        if self.failure().is_none()
            && let Err(error) = (&self.file).write_all(line.as_bytes())
        {
            let _ = self.failure.set(error);
        }
    }

    pub(super) fn listen(self: &Arc<EngineLog>, launch: Launch, speaker: String) -> Launch {
        let log = Arc::clone(self);
        launch.with_tap(move |stream: Stream, line| log.note(&speaker, stream.mark(), line))
    }
}
