//! The engine under test, with a transcript of each attempt on it.

use std::collections::VecDeque;
use std::error::Error;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::result::{Finding, Status};
use crate::protocol::{ClientError, Engine, Launch, Reply, Stream};
use crate::referee::play::start_engine;
use crate::rules::Rules;

/// A transcript keeps this many of the engine's lines in a row, and this much of each.
const ENGINE_LINES: usize = 8;
const ENGINE_LINE_LENGTH: usize = 300;

/// What an engine did wrong, in words.
pub(super) type EngineFault = Box<dyn Error>;

/// How an engine is checked.
pub(crate) struct Conditions {
    pub rules: Rules,
    pub options: Vec<(String, String)>,
    /// Random games for each check.
    pub games: u32,
    /// Cuts those games short.
    pub time_for_games: Option<Duration>,
    pub seed: u64,
    /// How late an answer may be.
    pub grace: Duration,
    /// How long an answer that is overdue is waited for.
    pub stall: Duration,
}

#[derive(Clone, Default)]
struct Transcript(Arc<Mutex<VecDeque<(Stream, String)>>>);

impl Transcript {
    fn lines(&self) -> MutexGuard<'_, VecDeque<(Stream, String)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, stream: Stream, text: &str) {
        let mut lines = self.lines();
        if stream == Stream::Input {
            return lines.push_back((stream, text.into()));
        }
        let run = lines.iter().rev().take_while(|(stream, _)| *stream != Stream::Input).count();
        if run == ENGINE_LINES {
            let oldest = lines.len() - run;
            lines.remove(oldest);
        }
        lines.push_back((stream, text.chars().take(ENGINE_LINE_LENGTH).collect()));
    }

    fn take(&self, wanted: impl Fn(Stream, &str) -> bool) -> Vec<String> {
        let lines = std::mem::take(&mut *self.lines());
        let lines = lines.into_iter().filter(|(stream, text)| wanted(*stream, text));
        lines.map(|(stream, text)| format!("{} {text}", stream.mark())).collect()
    }
}

pub(super) struct EngineUnderTest {
    pub conditions: Conditions,
    launch: Launch,
    running: Option<(Engine, Transcript)>,
    /// The commands that bring a new process to the start of a game.
    preamble: Vec<String>,
}

impl EngineUnderTest {
    pub(super) fn new(launch: Launch, conditions: Conditions) -> EngineUnderTest {
        EngineUnderTest { conditions, launch, running: None, preamble: Vec::new() }
    }

    /// Runs `test` on the engine. After a failure, the next attempt gets a new process.
    pub(super) fn attempt<T>(
        &mut self,
        test: impl FnOnce(&mut Engine) -> Result<T, EngineFault>,
    ) -> Result<T, Finding> {
        let (mut engine, transcript) = self.running.take().map_or_else(|| self.start(), Ok)?;
        transcript.lines().clear();
        let outcome = test(&mut engine).map_err(|fault| Finding {
            status: Status::Failed,
            detail: fault.to_string(),
            transcript: [self.preamble.clone(), transcript.take(|_, _| true)].concat(),
        })?;
        self.running = Some((engine, transcript));
        Ok(outcome)
    }

    /// The same, for a feature that a match does not need.
    pub(super) fn attempt_optional<T>(
        &mut self,
        test: impl FnOnce(&mut Engine) -> Result<T, EngineFault>,
    ) -> Result<T, Finding> {
        self.attempt(test).map_err(Finding::optional)
    }

    /// Gives the next attempt a new process.
    pub(super) fn restart(&mut self) {
        self.running = None;
    }

    fn start(&mut self) -> Result<(Engine, Transcript), Finding> {
        let transcript = Transcript::default();
        let listener = transcript.clone();
        let launch = self.launch.clone().with_tap(move |stream, text| listener.add(stream, text));
        let started = start_engine(&launch, &self.conditions.options, self.conditions.rules);
        let engine = started.map_err(|error| Finding {
            status: Status::Failed,
            detail: error.to_string(),
            transcript: transcript.take(|_, text| text != "quit"),
        })?;
        let dialect = engine.dialect();
        self.launch = self.launch.clone().with_dialect(dialect);
        self.preamble = transcript.take(|_, text| text.starts_with("setoption"));
        self.preamble.insert(0, format!("{} {dialect}", Stream::Input.mark()));
        self.preamble.push(format!("{} {dialect}newgame", Stream::Input.mark()));
        Ok((engine, transcript))
    }
}

/// The first reply that `pick` takes, with how long it took, or `None` if none comes in time.
pub(super) fn wait_for<T>(
    engine: &mut Engine,
    time: Duration,
    mut pick: impl FnMut(Reply) -> Option<T>,
) -> Result<Option<(T, Duration)>, ClientError> {
    let start = Instant::now();
    while let Some(line) = engine.receive(start + time)? {
        if let Some(picked) = line.reply.ok().and_then(&mut pick) {
            return Ok(Some((picked, line.at.saturating_duration_since(start))));
        }
    }
    Ok(None)
}

/// Sends `isready`, and shows `see` every reply up to the answer.
pub(super) fn until_ready(
    engine: &mut Engine,
    time: Duration,
    mut see: impl FnMut(&Reply),
) -> Result<(), ClientError> {
    engine.send("isready")?;
    let ready = wait_for(engine, time, |reply| {
        see(&reply);
        matches!(reply, Reply::ReadyOk).then_some(())
    })?;
    ready.map(drop).ok_or(ClientError::Silent { expected: "readyok", waited: time })
}
