//! The state machine: which command runs when.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, never, select};

use super::input::Input;
use super::options::Setting;
use super::output::Output;
use super::search_job::{Plan, Running};
use super::state::State;
use super::worker::{Job, Worker};
use super::{Failure, manual, query};
use crate::protocol::command::{Command, Intent, Query, Refusal};
use crate::protocol::{Dialect, Reply};
use crate::search::Control;

/// How long the commands waiting behind a search are still answered after a `quit`.
const QUIT_GRACE: Duration = Duration::from_millis(200);

/// How a command gets on with a running search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    /// It is answered during any search.
    Prompt,
    /// It waits for a bounded search, and is answered during an unbounded one.
    Patient,
    /// It waits for a bounded search, and stops an unbounded one.
    Exclusive,
}

impl Manner {
    fn of(command: &Result<Command, Refusal>) -> Manner {
        match command {
            Ok(Command::IsReady | Command::Query(_))
            | Err(Refusal { intent: Intent::Query, .. }) => Manner::Prompt,
            Ok(Command::Ugi | Command::Uci | Command::Draw | Command::Help)
            | Err(Refusal { intent: Intent::Other, .. }) => Manner::Patient,
            _ => Manner::Exclusive,
        }
    }
}

/// A slow query, answered on a thread of its own so that it cannot delay a `stop`.
struct Inquiry {
    line: usize,
    answer: Receiver<Result<String, String>>,
}

pub(super) struct Session {
    state: State,
    worker: Worker,
    output: Output,
    /// `None` once the input has ended.
    inputs: Option<Receiver<Input>>,
    waiting: VecDeque<Input>,
    running: Option<Running>,
    inquiry: Option<Inquiry>,
    latest_ponder: Option<Arc<Control>>,
    abandon_waiting_at: Option<Instant>,
}

impl Session {
    pub(super) fn new(
        state: State,
        worker: Worker,
        output: Output,
        inputs: Receiver<Input>,
    ) -> Session {
        Session {
            state,
            worker,
            output,
            inputs: Some(inputs),
            waiting: VecDeque::new(),
            running: None,
            inquiry: None,
            latest_ponder: None,
            abandon_waiting_at: None,
        }
    }

    pub(super) fn run(mut self) -> Result<(), Failure> {
        while self.inputs.is_some() || self.running.is_some() || self.inquiry.is_some() {
            self.wait_for_news()?;
            self.advance()?;
        }
        Ok(())
    }

    fn wait_for_news(&mut self) -> Result<(), Failure> {
        let (no_inputs, no_answer) = (never(), never());
        let inputs = self.inputs.as_ref().unwrap_or(&no_inputs);
        let (line, answer) = self.inquiry.as_ref().map_or((0, &no_answer), |i| (i.line, &i.answer));
        select! {
            recv(inputs) -> input => match input {
                Ok(input) => self.receive(input),
                Err(_) => self.inputs = None,
            },
            recv(self.worker.events) -> event => match (event, &mut self.running) {
                (Ok(event), Some(running)) => running.observe(event, &mut self.output)?,
                _ => return Err(Failure::WorkerLost),
            },
            recv(answer) -> answer => {
                self.inquiry = None;
                self.respond(line, answer.map_err(|_| Failure::WorkerLost)?)?;
            },
        }
        Ok(())
    }

    /// Acts on the commands that steer searches, and queues the rest.
    fn receive(&mut self, input: Input) {
        match &input.command {
            Ok(Command::Stop) => self.stop_all(),
            Ok(Command::PonderHit) => self.latest_ponder.iter().for_each(|it| it.ponder_hit()),
            Ok(Command::Quit) => {
                self.stop_all();
                self.abandon_waiting_at =
                    self.running.as_ref().map(|_| Instant::now() + QUIT_GRACE);
            }
            Ok(Command::Go(go) | Command::Advice { go, .. }) if go.ponder => {
                self.latest_ponder = Some(Arc::clone(&input.control));
                self.waiting.push_back(input);
            }
            _ => self.waiting.push_back(input),
        }
    }

    fn stop_all(&self) {
        // An earlier `stop` has dealt with everything ahead of the commands that it marked.
        let waiting = self.waiting.iter().rev().map(|input| &input.control);
        waiting.take_while(|control| !control.is_stopped()).for_each(|control| control.stop());
        self.running.iter().for_each(|running| running.control.stop());
    }

    /// Does everything that needs no more news.
    fn advance(&mut self) -> Result<(), Failure> {
        loop {
            if let Some(running) = &mut self.running
                && running.close_if_due(&mut self.output)?
            {
                self.running = None;
            }
            if self.abandon_waiting_at.is_some_and(|deadline| Instant::now() > deadline) {
                self.waiting.clear();
            }
            if self.inquiry.is_some() {
                return Ok(());
            }
            let next = self.waiting.front().map(|input| Manner::of(&input.command));
            let interrupts = next.map_or(self.inputs.is_none(), |next| next == Manner::Exclusive);
            let may_run = match &self.running {
                None => true,
                Some(running) if running.is_unbounded() && interrupts => {
                    running.control.stop();
                    continue;
                }
                Some(running) if running.is_unbounded() => true,
                // After a `stop`, callers count on `readyok` to follow the `bestmove`.
                Some(running) => next == Some(Manner::Prompt) && !running.control.is_stopped(),
            };
            match may_run.then(|| self.waiting.pop_front()).flatten() {
                Some(input) => self.execute(input)?,
                None => return Ok(()),
            }
        }
    }

