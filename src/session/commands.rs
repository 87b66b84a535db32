//! Carrying out one command, once its turn has come.

use super::action::ActionQueue;
use super::input::Input;
use super::running::{Origin, Running};
use super::state::SessionState;
use super::task::Work;
use super::{display, query};
use crate::coach::{Advice, is_noisy};
use crate::engine::{Request, StopToken};
use crate::protocol::command::{Command, Go, Intent, Query, Refusal};
use crate::protocol::{Dialect, Level, Reply};
use crate::rules::{Phase, Rules};
use crate::search::MAX_DEPTH;

pub(super) struct Interpreter {
    pub state: SessionState,
    pub output: ActionQueue,
    pub running: Option<Running>,
    /// The line of the query that a task is answering, so that it cannot delay a `stop`.
    pub query_line: Option<usize>,
}

impl Interpreter {
    pub(super) fn new(rules: Rules) -> Interpreter {
        let (state, output) = (SessionState::new(rules), ActionQueue::default());
        Interpreter { state, output, running: None, query_line: None }
    }

    pub(super) fn execute(&mut self, Input { line, command, stop, note, .. }: Input) {
        self.output.note(note);
        let command = match command {
            Ok(command) => command,
            Err(refusal) => return self.refuse(line, &refusal),
        };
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
            Command::SetOption { name, value } => (Intent::Other, self.state.set(&name, &value)),
            Command::Position { start, moves } => {
                let note = self.state.set_position(start, moves);
                (Intent::Position, note.map(|note| self.output.note(note)))
            }
            Command::Moves(moves) => (Intent::Position, self.state.play_on(&moves)),
            Command::Go(go) => (Intent::Go, self.go(line, &go, &stop)),
            Command::Perft(depth) => (Intent::Perft, self.perft(line, depth, stop)),
            Command::Advice { level, go } => (Intent::Advice, self.advice(line, level, &go, &stop)),
        };
        if let Err(cause) = done {
            self.refuse(line, &Refusal { intent, cause });
        }
    }

    fn go(&mut self, line: usize, go: &Go, stop: &StopToken) -> Result<(), String> {
        let (request, names_ponder_move) =
            (self.state.request(go, stop)?, self.state.options.ponder);
        self.search(line, Origin::Go { position: *request.position(), names_ponder_move }, request);
        Ok(())
    }

    fn advice(
        &mut self,
        line: usize,
        level: Option<String>,
        go: &Go,
        stop: &StopToken,
    ) -> Result<(), String> {
        let level = level.map(|it| it.parse::<Level>().map_err(|e| e.to_string())).transpose()?;
        let request = self.state.request(go, stop)?.with_lines(usize::MAX);
        let request = level.into_iter().fold(request, Request::with_level);
        self.search(line, Origin::Advice(Advice::new(&request)), request);
        Ok(())
    }

    fn search(&mut self, line: usize, origin: Origin, request: Request) {
        self.state.report_mismatches(request.position(), line, &mut self.output);
        let show_wdl = self.state.options.show_wdl && !is_noisy(&request);
        let (stop, limits) = (request.stop.clone(), request.limits);
        let (perfect, completion) = (request.perfect && !limits.solve, None);
        self.running = Some(Running { line, stop, limits, origin, show_wdl, perfect, completion });
        self.output.run(Work::Search(self.state.searcher.clone(), request));
    }

    fn perft(&mut self, line: usize, depth: u32, stop: StopToken) -> Result<(), String> {
        let game = self.state.game()?;
        if game.position().phase() == Phase::Setup {
            Err("Kiothi's setup has too many moves to list, expected a position in play".into())
        } else if depth > MAX_DEPTH {
            Err(format!("the perft is too deep, expected a depth of at most {MAX_DEPTH}"))
        } else {
            self.output.run(Work::Perft(game, depth, stop.clone()));
            self.running = Some(Running { line, stop, ..Running::default() });
            Ok(())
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
        let specs = self.state.starting_options.specs(dialect);
        specs.for_each(|spec| self.output.send(Reply::Option(spec)));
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
                return self.output.run(Work::Query(query, game, self.state.networks.clone()));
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
