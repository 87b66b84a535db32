//! Starting an engine, and finding whether it speaks UGI or UCI.

use std::time::{Duration, Instant};

use super::engine::Engine;
use super::error::ClientError;
use super::launch::Launch;
use super::pipes::Pipes;
use super::process::Process;
use crate::protocol::reply::{Dialect, Reply};

/// How long an engine may be silent about `ugi` and `isready` before it is offered `uci` too.
const UGI_SILENCE: Duration = Duration::from_secs(1);
/// Options past this many are dropped.
const OPTION_LIMIT: usize = 1000;
/// An `id` or `option` line longer than this many bytes is dropped.
const HANDSHAKE_LINE_LIMIT: usize = 16 << 10;

impl Engine {
    /// Starts the process and makes the handshake, as `ugi` or else as `uci`.
    pub fn start(launch: &Launch) -> Result<Engine, ClientError> {
        let mut engine = Engine::spawn(launch)?;
        if let Some(dialect) = launch.dialect {
            engine.send(dialect)?;
            return engine.await_ok(Instant::now() + launch.startup_time).map(|()| engine);
        }
        match engine.greet_in_both() {
            Ok(()) => Ok(engine),
            // Some engines exit on a word that they do not know.
            Err(exit @ ClientError::Exited { .. }) => [Dialect::Uci, Dialect::Ugi]
                .into_iter()
                .find_map(|dialect| Engine::start(&launch.clone().with_dialect(dialect)).ok())
                .ok_or(exit),
            Err(error) => Err(error),
        }
    }

    fn spawn(launch: &Launch) -> Result<Engine, ClientError> {
        let failed = |cause| ClientError::Spawn {
            program: launch.program.to_string_lossy().into_owned(),
            cause,
        };
        let (process, streams) = Process::spawn(launch).map_err(failed)?;
        Ok(Engine {
            pipes: Pipes::attach(streams, launch.tap.clone()).map_err(failed)?,
            process,
            dialect: Dialect::Ugi,
            name: None,
            author: None,
            options: Vec::new(),
            ready_timeout: launch.startup_time,
        })
    }

    /// An engine that ignores `ugi` shows it at once by answering the `isready` behind it.
    fn greet_in_both(&mut self) -> Result<(), ClientError> {
        let start = Instant::now();
        let deadline = start + self.ready_timeout;
        self.send_all(&["ugi", "isready"])?;
        let first = self.next_answer(start + UGI_SILENCE.min(self.ready_timeout / 2))?;
        if let Some(Reply::HandshakeOk(_)) = first {
            return self.await_ready(deadline);
        }
        self.send(Dialect::Uci)?;
        match if first.is_none() { self.next_answer(deadline)? } else { first } {
            // It ignores everything before `uci`, so no `readyok` is owed.
            Some(Reply::HandshakeOk(Dialect::Uci)) => {}
            Some(Reply::HandshakeOk(Dialect::Ugi)) => self.await_ready(deadline)?,
            _ => self.await_ok(deadline)?,
        }
        // Skips what the engine makes of the second greeting.
        self.send("isready")?;
        self.await_ready(Instant::now() + self.ready_timeout)
    }

    fn await_ok(&mut self, deadline: Instant) -> Result<(), ClientError> {
        self.await_answer(deadline, "ugiok or uciok", |reply| *reply != Reply::ReadyOk)
    }

    fn await_ready(&mut self, deadline: Instant) -> Result<(), ClientError> {
        self.await_answer(deadline, "readyok", |reply| *reply == Reply::ReadyOk)
    }

    fn await_answer(
        &mut self,
        deadline: Instant,
        expected: &'static str,
        is_expected: impl Fn(&Reply) -> bool,
    ) -> Result<(), ClientError> {
        while let Some(answer) = self.next_answer(deadline)? {
            if is_expected(&answer) {
                return Ok(());
            }
        }
        Err(ClientError::Silent { expected, waited: self.ready_timeout })
    }

    /// The next `ugiok`, `uciok` or `readyok`, noting what the engine says of itself on the way.
    fn next_answer(&mut self, deadline: Instant) -> Result<Option<Reply>, ClientError> {
        while let Some(line) = self.receive(deadline)? {
            match line.reply {
                _ if line.text.len() > HANDSHAKE_LINE_LIMIT => {}
                Ok(Reply::IdName(name)) => self.name = Some(name),
                Ok(Reply::IdAuthor(author)) => self.author = Some(author),
                Ok(Reply::Option(option))
                    if self.options.len() < OPTION_LIMIT && self.option(&option.name).is_none() =>
                {
                    self.options.push(option);
                }
                Ok(Reply::HandshakeOk(dialect)) => {
                    self.dialect = dialect;
                    return Ok(Some(Reply::HandshakeOk(dialect)));
                }
                Ok(Reply::ReadyOk) => return Ok(Some(Reply::ReadyOk)),
                _ => {}
            }
        }
        Ok(None)
    }
}
