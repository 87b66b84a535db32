//! How to start an engine.

use std::ffi::OsString;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt};

use super::error::ClientError;
use super::split::split;
use crate::protocol::reply::Dialect;
use crate::rules::excerpt;

/// Which of an engine's pipes a line went through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Input,
    Output,
    Errors,
}

impl Stream {
    /// What stands before its lines in a log or a transcript.
    pub(crate) fn mark(self) -> &'static str {
        match self {
            Stream::Input => ">",
            Stream::Output => "<",
            Stream::Errors => "!",
        }
    }
}

/// Called with every line that is sent or received, on the thread that handles it.
pub(super) type Tap = Arc<dyn Fn(Stream, &str) + Send + Sync>;

/// An engine's command. It parses from text, which is split as a shell would but not run by one.
/// On Windows a backslash is never an escape.
#[derive(Clone)]
pub struct Launch {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    pub(super) startup_time: Duration,
    pub(super) dialect: Option<Dialect>,
    pub(super) tap: Option<Tap>,
}

impl Launch {
    /// Enough for a Java or Python engine on a busy machine.
    pub(crate) const STARTUP_TIME: Duration = Duration::from_secs(20);

    /// A program with no arguments. A bare name is looked for on `PATH`.
    pub fn new(program: impl Into<OsString>) -> Launch {
        Launch {
            program: program.into(),
            arguments: Vec::new(),
            startup_time: Launch::STARTUP_TIME,
            dialect: None,
            tap: None,
        }
    }

    /// The running `sower` binary, as an engine.
    pub(crate) fn this_binary() -> Result<Launch, ClientError> {
        let program = env::current_exe()
            .map_err(|cause| ClientError::Spawn { program: "sower".into(), cause })?;
        Ok(Launch::new(program).with_dialect(Dialect::Ugi))
    }

    /// The command that a user gave, or else the running binary.
    pub(crate) fn given_or_this_binary(command: Option<&str>) -> Result<Launch, ClientError> {
        command.map_or_else(Launch::this_binary, str::parse)
    }

    /// Adds an argument.
    #[must_use]
    pub fn with_argument(mut self, argument: impl Into<OsString>) -> Launch {
        self.arguments.push(argument.into());
        self
    }

    /// Sets how long the handshake, and later each `isready`, may take: 20 s unless set, and at
    /// most a day.
    #[must_use]
    pub fn with_startup_time(self, time: Duration) -> Launch {
        Launch { startup_time: time.min(Duration::from_secs(24 * 60 * 60)), ..self }
    }

    /// Offers only this spelling of the handshake.
    pub(crate) fn with_dialect(self, dialect: Dialect) -> Launch {
        Launch { dialect: Some(dialect), ..self }
    }

    /// Shows `tap` every line that is sent or received.
    pub(crate) fn with_tap(self, tap: impl Fn(Stream, &str) + Send + Sync + 'static) -> Launch {
        Launch { tap: Some(Arc::new(tap)), ..self }
    }
}

impl FromStr for Launch {
    type Err = ClientError;

    fn from_str(command: &str) -> Result<Launch, ClientError> {
        let mut words = split(command).unwrap_or_default().into_iter();
        let program = words.next().ok_or_else(|| ClientError::BadCommand(excerpt(command)))?;
        Ok(words.fold(Launch::new(program), Launch::with_argument))
    }
}

impl fmt::Debug for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entry(&self.program).entries(&self.arguments).finish()
    }
}
