//! The commands that wait their turn, and which of them may run during a search.

use std::collections::VecDeque;

use super::input::Input;
use crate::protocol::command::{Command, Intent, Refusal};

/// What a command does while a search is running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Priority {
    /// It is answered during any search.
    Immediate,
    /// It waits for a bounded search, and is answered during an unbounded one.
    Deferred,
    /// It waits for a bounded search, and stops an unbounded one.
    Exclusive,
}

impl Priority {
    fn of(command: &Result<Command, Refusal>) -> Priority {
        match command {
            Ok(Command::IsReady | Command::NoEffect | Command::Query(_))
            | Err(Refusal { intent: Intent::Query, .. }) => Priority::Immediate,
            Ok(Command::Ugi | Command::Uci | Command::Draw | Command::Help)
            | Err(Refusal { intent: Intent::Other, .. }) => Priority::Deferred,
            _ => Priority::Exclusive,
        }
    }
}

#[derive(Default)]
pub(super) struct CommandQueue {
    inputs: VecDeque<Input>,
    /// Roughly the memory that they take.
    pub bytes: usize,
}

impl CommandQueue {
    pub(super) fn push(&mut self, input: Input) {
        self.bytes += input.bytes;
        self.inputs.push_back(input);
    }

    pub(super) fn pop(&mut self) -> Option<Input> {
        self.inputs.pop_front().inspect(|input| self.bytes -= input.bytes)
    }

    pub(super) fn next_priority(&self) -> Option<Priority> {
        self.inputs.front().map(|input| Priority::of(&input.command))
    }

    pub(super) fn stop_all(&self) {
        // An earlier `stop` has dealt with everything ahead of the commands that it stopped.
        let tokens = self.inputs.iter().rev().map(|input| &input.stop);
        tokens.take_while(|token| !token.is_stopped()).for_each(|token| token.stop());
    }
}
