//! A worker: a command that answers work units, kept running by a thread of its own.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};

use super::results::{RESULT_LIMIT, WorkerLine};
use crate::cli::work_unit::UnitLine;
use crate::files::Lines;
use crate::protocol::split_command;

/// A worker is dropped after this many failures with no answer between them.
const MOST_FAILURES: u32 = 3;
/// The wait before a worker is started again, for each of those failures.
const BACKOFF: Duration = Duration::from_millis(200);
/// How long a worker whose output has ended gets to exit, and to say why.
const LAST_WORDS_TIME: Duration = Duration::from_secs(2);
const LAST_WORDS_LINES: usize = 3;
const LAST_WORDS_LIMIT: usize = 4096;

/// A program and its arguments. It parses from text, which is split as a shell would but not run by one.
#[derive(Clone, Debug)]
pub(super) struct WorkerCommand {
    text: String,
    words: Vec<OsString>,
}

impl FromStr for WorkerCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = split_command(text).filter(|words| !words.is_empty());
        let words = words.ok_or("expected a command, with its quotes closed")?;
        Ok(WorkerCommand { text: text.into(), words: words.into_iter().map(Into::into).collect() })
    }
}

impl WorkerCommand {
    pub(super) fn with(&self, arguments: Vec<OsString>) -> WorkerCommand {
        WorkerCommand { text: self.text.clone(), words: [&self.words[..], &arguments].concat() }
    }
}

pub(super) enum Event {
    Answer { worker: String, text: String, result: Box<UnitLine> },
    Failure { cause: String, unanswered: Vec<UnitLine>, is_dropped: bool },
}

/// Where workers get their units, and send what comes of them.
#[derive(Clone)]
pub(super) struct Feed {
    pub units: Receiver<Vec<UnitLine>>,
    pub report: Sender<Event>,
    /// A unit that takes no work. A worker gets no other until it has answered this, so none waits
    /// on a job that is still in a cluster's queue.
    pub greeting: UnitLine,
    /// Whether a process gets one list of units and then the end of its input, and no greeting.
    pub is_batch: bool,
}

