//! The freeplay mode: the server sends states, and one engine searches them in turn.

use std::time::{Duration, Instant};

use crossbeam_channel::{at, never, select};

use super::Error;
use super::board::Board;
use super::message::{Command, Id, Message, quoted};
use super::request::Request;
use super::session::Session;
use crate::adapters::bridge::{Task, Thinker, Thought, stopgap};

/// States past this many at once are refused.
const OPEN_STATE_LIMIT: usize = 64;
/// How the reference server refuses a reply that came too soon.
const TOO_SOON: &str = "No state associated with id";
/// Of an announced time for one move, this much is left for the network.
const LAG: Duration = Duration::from_millis(500);
/// An announced time for the whole game is spread over this many moves.
const MOVES_AHEAD: u32 = 20;

/// The search that the engine is making.
struct Search {
    /// `None` once the server has lost interest.
    request: Option<Id>,
    start: Instant,
    is_stopped: bool,
}

/// Outlives a connection, so that the engine keeps what it has learned.
pub(super) struct Freeplay {
    thinker: Thinker,
    move_time: Duration,
    /// Oldest first.
    requests: Vec<Request>,
    search: Option<Search>,
    /// The server's `time:mode` and `time:clock`, if it sends them.
    time_mode: String,
    clock: Option<Duration>,
}

impl Freeplay {
    pub fn new(thinker: Thinker, move_time: Duration) -> Freeplay {
        let time_mode = String::new();
        Freeplay { thinker, move_time, requests: Vec::new(), search: None, time_mode, clock: None }
    }

    /// Plays until the connection ends.
    pub fn play(&mut self, session: &mut Session) -> Result<(), Error> {
        let outcome = self.serve(session);
        self.close(|_| true);
        self.clock = None;
        match outcome {
            Err(Error::Goodbye) => Ok(()),
            other => other,
        }
    }

    fn serve(&mut self, session: &mut Session) -> Result<(), Error> {
        let (lines, thoughts) = (session.lines(), self.thinker.thoughts.clone());
        loop {
            let now = Instant::now();
            for request in &mut self.requests {
                request.take_lines(now).into_iter().try_for_each(|line| session.send(line))?;
            }
            self.requests.retain(|request| !request.is_spent());
            self.start_search(now);
            if self.end_of_share().is_some_and(|end| end <= now) {
                self.stop_search();
            }
            let alarms = self.requests.iter().filter_map(Request::due).chain(self.end_of_share());
            select! {
                recv(lines) -> line => if let Some(message) = session.interpret(line)? {
                    self.obey(message, session)?;
                },
                recv(thoughts) -> news => self.note(Thought::received(news)?, session),
                recv(alarms.min().map_or_else(never, at)) -> _ => {}
            }
        }
    }

    fn obey(&mut self, message: Message, session: &mut Session) -> Result<(), Error> {
        match message.command {
            Command::State(board) => {
                if let Err(cause) = self.open(message.id, board) {
                    session.warn(format_args!("refused a state: {cause}"));
                    session.send(format_args!("{}error {}", message.id, quoted(cause)))?;
                }
            }
            Command::Stop => self.close(|id| message.about.0.is_none() || id == message.about),
            Command::Error(cause) if cause == TOO_SOON => {
                self.requests.iter_mut().for_each(Request::doubt);
            }
            Command::Error(cause) => session.warn(format_args!("the server reports: {cause}")),
            Command::Set(option, mode) if option == "time:mode" => self.time_mode = mode,
            Command::Set(option, seconds) if option == "time:clock" => {
                self.clock = seconds.parse().ok().map(Duration::from_secs);
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, id: Id, Board(position): Board) -> Result<(), &'static str> {
        self.close(|open| open == id);
        if self.requests.len() == OPEN_STATE_LIMIT {
            return Err("too many states are open");
        }
        let stopgap = stopgap(&position).ok_or("the game is over")?;
        let allowed = match (self.time_mode.as_str(), self.clock) {
            ("relative", Some(clock)) => clock.saturating_sub(LAG),
            ("absolute", Some(clock)) => clock / MOVES_AHEAD,
            _ => Duration::MAX,
        };
        self.requests.push(Request::new(id, position, stopgap, self.move_time.min(allowed)));
        Ok(())
    }

    fn close(&mut self, is_closed: impl Fn(Id) -> bool) {
        self.requests.retain(|request| !is_closed(request.id));
        let search = self.search.as_mut();
        if search.and_then(|search| search.request.take_if(|id| is_closed(*id))).is_some() {
            self.stop_search();
        }
    }

    fn undecided(&self) -> impl Iterator<Item = &Request> {
        self.requests.iter().filter(|request| !request.is_decided)
    }

    /// Gives the oldest state an equal share of the time that it has left.
    fn start_search(&mut self, now: Instant) {
        let (None, Some(request)) = (&self.search, self.undecided().next()) else { return };
        let until = now + request.time_left(now) / self.undecided().count() as u32;
        self.thinker.search(Task { position: request.position, moves: None, until });
        self.search = Some(Search { request: Some(request.id), start: now, is_stopped: false });
    }

    /// When the running search must make way for the states that have come since it began.
    fn end_of_share(&self) -> Option<Instant> {
        let search = self.search.as_ref().filter(|search| !search.is_stopped)?;
        let sharing = self.undecided().count() as u32;
        let left = self.undecided().next()?.time_left(search.start);
        (sharing > 1).then(|| search.start + left / sharing)
    }

    fn stop_search(&mut self) {
        if let Some(search) = self.search.as_mut().filter(|search| !search.is_stopped) {
            search.is_stopped = true;
            self.thinker.stop();
        }
    }

    fn note(&mut self, thought: Thought, session: &Session) {
        let searched = self.search.as_ref().and_then(|search| search.request);
        let (best, is_last) = match thought {
            Thought::Leaning(best, _) => (Some(best), false),
            Thought::Decided(best) => (Some(best), true),
            Thought::Failed(error) => {
                session.warn(format_args!("{error}; restarting it"));
                (None, true)
            }
        };
        if let Some(request) = self.requests.iter_mut().find(|open| Some(open.id) == searched) {
            (request.best, request.is_decided) = (best.unwrap_or(request.best), is_last);
        }
        if is_last {
            self.search = None;
        }
    }
}
