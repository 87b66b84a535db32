//! A session on stdin and stdout.
//!
//! One thread reads, one searches, and the calling one runs the session and writes every reply, so
//! that none of them waits on another.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use crossbeam_channel::{Receiver, Sender, bounded, never, select};

use crate::files::{Line, LineError, Lines};
use crate::protocol::command::MAX_COMMAND_BYTES;
use crate::session::{Action, Event, Session, Task};

/// The searches recurse once a move. Only the pages that they touch take memory.
const STACK_BYTES: usize = 32 << 20;
/// A search waits when this many of its events are unwritten, as when nobody reads stdout.
const UNWRITTEN_EVENTS: usize = 1024;

/// Speaks the protocol until `quit` or the end of the input.
pub(super) fn serve(session: &mut Session) -> anyhow::Result<()> {
    let (notify, events) = bounded(UNWRITTEN_EVENTS);
    let (searches, lines, no_lines) = (spawn_worker(notify.clone())?, spawn_reader()?, never());
    let mut stdout = io::stdout().lock();
    loop {
        while let Some(action) = session.next_action() {
            match action {
                Action::Write(line) => stdout.write_all((line + "\n").as_bytes())?,
                Action::Run(task) if task.is_query() => {
                    let notify = notify.clone();
                    thread::Builder::new()
                        .name("query".into())
                        .spawn(move || run(task, &notify))?;
                }
                Action::Run(task) => searches.send(task).ok().context(LOST)?,
                Action::Exit => match session.failure() {
                    Some(failure) => bail!("{failure}"),
                    None => return Ok(()),
                },
            }
        }
        select! {
            recv(if session.wants_input() { &lines } else { &no_lines }) -> line => match line {
                Ok((line, waited)) => session.receive(line, waited),
                Err(_) => session.end_input(),
            },
            recv(events) -> event => session.notify(event?.context(LOST)?),
        }
    }
}

const LOST: &str = "the search ended with an internal error";

/// Sends the task's events, and `None` if it panics.
fn run(task: Task, notify: &Sender<Option<Event>>) {
    // The session has gone only if the process is ending.
    let tell = |event| drop(notify.send(event));
    if catch_unwind(AssertUnwindSafe(|| task.run(|event| tell(Some(event))))).is_err() {
        tell(None);
    }
}

fn spawn_worker(notify: Sender<Option<Event>>) -> io::Result<Sender<Task>> {
    let (sender, tasks) = bounded(1);
    let work = move || tasks.iter().for_each(|task| run(task, &notify));
    thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn(work)?;
    Ok(sender)
}

/// Each line comes with the time spent waiting for it: a full backlog says nothing about when it
/// was written.
fn spawn_reader() -> io::Result<Receiver<(Result<Line, LineError>, Duration)>> {
    // The session keeps the backlog, since it counts the bytes.
    let (sender, receiver) = bounded(0);
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut lines = Lines::new(io::stdin(), MAX_COMMAND_BYTES);
        let timed = || {
            let asked = Instant::now();
            Some((lines.next()?, asked.elapsed()))
        };
        std::iter::from_fn(timed).try_for_each(|line| sender.send(line).ok())
    })?;
    Ok(receiver)
}
