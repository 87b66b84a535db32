//! The state machine: which command runs when.

use std::time::Duration;

use super::action::Action;
use super::commands::Interpreter;
use super::input::{Input, Reader};
use super::options::Setting;
use super::queue::{CommandQueue, Priority};
use super::task::{Event, EventKind};
use crate::engine::StopToken;
use crate::files::{Line, LineError, Lines};
use crate::platform::Instant;
use crate::protocol::Reply;
use crate::protocol::command::{Command, MAX_COMMAND_BYTES};
use crate::rules::Rules;

/// How long the commands waiting behind a search are still answered after a `quit`.
const QUIT_GRACE: Duration = Duration::from_millis(200);

/// One engine, as a front end sees it. See the [module](super)'s example.
pub struct Session {
    interpreter: Interpreter,
    reader: Reader,
    waiting: CommandQueue,
    input_ended: bool,
    last_sent: Instant,
    latest_ponder: Option<StopToken>,
    /// When a `quit` came during a search.
    quit_at: Option<Instant>,
}

impl Default for Session {
    fn default() -> Session {
        Session::new()
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}

impl Session {
    /// An engine with every option at its default. It says nothing until it is asked.
    pub fn new() -> Session {
        Session::with_rules(Rules::default())
    }

    pub(crate) fn with_rules(rules: Rules) -> Session {
        Session {
            interpreter: Interpreter::new(rules),
            reader: Reader::default(),
            waiting: CommandQueue::default(),
            input_ended: false,
            last_sent: Instant::now(),
            latest_ponder: None,
            quit_at: None,
        }
    }

    /// Takes a command, or several lines of them. A bad one is answered with an error line.
    pub fn send(&mut self, text: &str) {
        let mut waited = std::mem::replace(&mut self.last_sent, Instant::now()).elapsed();
        for line in Lines::new(text.as_bytes(), MAX_COMMAND_BYTES) {
            self.receive(line, std::mem::take(&mut waited));
        }
    }

    /// Signals the end of the input. Bounded searches still finish.
    pub fn end_input(&mut self) {
        self.input_ended = true;
    }

    /// Takes an event from one of this session's tasks: see [`Task`](super::Task)'s example.
    pub fn notify(&mut self, Event(event): Event) {
        let Interpreter { running, output, .. } = &mut self.interpreter;
        match (event, running) {
            (EventKind::Response(answer), _) => self.interpreter.finish_query(answer),
            (EventKind::Line(line), Some(running)) => running.observe(line, output),
            (EventKind::PerftMove(first, count), Some(_)) => {
                output.send(Reply::PerftMove(first, count))
            }
            (EventKind::Finished(completion), Some(running)) => {
                running.completion = Some(completion)
            }
            (_, None) => {}
        }
    }

    /// What to do next, or `None` until there is another command or event. Once the session is
    /// over, it is always [`Action::Exit`].
    pub fn next_action(&mut self) -> Option<Action> {
        loop {
            if let Some(action) = self.interpreter.output.pop() {
                return Some(action);
            }
            if self.interpreter.output.failure.is_some() {
                return Some(Action::Exit);
            }
            if !self.step() {
                let idle =
                    self.interpreter.running.is_none() && self.interpreter.query_line.is_none();
                return (self.input_ended && idle).then_some(Action::Exit);
            }
        }
    }

    /// Acts at once on `stop`, `ponderhit` and `quit`, and queues the rest. `waited` is how long the
    /// line took to come.
    pub(crate) fn receive(&mut self, line: Result<Line, LineError>, waited: Duration) {
        let may_skip = !self.interpreter.output.strict;
        let Some(input) = self.reader.read(line, waited, may_skip).filter(|_| !self.input_ended)
        else {
            return;
        };
        match &input.command {
            Ok(Command::Stop) => self.stop_all(),
            Ok(Command::PonderHit) => self.latest_ponder.iter().for_each(StopToken::ponder_hit),
            Ok(Command::Quit) => self.quit(),
            _ => return self.enqueue(input),
        }
        if input.note.is_some() {
            self.enqueue(Input { command: Ok(Command::NoEffect), ..input });
        }
    }

    fn enqueue(&mut self, input: Input) {
        if matches!(&input.command, Ok(Command::Go(go) | Command::Advice { go, .. }) if go.ponder) {
            self.latest_ponder = Some(input.stop.clone());
        }
        self.waiting.push(input);
    }

    fn quit(&mut self) {
        self.input_ended = true;
        if !self.reader.is_written_ahead() {
            self.stop_all();
            self.quit_at = self.interpreter.running.as_ref().map(|_| Instant::now());
        }
    }

    fn stop_all(&self) {
        self.waiting.stop_all();
        self.interpreter.running.iter().for_each(|running| running.stop.stop());
    }

    /// Does one thing that needs no further input or event, if there is one.
    fn step(&mut self) -> bool {
        let Interpreter { running, output, query_line, .. } = &mut self.interpreter;
        if running.take_if(|running| running.close_if_due(output)).is_some() {
            return true;
        }
        if self.quit_at.is_some_and(|quit| quit.elapsed() > QUIT_GRACE) {
            self.waiting = CommandQueue::default();
        }
        if query_line.is_some() {
            return false;
        }
        let next = self.waiting.next_priority();
        let interrupts = next.map_or(self.input_ended, |next| next == Priority::Exclusive);
        let may_run = match running {
            None => true,
            Some(running) if running.is_unbounded() && interrupts => {
                running.stop.stop();
                return true;
            }
            Some(running) if running.is_unbounded() => true,
            // After a `stop`, callers count on `readyok` to follow the `bestmove`.
            Some(running) => next == Some(Priority::Immediate) && !running.stop.is_stopped(),
        };
        let input = may_run.then(|| self.waiting.pop()).flatten();
        input.map(|input| self.interpreter.execute(input)).is_some()
    }
}

/// What only the `sower` binary needs.
impl Session {
    /// Sets an option, and makes that the default that the handshake lists.
    pub(crate) fn preset(&mut self, setting: &Setting) -> Result<(), String> {
        let state = &mut self.interpreter.state;
        state.set(&setting.name, &setting.value)?;
        state.starting_options = state.options.clone();
        Ok(())
    }

    /// Makes the first error end the session, as its [`failure`](Session::failure).
    pub(crate) fn set_strict(&mut self, strict: bool) {
        self.interpreter.output.strict = strict;
    }

    pub(crate) fn failure(&self) -> Option<&str> {
        self.interpreter.output.failure.as_deref()
    }

    /// Whether it has room for more input.
    pub(crate) fn wants_input(&self) -> bool {
        const BACKLOG_BYTES: usize = 4 << 20;
        !self.input_ended && self.waiting.bytes < BACKLOG_BYTES
    }
}
