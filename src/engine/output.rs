//! Writes replies to stdout, each line as soon as it is whole.

use std::fmt::Display;
use std::io::{self, Write};

use super::Failure;
use crate::protocol::Reply;

pub(super) struct Output {
    stdout: io::StdoutLock<'static>,
    strict: bool,
}

impl Output {
    pub(super) fn new(strict: bool) -> Output {
        Output { stdout: io::stdout().lock(), strict }
    }

    pub(super) fn send(&mut self, reply: impl Display) -> Result<(), Failure> {
        let line = format!("{reply}\n");
        log::trace!("> {}", line.trim_end());
        self.stdout.write_all(line.as_bytes())?;
        Ok(self.stdout.flush()?)
    }

    /// Reports what was wrong with the command on `line`. That ends a strict session.
    pub(super) fn error(&mut self, line: usize, cause: &str) -> Result<(), Failure> {
        // A file's name may hold anything, and the error has to stay one line.
        let cause = cause.trim_end().replace(char::is_control, " ");
        if self.strict {
            return Err(Failure::Strict { line, cause });
        }
        self.send(Reply::Error(cause))
    }
}
