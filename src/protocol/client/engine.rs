//! A running engine: sending it lines, and waiting for its replies.

use std::fmt::Display;
use std::time::{Duration, Instant};

use super::error::ClientError;
use super::pipes::{Pipes, Received, Sender, Wait};
use super::process::Process;
use crate::protocol::reply::{Dialect, OptionSpec, Reply};

/// How long an engine has to obey `quit`, and to finish exiting once its output is closed.
const EXIT_TIME: Duration = Duration::from_millis(300);

/// A running engine that has completed the handshake.
///
/// No call waits without a deadline, and memory is bounded whatever the engine writes. Dropping it
/// ends the process. On Unix the processes that it started end too, even if this one is killed,
/// and a terminal's Ctrl-C does not reach them.
///
/// ```no_run
/// use std::time::{Duration, Instant};
/// use sower::protocol::{Engine, Reply};
/// use sower::rules::{Rules, Variant};
///
/// let mut engine = Engine::start(&"sower --hash 16".parse()?)?;
/// engine.set_rules(Rules::new(Variant::Avalanche))?;
/// engine.send("position startpos moves 3")?;
/// engine.send("go movetime 100")?;
/// let deadline = Instant::now() + Duration::from_secs(5);
/// while let Some(line) = engine.receive(deadline)? {
///     if let Ok(Reply::BestMove { best: Some(best), .. }) = line.reply {
///         println!("{best}");
///         break;
///     }
/// }
/// # Ok::<(), sower::protocol::ClientError>(())
/// ```
pub struct Engine {
    pub(super) pipes: Pipes,
    pub(super) process: Process,
    pub(super) dialect: Dialect,
    pub(super) name: Option<String>,
    pub(super) author: Option<String>,
    pub(super) options: Vec<OptionSpec>,
    /// How long `isready` may take.
    pub(super) ready_timeout: Duration,
}

impl Engine {
    /// The handshake's `id name`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The handshake's `id author`.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The spelling that the engine answered in.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Sends one line. See [`Sender::send`].
    pub fn send(&self, line: impl Display) -> Result<(), ClientError> {
        self.pipes.sender.send(line)
    }

    /// Sends lines in one write, so that the engine wakes once.
    pub(crate) fn send_all(&self, lines: &[&str]) -> Result<(), ClientError> {
        self.pipes.sender.send_all(lines)
    }

    /// A handle for other threads, such as one that sends `stop` while this one receives.
    pub fn sender(&self) -> Sender {
        self.pipes.sender.clone()
    }

    /// The next line, or `None` if there was none by the deadline.
    ///
    /// A line that arrived after the deadline is left for the next call, so a loop over this ends
    /// even if the engine never stops writing.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<Received>, ClientError> {
        let status = match self.pipes.receive(deadline) {
            Wait::Line(line) => return Ok(Some(line)),
            Wait::Late => return Ok(None),
            // A process that the engine started may be holding its output open.
            Wait::Silent => match self.process.exit_within(Duration::ZERO) {
                None => return Ok(None),
                status => status,
            },
            Wait::Closed => self.process.exit_within(EXIT_TIME),
        };
        self.process.kill();
        Err(ClientError::Exited { status, last_error: self.pipes.last_error(EXIT_TIME) })
    }

    /// Sends `isready` and waits for the answer, for as long as start-up may take.
    ///
    /// The lines before it are skipped, but an `info string error:` among them is an error.
    pub fn synchronize(&mut self) -> Result<(), ClientError> {
        self.send("isready")?;
        let deadline = Instant::now() + self.ready_timeout;
        let mut refusal = None;
        while let Some(line) = self.receive(deadline)? {
            match line.reply {
                Ok(Reply::ReadyOk) => return refusal.map_or(Ok(()), Err),
                Ok(Reply::Error(cause)) => refusal = refusal.or(Some(ClientError::Refused(cause))),
                _ => {}
            }
        }
        Err(ClientError::Silent { expected: "readyok", waited: self.ready_timeout })
    }

    /// Starts a new game, and waits until the engine is ready.
    pub fn new_game(&mut self) -> Result<(), ClientError> {
        self.send(format_args!("{}newgame", self.dialect))?;
        self.synchronize()
    }

    /// The last few lines of the engine's stdout, then of its stderr, each cut short if long.
    pub fn last_lines(&self) -> Vec<String> {
        self.pipes.last_lines()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if self.send("quit").is_ok() {
            self.pipes.close_and_drain(EXIT_TIME);
        }
    }
}