/// Ends the worker when it is dropped.
pub(super) struct Worker(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    child: Option<Child>,
    is_dismissed: bool,
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Worker {
    pub(super) fn start(number: usize, command: WorkerCommand, feed: Feed) -> io::Result<Worker> {
        let (name, state) = (format!("worker {number} ({})", command.text), Arc::default());
        let mut keeper = Keeper { name, command, feed, state: Arc::clone(&state), failures: 0 };
        thread::Builder::new().spawn(move || keeper.run())?;
        Ok(Worker(state))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let mut state = lock(&self.0);
        state.is_dismissed = true;
        state.child.iter_mut().for_each(terminate);
    }
}

/// By SIGTERM, on which `srun` cancels its job. SIGKILL would leave that running.
fn terminate(child: &mut Child) {
    if let Ok(None) = child.try_wait() {
        #[cfg(unix)]
        let _ = nix::sys::signal::kill(
            nix::unistd::Pid::from_raw(child.id() as i32),
            nix::sys::signal::SIGTERM,
        );
        #[cfg(not(unix))]
        let _ = child.kill();
    }
}

struct Keeper {
    name: String,
    command: WorkerCommand,
    feed: Feed,
    state: Arc<Mutex<State>>,
    failures: u32,
}

struct Pipes {
    input: Option<ChildStdin>,
    output: Lines<'static>,
    /// The end of its stderr, once that is closed.
    last_words: Receiver<String>,
}

impl Keeper {
    fn run(&mut self) {
        while self.failures < MOST_FAILURES {
            thread::sleep(BACKOFF * self.failures);
            let mut open = Vec::new();
            if self.feed.is_batch {
                let Ok(units) = self.feed.units.recv() else { return };
                open = units;
            }
            let cause = match self.spawn() {
                Ok(None) => return,
                Ok(Some(mut pipes)) => {
                    match (self.converse(&mut pipes, &mut open), self.reap(pipes)) {
                        (Ok(()), _) if self.feed.is_batch => continue,
                        (Ok(()), _) => return,
                        (Err(Some(cause)), _) | (Err(None), cause) => cause,
                    }
                }
                Err(error) => format!("it cannot be started: {error}"),
            };
            self.failures += 1;
            let (cause, is_dropped) =
                (format!("{}: {cause}", self.name), self.failures == MOST_FAILURES);
            let _ = self.feed.report.send(Event::Failure { cause, unanswered: open, is_dropped });
        }
    }

    /// `None` if the worker is no longer wanted.
    fn spawn(&self) -> io::Result<Option<Pipes>> {
        let (mut state, words) = (lock(&self.state), &self.command.words);
        if state.is_dismissed {
            return Ok(None);
        }
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let child = state.child.insert(command.spawn()?);
        let (output, errors) =
            child.stdout.take().zip(child.stderr.take()).expect("both were piped");
        let (sender, last_words) = crossbeam_channel::bounded(1);
        thread::Builder::new().spawn(move || {
            let mut kept = VecDeque::new();
            for line in Lines::new(errors, LAST_WORDS_LIMIT).flatten() {
                if !is_progress(&line.text) && !kept.contains(&line.text) {
                    kept.push_back(line.text);
                }
                kept.drain(..kept.len().saturating_sub(LAST_WORDS_LINES));
            }
            sender.send(Vec::from(kept).join("; "))
        })?;
        Ok(Some(Pipes {
            input: child.stdin.take(),
            output: Lines::new(output, RESULT_LIMIT),
            last_words,
        }))
    }

    /// Has one process answer its batch, or units until there are no more. Those that it fails on stay in `open`.
    fn converse(
        &mut self,
        pipes: &mut Pipes,
        open: &mut Vec<UnitLine>,
    ) -> Result<(), Option<String>> {
        if !self.feed.is_batch {
            send(pipes.input.as_ref(), std::slice::from_ref(&self.feed.greeting));
            next_result(&mut pipes.output)?;
        }
        loop {
            if self.feed.is_batch {
                // It may answer before it has read them all, so another thread writes.
                let (input, units) = (pipes.input.take(), open.clone());
                let writer = thread::Builder::new().spawn(move || send(input.as_ref(), &units));
                writer.map_err(|error| error.to_string())?;
            } else {
                let Ok(units) = self.feed.units.recv() else { return Ok(()) };
                *open = units;
                send(pipes.input.as_ref(), open);
            }
            while !open.is_empty() {
                let (text, result) = next_result(&mut pipes.output)?;
                // A launcher that retries a job may give an answer twice.
                let Some(index) = open.iter().position(|it| it.unit == result.unit) else {
                    continue;
                };
                open.remove(index);
                self.failures = 0;
                let _ = self.feed.report.send(Event::Answer {
                    worker: self.name.clone(),
                    text,
                    result,
                });
            }
            if self.feed.is_batch {
                return Ok(());
            }
        }
    }

    /// Sees the process out, and tells how it ended.
    fn reap(&self, Pipes { input, output, last_words }: Pipes) -> String {
        drop((input, output));
        let deadline = Instant::now() + LAST_WORDS_TIME;
        let words = last_words.recv_deadline(deadline).unwrap_or_default();
        let status = loop {
            let mut state = lock(&self.state);
            let child = state.child.as_mut().expect("it was spawned");
            match child.try_wait() {
                Ok(Some(status)) => break format!("it ended with {status}"),
                Ok(None) if Instant::now() < deadline => drop(state),
                _ => {
                    terminate(child);
                    break "it closed its output".into();
                }
            }
            thread::sleep(Duration::from_millis(1));
        };
        if words.is_empty() { status } else { format!("{status}, after: {words}") }
    }
}

/// Whether a line of stderr is one of those that a solve logs now and then, which start with its time.
fn is_progress(line: &str) -> bool {
    line.split_once(" s  ").is_some_and(|(seconds, _)| seconds.parse::<f64>().is_ok())
}

/// A failure shows when the answers are read.
fn send(input: Option<&ChildStdin>, units: &[UnitLine]) {
    let line = |unit| serde_json::to_string(unit).expect("a unit is plain data") + "\n";
    let _ = input
        .map(|mut input| input.write_all(units.iter().map(line).collect::<String>().as_bytes()));
}

/// Fails with the cause that the worker gave, or with none if its output just ended.
fn next_result(output: &mut Lines) -> Result<(String, Box<UnitLine>), Option<String>> {
    for line in output {
        let text = line.map_err(|error| format!("its output: {error}"))?.text;
        match WorkerLine::parse(&text) {
            Ok(WorkerLine::Result(result)) => return Ok((text, result)),
            Ok(WorkerLine::Failure(cause)) => return Err(Some(format!("its answer is {cause}"))),
            // A login script may print anything.
            Err(_) => {}
        }
    }
    Err(None)
}
