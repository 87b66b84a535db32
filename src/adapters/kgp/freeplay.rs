//! The freeplay mode: the server sends states, and one engine searches them in turn.

use std::time::{Duration, Instant};

use crossbeam_channel::{at, never, select};

use super::board::BoardLiteral;
use super::connection::Connection;
use super::error::KgpError;
use super::message::{Id, KgpCommand, KgpMessage, quoted};
use super::open_state::OpenState;
use crate::adapters::bridge::{BackgroundEngine, SearchEvent, fallback_move};

/// States past this many at once are refused.
const OPEN_STATE_LIMIT: usize = 64;
/// How the reference server refuses a reply that came too soon.
const TOO_SOON: &str = "No state associated with id";
/// Of an announced time for one move, this much is left for the network.
const LAG: Duration = Duration::from_millis(500);
/// An announced time for the whole game is spread over this many moves.
const MOVES_AHEAD: u32 = 20;

/// The search that the engine is making.
struct RunningSearch {
    /// `None` once the server has lost interest.
    state: Option<Id>,
    start: Instant,
    is_stopped: bool,
}

/// Outlives a connection, so that the engine keeps what it has learned.
pub(super) struct Freeplay {
    engine: BackgroundEngine,
    move_time: Duration,
    /// The reference server can drop an agent from its queue and leave the connection open.
    idle_limit: Option<Duration>,
    /// Oldest first.
    states: Vec<OpenState>,
    search: Option<RunningSearch>,
    /// The server's `time:mode` and `time:clock`, if it sends them.
    time_mode: String,
    clock: Option<Duration>,
}

impl Freeplay {
    pub fn new(
        engine: BackgroundEngine,
        move_time: Duration,
        idle_limit: Option<Duration>,
    ) -> Self {
        let (states, time_mode) = Default::default();
        Freeplay { engine, move_time, idle_limit, states, search: None, time_mode, clock: None }
    }

    /// Plays until the connection ends.
    pub fn play(&mut self, connection: &mut Connection) -> Result<(), KgpError> {
        let outcome = self.serve(connection);
        self.close(|_| true);
        self.clock = None;
        match outcome {
            Err(KgpError::Goodbye) => Ok(()),
            other => other,
        }
    }

    fn serve(&mut self, connection: &mut Connection) -> Result<(), KgpError> {
        let (lines, events) = (connection.link.lines.clone(), self.engine.events.clone());
        let mut quiet_since = Instant::now();
        loop {
            let now = Instant::now();
            // The server owes nothing while it waits for a move.
            if !self.states.is_empty() {
                quiet_since = now;
            }
            if let Some(limit) = self.idle_limit.filter(|&limit| now - quiet_since >= limit) {
                connection.send("goodbye")?;
                let silence = format!("the server has said nothing for {} s", limit.as_secs());
                return Err(KgpError::Transient(silence + ", and may have dropped this agent"));
            }
            for state in &mut self.states {
                state.take_lines(now).into_iter().try_for_each(|line| connection.send(line))?;
            }
            self.states.retain(|state| !state.is_done());
            self.start_search(now);
            if self.end_of_share().is_some_and(|end| end <= now) {
                self.stop_search();
            }
            let alarms = self.states.iter().filter_map(OpenState::due).chain(self.end_of_share());
            let alarms = alarms.chain(self.idle_limit.map(|limit| quiet_since + limit));
            select! {
                recv(lines) -> line => {
                    quiet_since = Instant::now();
                    if let Some(message) = connection.interpret(line.map_err(|_| KgpError::closed())?)? {
                        self.handle(message, connection)?;
                    }
                },
                recv(events) -> event => self.note(event.map_err(anyhow::Error::from)??, connection),
                recv(alarms.min().map_or_else(never, at)) -> _ => {}
            }
        }
    }

    fn handle(&mut self, message: KgpMessage, connection: &mut Connection) -> Result<(), KgpError> {
        match message.command {
            KgpCommand::State(board) => {
                if let Err(cause) = self.open(message.id, board) {
                    connection.warn(format_args!("refused a state: {cause}"));
                    connection.send(format_args!("{}error {}", message.id, quoted(cause)))?;
                }
            }
            KgpCommand::Stop => self.close(|id| message.about.0.is_none() || id == message.about),
            KgpCommand::Error(cause) if cause == TOO_SOON => {
                self.states.iter_mut().for_each(|state| state.sent = None);
            }
            KgpCommand::Error(cause) => {
                connection.warn(format_args!("the server reports: {cause}"))
            }
            KgpCommand::Set(option, mode) if option == "time:mode" => self.time_mode = mode,
            KgpCommand::Set(option, seconds) if option == "time:clock" => {
                self.clock = seconds.parse().ok().map(Duration::from_secs);
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, id: Id, BoardLiteral(position): BoardLiteral) -> Result<(), &'static str> {
        self.close(|open| open == id);
        if self.states.len() == OPEN_STATE_LIMIT {
            return Err("too many states are open");
        }
        let fallback_move = fallback_move(&position).ok_or("the game is over")?;
        let allowed = match (self.time_mode.as_str(), self.clock) {
            ("relative", Some(clock)) => clock.saturating_sub(LAG),
            ("absolute", Some(clock)) => clock / MOVES_AHEAD,
            _ => Duration::MAX,
        };
        self.states.push(OpenState::new(id, position, fallback_move, self.move_time.min(allowed)));
        Ok(())
    }

    fn close(&mut self, is_closed: impl Fn(Id) -> bool) {
        self.states.retain(|state| !is_closed(state.id));
        let search = self.search.as_mut();
        if search.and_then(|search| search.state.take_if(|id| is_closed(*id))).is_some() {
            self.stop_search();
        }
    }

    fn undecided(&self) -> impl Iterator<Item = &OpenState> {
        self.states.iter().filter(|state| !state.is_decided)
    }

    /// Gives the oldest state an equal share of the time that it has left.
    fn start_search(&mut self, now: Instant) {
        let (None, Some(state)) = (&self.search, self.undecided().next()) else { return };
        let until = now + state.time_left(now) / self.undecided().count() as u32;
        self.engine.search(state.position, None, until);
        self.search = Some(RunningSearch { state: Some(state.id), start: now, is_stopped: false });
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
            self.engine.stop();
        }
    }

    fn note(&mut self, event: SearchEvent, connection: &Connection) {
        let searched = self.search.as_ref().and_then(|search| search.state);
        let (best, is_last) = match event {
            SearchEvent::BestSoFar(best, _) => (Some(best), false),
            SearchEvent::Decided(best) => (Some(best), true),
            SearchEvent::Failed(error) => {
                connection.warn(format_args!("{error:#}; restarting it"));
                (None, true)
            }
        };
        if let Some(state) = self.states.iter_mut().find(|open| Some(open.id) == searched) {
            (state.best, state.is_decided) = (best.unwrap_or(state.best), is_last);
        }
        if is_last {
            self.search = None;
        }
    }
}
