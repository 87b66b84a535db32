//! Carrying out one command, once its turn has come.

use super::action::{Action, ActionQueue};
use super::input::Input;
use super::options::Setting;
use super::running::{Running, Starter};
use super::state::SessionState;
use super::task::{Task, Work};
use super::{display, query};
use crate::protocol::command::{Command, Intent, Query, Refusal};
use crate::protocol::{Dialect, Reply};
use crate::rules::Rules;

pub(super) struct Interpreter {
    pub state: SessionState,
    pub output: ActionQueue,
    pub running: Option<Running>,
    /// The line of the query that a task is answering, so that it cannot delay a `stop`.
    pub query_line: Option<usize>,
}

impl Interpreter {
    pub(super) fn new(rules: Rules) -> Interpreter {
        Interpreter {
            state: SessionState::new(rules),
            output: ActionQueue::default(),
            running: None,
            query_line: None,
        }
    }

    pub(super) fn execute(&mut self, Input { line, command, stop, note }: Input) {
        self.output.note(note);
        let command = match command {
            Ok(command) => command,
            Err(refusal) => return self.refuse(line, &refusal),
        };
        let starter = Starter { state: &self.state, output: &mut self.output, line, stop };
        let started = |running| self.running = Some(running);
        let (intent, done) = match command {
            Command::Ugi => return self.handshake(Dialect::Ugi),
            Command::Uci => return self.handshake(Dialect::Uci),
            Command::IsReady => return self.output.send(Reply::ReadyOk),
            Command::Help => return self.output.send(display::HELP),
            Command::Query(query) => return self.answer(line, query),
            Command::NewGame => return self.state.new_game(),
            Command::NoEffect | Command::Stop | Command::PonderHit | Command::Quit => return,
            Command::Draw => {
                let drawing = self.state.game().map(|game| display::drawing(game.position()));
                (Intent::Other, drawing.map(|drawing| self.output.send(drawing)))
            }
            Command::SetOption { name, value } => {
                let setting = Setting::parse(&name, &value);
                (Intent::Other, setting.and_then(|setting| self.state.set(&setting)))
            }
            Command::Position { start, moves } => {
                let note = self.state.set_position(start, moves);
                (Intent::Position, note.map(|note| self.output.note(note)))
            }
            Command::Moves(moves) => (Intent::Position, self.state.play_on(&moves)),
            Command::Go(go) => (Intent::Go, starter.go(&go).map(started)),
            Command::Perft(depth) => (Intent::Perft, starter.perft(depth).map(started)),
            Command::Advice { level, go } => {
                (Intent::Advice, starter.advice(level.as_deref(), &go).map(started))
            }
        };
        if let Err(cause) = done {
            self.refuse(line, &Refusal { intent, cause });
        }
    }

    /// Takes the answer of the query's task.
    pub(super) fn finish_query(&mut self, answer: Result<String, String>) {
        if let Some(line) = self.query_line.take() {
            self.respond(line, answer);
        }
    }

    /// Writes the error, then the closing line that the caller is waiting for.
    fn refuse(&mut self, line: usize, refusal: &Refusal) {
        self.output.error(line, &refusal.cause);
        match refusal.intent {
            Intent::Go => self.output.send(Reply::BestMove { best: None, ponder: None }),
            Intent::Perft => self.output.send(Reply::PerftNodes(None)),
            Intent::Advice => self.output.send(Reply::Advice(None)),
            Intent::Query => self.output.send(Reply::Response("none".into())),
            Intent::Position => drop(self.state.forget_position()),
            Intent::Other => {}
        }
    }

    fn handshake(&mut self, dialect: Dialect) {
        self.output.send(Reply::IdName(format!("Sower {}", env!("CARGO_PKG_VERSION"))));
        self.output.send(Reply::IdAuthor("the Sower project".into()));
        self.state.option_specs(dialect).for_each(|spec| self.output.send(Reply::Option(spec)));
        self.output.send(Reply::HandshakeOk(dialect));
    }

    fn answer(&mut self, line: usize, query: Query) {
        let answer = match self.state.game() {
            // A referee that knows no rules would otherwise ask for moves for ever.
            Err(cause) if query == Query::GameOver => {
                self.output.error(line, &cause);
                Ok("true".into())
            }
            Ok(game) if query::is_slow(query) => {
                self.query_line = Some(line);
                let work = Work::Query(query, game, self.state.networks.clone());
                return self.output.push(Action::Run(Task(Box::new(work))));
            }
            game => game.and_then(|at| query::answer(query, &at, &self.state.networks)),
        };
        self.respond(line, answer);
    }

    fn respond(&mut self, line: usize, answer: Result<String, String>) {
        match answer {
            Ok(text) => self.output.send(Reply::Response(text)),
            Err(cause) => self.refuse(line, &Refusal { intent: Intent::Query, cause }),
        }
    }
}