    fn execute(&mut self, input: Input) -> Result<(), Failure> {
        let Input { line, command, control, .. } = input;
        let command = match command {
            Ok(command) => command,
            Err(refusal) => return self.refuse(line, &refusal),
        };
        let (intent, done) = match command {
            Command::Ugi => return self.shake_hands(Dialect::Ugi),
            Command::Uci => return self.shake_hands(Dialect::Uci),
            Command::IsReady => return self.output.send(Reply::ReadyOk),
            Command::Help => return self.output.send(manual::HELP),
            Command::Query(query) => return self.answer(line, query),
            Command::Stop | Command::PonderHit | Command::Quit => return Ok(()),
            Command::NewGame => {
                self.state.new_game();
                return Ok(());
            }
            Command::Draw => match self.state.position() {
                Ok(position) => return self.output.send(manual::drawing(&position)),
                Err(cause) => (Intent::Other, Err(cause)),
            },
            Command::SetOption { name, value } => {
                let setting = Setting::parse(&name, &value);
                (Intent::Other, setting.and_then(|setting| self.state.set(&setting)).map(|()| None))
            }
            Command::Position { fen, moves } => {
                (Intent::Position, self.state.set_position(fen, moves).map(|()| None))
            }
            Command::Moves(moves) => (Intent::Position, self.state.play_on(&moves).map(|()| None)),
            Command::Go(go) => (Intent::Go, Plan::go(&self.state, &go).map(Some)),
            Command::Perft(depth) => (Intent::Perft, Plan::perft(&self.state, depth).map(Some)),
            Command::Advice { level, go } => {
                (Intent::Advice, Plan::advice(&self.state, level.as_deref(), &go).map(Some))
            }
        };
        match done {
            Ok(None) => Ok(()),
            Ok(Some(Plan { job, wording })) => {
                if let Job::Search(request) = &job
                    && let Some(misfit) = self.state.table_misfit(&request.position)
                {
                    self.output.error(line, &misfit)?;
                }
                self.running = Some(Running::new(line, Arc::clone(&control), &job, wording));
                self.worker.start(job, &control)
            }
            Err(cause) => self.refuse(line, &Refusal { intent, cause }),
        }
    }

    /// Writes the error, then the closing line that the caller is waiting for.
    fn refuse(&mut self, line: usize, refusal: &Refusal) -> Result<(), Failure> {
        self.output.error(line, &refusal.cause)?;
        match refusal.intent {
            Intent::Go => self.output.send(Reply::BestMove { best: None, ponder: None }),
            Intent::Perft => self.output.send(Reply::PerftNodes(None)),
            Intent::Advice => self.output.send(Reply::Advice(None)),
            Intent::Query => self.output.send(Reply::Response("none".into())),
            Intent::Position => {
                drop(self.state.forget_position());
                Ok(())
            }
            Intent::Other => Ok(()),
        }
    }

    fn shake_hands(&mut self, dialect: Dialect) -> Result<(), Failure> {
        self.output.send(Reply::IdName(format!("Sower {}", env!("CARGO_PKG_VERSION"))))?;
        self.output.send(Reply::IdAuthor("the Sower project".into()))?;
        self.state
            .option_specs(dialect)
            .try_for_each(|spec| self.output.send(Reply::Option(spec)))?;
        self.output.send(Reply::HandshakeOk(dialect))
    }

    fn answer(&mut self, line: usize, query: Query) -> Result<(), Failure> {
        let answer = match self.state.position() {
            // A referee that knows no rules would otherwise ask for moves for ever.
            Err(cause) if query == Query::GameOver => {
                self.output.error(line, &cause)?;
                Ok("true".into())
            }
            Ok(position) if query::is_slow(query) => {
                let (sender, answer) = crossbeam_channel::bounded(1);
                let networks = self.state.networks.clone();
                let work = move || sender.send(query::answer(query, &position, &networks));
                thread::Builder::new().name("query".into()).spawn(work)?;
                self.inquiry = Some(Inquiry { line, answer });
                return Ok(());
            }
            position => position.and_then(|at| query::answer(query, &at, &self.state.networks)),
        };
        self.respond(line, answer)
    }

    fn respond(&mut self, line: usize, answer: Result<String, String>) -> Result<(), Failure> {
        match answer {
            Ok(text) => self.output.send(Reply::Response(text)),
            Err(cause) => self.refuse(line, &Refusal { intent: Intent::Query, cause }),
        }
    }
}
