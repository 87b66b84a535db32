//! The actions that a session asks of its owner.

use std::collections::VecDeque;
use std::fmt::Display;

use super::task::{Task, Work};
use crate::protocol::Reply;

/// The next thing that a [`Session`](super::Session) needs done.
///
/// ```
/// use sower::session::{Action, Session};
///
/// let mut session = Session::new();
/// session.send("isready");
/// assert!(matches!(session.next_action(), Some(Action::Write(line)) if line == "readyok"));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Action {
    /// Write this line. It has no line ending.
    Write(String),
    /// Run this task. A search and a query may be under way at once.
    Run(Task),
    /// The session is over, after `quit` or the end of the input.
    Exit,
}

/// The actions that are due, in order.
#[derive(Default)]
pub(super) struct ActionQueue {
    actions: VecDeque<Action>,
    /// Whether the first error ends the session.
    pub strict: bool,
    /// The error that ended a strict session. No action is queued after it.
    pub failure: Option<String>,
}

impl ActionQueue {
    pub(super) fn pop(&mut self) -> Option<Action> {
        self.actions.pop_front()
    }

    pub(super) fn run(&mut self, work: Work) {
        self.push(Action::Run(Task(Box::new(work))));
    }

    fn push(&mut self, action: Action) {
        if self.failure.is_none() {
            self.actions.push_back(action);
        }
    }

    pub(super) fn send(&mut self, reply: impl Display) {
        for line in reply.to_string().lines() {
            log::trace!("> {line}");
            self.push(Action::Write(line.into()));
        }
    }

    /// Writes an `info string` on how a line was read.
    pub(super) fn note(&mut self, note: Option<String>) {
        note.into_iter().for_each(|note| self.send(Reply::InfoString(note)));
    }

    /// Reports what was wrong with the command on `line`.
    pub(super) fn error(&mut self, line: usize, cause: &str) {
        // A file's name may hold anything, and the error has to stay one line.
        let cause = cause.trim_end().replace(char::is_control, " ");
        if self.strict {
            self.failure.get_or_insert(format!("line {line}: {cause}"));
        }
        self.send(Reply::Error(cause));
    }
}
