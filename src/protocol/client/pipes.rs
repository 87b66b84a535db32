//! The threads on an engine's three pipes, so that the engine can block none of its callers.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use super::error::ClientError;
use super::launch::{Stream, Tap};
use super::process::StandardStreams;
use crate::files::{LineError, Lines};
use crate::protocol::reply::{ParseReplyError, Reply};
use crate::rules::{excerpt, printable};

/// The longest line of stdout, in bytes. The trace of a long relay is the largest reply.
const LINE_LIMIT: usize = 4 << 20;
const ERROR_LINE_LIMIT: usize = 64 << 10;
/// Lines read ahead. Past this a flooding engine waits for its reader.
const WAITING_REPLIES: usize = 16;
/// Writes that may wait for an engine whose input pipe is full.
const WAITING_WRITES: usize = 1024;
/// How many of each stream's last lines are kept, and how many characters of each.
const KEPT_LINES: usize = 8;
const KEPT_CHARACTERS: usize = 200;

/// A line of an engine's output.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Received {
    /// The line without its ending. Of one that is over 4 MiB or not text, only the start.
    pub text: String,
    /// What it means.
    pub reply: Result<Reply, ParseReplyError>,
    /// When it was read from the pipe.
    pub at: Instant,
}

/// Sends commands to an engine, from any thread.
#[derive(Clone)]
pub struct Sender {
    /// `None` closes the engine's input.
    writes: crossbeam_channel::Sender<Option<String>>,
    tap: Option<Tap>,
}

impl Sender {
    /// Queues one line, without waiting. Only `receive` reports an engine that has exited.
    pub fn send(&self, line: impl Display) -> Result<(), ClientError> {
        self.send_all(&[&line.to_string()])
    }

    pub(super) fn send_all(&self, lines: &[&str]) -> Result<(), ClientError> {
        if let Some(line) = lines.iter().find(|line| line.contains('\n') || line.contains('\r')) {
            return Err(ClientError::NotOneLine(excerpt(line)));
        }
        lines.iter().for_each(|line| show(self.tap.as_ref(), Stream::Input, line));
        self.writes.try_send(Some(lines.join("\n") + "\n")).map_err(|_| ClientError::NotReading)
    }
}

/// The end of a wait for a line.
pub(super) enum Wait {
    Line(Received),
    /// The next line came after the deadline.
    Late,
    Silent,
    Closed,
}

type LastLines = Arc<Mutex<VecDeque<String>>>;

pub(super) struct Pipes {
    pub(super) sender: Sender,
    replies: Receiver<Received>,
    late: Option<Received>,
    last_output: LastLines,
    last_errors: LastLines,
    /// Disconnects at the end of stderr.
    errors_open: Receiver<()>,
}

impl Pipes {
    /// The threads are never joined: each ends when its pipe or its channel closes.
    pub(super) fn attach(streams: StandardStreams, tap: Option<Tap>) -> io::Result<Pipes> {
        let (mut input, output, errors) = streams;
        let (writes, waiting_writes) = bounded::<Option<String>>(WAITING_WRITES);
        spawn("engine stdin", move || {
            while let Ok(Some(text)) = waiting_writes.recv() {
                // The reader reports an engine that has gone, after its last lines.
                let _ = input.write_all(text.as_bytes());
            }
        })?;

        let (deliver, replies) = bounded(WAITING_REPLIES);
        let last_output = spawn_reader(output, Stream::Output, tap.clone(), move |text, at| {
            deliver.send(Received { reply: text.parse(), text, at }).is_ok()
        })?;
        let (open, errors_open) = bounded(0);
        let last_errors = spawn_reader(errors, Stream::Errors, tap.clone(), move |_, _| {
            let _closes_with_the_thread = &open;
            true
        })?;
        let sender = Sender { writes, tap };
        Ok(Pipes { sender, replies, late: None, last_output, last_errors, errors_open })
    }

    pub(super) fn receive(&mut self, deadline: Instant) -> Wait {
        match self.late.take().map_or_else(|| self.replies.recv_deadline(deadline), Ok) {
            Ok(line) if line.at <= deadline => Wait::Line(line),
            Ok(line) => {
                self.late = Some(line);
                Wait::Late
            }
            Err(RecvTimeoutError::Timeout) => Wait::Silent,
            Err(RecvTimeoutError::Disconnected) => Wait::Closed,
        }
    }

    /// Closes the engine's input, and discards its output until that closes too.
    pub(super) fn close_and_drain(&mut self, time: Duration) {
        let _ = self.sender.writes.try_send(None);
        let deadline = Instant::now() + time;
        while let Wait::Line(_) = self.receive(deadline) {}
    }

    /// The last line of stderr, after waiting up to `time` for it to close.
    pub(super) fn last_error(&self, time: Duration) -> Option<String> {
        let _ = self.errors_open.recv_timeout(time);
        locked(&self.last_errors).back().cloned()
    }

    pub(super) fn last_lines(&self) -> Vec<String> {
        let mut lines: Vec<_> = locked(&self.last_output).iter().cloned().collect();
        lines.extend(locked(&self.last_errors).iter().map(|line| format!("stderr: {line}")));
        lines
    }
}

/// Passes each line of a pipe to `deliver`, until that returns false, and keeps the last few.
fn spawn_reader(
    pipe: impl Read + Send + 'static,
    stream: Stream,
    tap: Option<Tap>,
    deliver: impl Fn(String, Instant) -> bool + Send + 'static,
) -> io::Result<LastLines> {
    let limit = if stream == Stream::Errors { ERROR_LINE_LIMIT } else { LINE_LIMIT };
    let last_lines = LastLines::default();
    let kept = last_lines.clone();
    spawn("engine reader", move || {
        for line in Lines::new(pipe, limit) {
            let at = Instant::now();
            let text = match line {
                Ok(line) => line.text,
                Err(LineError::TooLong { start, .. } | LineError::NotText { start, .. }) => start,
                Err(LineError::Io(_)) => break,
            };
            show(tap.as_ref(), stream, &text);
            if !text.trim().is_empty() {
                let mut kept = locked(&kept);
                kept.push_back(printable(&String::from_iter(text.chars().take(KEPT_CHARACTERS))));
                if kept.len() > KEPT_LINES {
                    kept.pop_front();
                }
            }
            if !deliver(text, at) {
                break;
            }
        }
    })?;
    Ok(last_lines)
}

fn locked(lines: &LastLines) -> MutexGuard<'_, VecDeque<String>> {
    lines.lock().unwrap_or_else(PoisonError::into_inner)
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.into()).stack_size(256 << 10).spawn(work).map(drop)
}

fn show(tap: Option<&Tap>, stream: Stream, line: &str) {
    log::debug!("{} {line}", stream.mark());
    if let Some(tap) = tap {
        tap(stream, line);
    }
}
