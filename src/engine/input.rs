//! The thread that reads stdin, whatever the search is doing.

use std::io;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};

use super::options::Setting;
use crate::files::{Line, LineError, Lines};
use crate::protocol::command::{Command, Intent, MAX_COMMAND_BYTES, Refusal};
use crate::search::Control;

/// Reading pauses while the commands that are read but not yet run take this much memory.
const BACKLOG_BYTES: usize = 4 << 20;
/// What the smallest command counts as, which bounds their number too.
const BYTES_A_COMMAND: usize = 256;
/// A `quit` this soon after a `go` comes from a script that wants its answer.
const WRITTEN_AHEAD: Duration = Duration::from_millis(100);

/// A line that has been read. The channel closes at the end of the input.
pub(super) struct Input {
    pub line: usize,
    pub command: Result<Command, Refusal>,
    /// Steers the search that this command may become, even before it starts.
    pub control: Arc<Control>,
    _share: Share,
}

#[derive(Default)]
struct Backlog {
    bytes: Mutex<usize>,
    shrunk: Condvar,
}

/// One command's part of the backlog, given back when it is dropped.
struct Share {
    backlog: Arc<Backlog>,
    bytes: usize,
}

impl Share {
    fn wait_for(backlog: &Arc<Backlog>, bytes: usize) -> Share {
        let held = backlog.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let full = |held: &mut usize| *held > 0 && *held + bytes > BACKLOG_BYTES;
        *backlog.shrunk.wait_while(held, full).unwrap_or_else(PoisonError::into_inner) += bytes;
        Share { backlog: Arc::clone(backlog), bytes }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        *self.backlog.bytes.lock().unwrap_or_else(PoisonError::into_inner) -= self.bytes;
        self.backlog.shrunk.notify_one();
    }
}

pub(super) fn spawn() -> io::Result<Receiver<Input>> {
    let (sender, receiver) = crossbeam_channel::unbounded();
    thread::Builder::new().name("input".into()).spawn(move || read(&sender))?;
    Ok(receiver)
}

fn read(session: &Sender<Input>) {
    let backlog = Arc::default();
    let mut lines = Lines::new(io::stdin(), MAX_COMMAND_BYTES);
    // Only waiting for input counts: a full backlog says nothing about when a line was written.
    let mut since_unstopped_go: Option<Duration> = None;
    for line in 1.. {
        let asked = Instant::now();
        let Some(text) = lines.next() else { return };
        since_unstopped_go = since_unstopped_go.map(|waited| waited + asked.elapsed());
        let Some(command) = interpret(text) else { continue };
        let quits = command == Ok(Command::Quit);
        match &command {
            Ok(Command::Stop) => since_unstopped_go = None,
            _ if is_search(&command) => since_unstopped_go = Some(Duration::ZERO),
            _ if quits && since_unstopped_go.is_some_and(|waited| waited <= WRITTEN_AHEAD) => {
                return;
            }
            _ => {}
        }
        let _share = Share::wait_for(&backlog, footprint(&command));
        let sent = session.send(Input { line, command, control: Arc::default(), _share });
        if quits || sent.is_err() {
            return;
        }
    }
}

/// Whether a command is a `go` or an `advice`, good or bad.
fn is_search(command: &Result<Command, Refusal>) -> bool {
    matches!(
        command,
        Ok(Command::Go(_) | Command::Perft(_) | Command::Advice { .. })
            | Err(Refusal { intent: Intent::Go | Intent::Perft | Intent::Advice, .. })
    )
}

/// `None` for a blank line or a comment.
fn interpret(line: Result<Line, LineError>) -> Option<Result<Command, Refusal>> {
    let (intent, cause) = match line {
        Ok(Line { text, .. }) => {
            log::debug!("< {text}");
            return Some(Command::parse(&text).transpose()?.and_then(check_option));
        }
        Err(LineError::TooLong { start, limit, .. }) => (
            Intent::of(&start).unwrap_or(Intent::Other),
            format!("the line is too long, expected at most {limit} bytes"),
        ),
        Err(LineError::NotText { start, .. }) => (
            Intent::of(&start)?,
            "the line is not text, expected UTF-8, or UTF-16 with a byte-order mark".into(),
        ),
        Err(LineError::Io(error)) => (Intent::Other, format!("stdin cannot be read: {error}")),
    };
    Some(Err(Refusal { intent, cause }))
}

/// A bad option changes nothing, so it is refused before it can interrupt a search.
fn check_option(command: Command) -> Result<Command, Refusal> {
    if let Command::SetOption { name, value } = &command {
        Setting::parse(name, value).map_err(|cause| Refusal { intent: Intent::Other, cause })?;
    }
    Ok(command)
}

fn footprint(command: &Result<Command, Refusal>) -> usize {
    let text = |text: &Option<String>| text.as_ref().map_or(0, String::len);
    let held = match command {
        Ok(Command::Position { fen, moves }) => text(fen) + moves.bytes(),
        Ok(Command::Moves(moves)) => moves.bytes(),
        Ok(Command::Go(go)) => go.search_moves.bytes(),
        Ok(Command::Advice { level, go }) => text(level) + go.search_moves.bytes(),
        Ok(Command::SetOption { name, value }) => name.len() + value.len(),
        _ => 0,
    };
    BYTES_A_COMMAND + held
}
