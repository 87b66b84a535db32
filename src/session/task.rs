//! The work that takes time, which a session hands to its owner.

use std::sync::{Arc, Mutex, PoisonError};

use super::query;
use crate::engine::{PvLine, Request, SearchResult, Searcher, StopToken};
use crate::eval::Networks;
#[cfg(js_worker)]
use crate::eval::{built_in::BuiltIn, header::Purpose};
use crate::protocol::command::Query;
use crate::rules::{Game, Move};
use crate::search::perft;

/// A search, a perft or a slow query. The session waits for it, so it must be [run](Task::run).
///
/// ```
/// use sower::session::{Action, Session};
///
/// let mut session = Session::new();
/// session.send("go infinite");
/// let Some(Action::Run(task)) = session.next_action() else { panic!() };
/// let (sender, events) = std::sync::mpsc::channel();
/// std::thread::spawn(move || task.run(|event| sender.send(event).unwrap()));
/// session.send("stop");
/// events.iter().for_each(|event| session.notify(event));
/// let actions: Vec<_> = std::iter::from_fn(|| session.next_action()).collect();
/// assert!(matches!(actions.last(), Some(Action::Write(line)) if line.starts_with("bestmove")));
/// ```
#[derive(Debug)]
#[must_use]
pub struct Task(pub(super) Box<Work>);

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a task boxes it")]
pub(super) enum Work {
    Search(Arc<Mutex<Searcher>>, Request),
    Perft(Game, u32, StopToken),
    Query(Query, Game, Networks),
}

/// Progress or a result from a [`Task`], for [`Session::notify`](super::Session::notify). See the task's example.
#[derive(Debug)]
pub struct Event(pub(super) EventKind);

#[derive(Debug)]
pub(super) enum EventKind {
    Line(PvLine),
    PerftMove(Move, u64),
    /// The last event of a search or a perft.
    Finished(Completion),
    /// The only event of a query.
    Response(Result<String, String>),
}

#[derive(Debug)]
pub(super) enum Completion {
    Search(Result<SearchResult, String>),
    Perft(Option<u64>),
}

impl Task {
    /// Does the work on this thread. Its events must reach the session in order: see [`Task`].
    pub fn run(self, mut notify: impl FnMut(Event)) {
        let mut emit = |event| notify(Event(event));
        let last = match *self.0 {
            Work::Search(searcher, request) => {
                let mut searcher = searcher.lock().unwrap_or_else(PoisonError::into_inner);
                let result = searcher
                    .search_with_progress(request, |line| emit(EventKind::Line(line.clone())));
                EventKind::Finished(Completion::Search(result.map_err(|error| error.to_string())))
            }
            Work::Perft(game, depth, stop) => {
                let mut report = |first, count| emit(EventKind::PerftMove(first, count));
                EventKind::Finished(Completion::Perft(perft(&game, depth, &stop, &mut report)))
            }
            Work::Query(asked, game, networks) => {
                EventKind::Response(query::answer(asked, &game, &networks))
            }
        };
        emit(last);
    }

    /// Whether it may run beside a search.
    pub(crate) fn is_query(&self) -> bool {
        matches!(*self.0, Work::Query(..))
    }
}

#[cfg(js_worker)]
fn uses_networks(request: &Request) -> bool {
    let rating = request.rating.filter(|_| !request.limits.solve);
    request.evaluation == crate::eval::Evaluation::Network
        && rating.is_none_or(crate::search::Rating::may_use_network)
}

#[cfg(js_worker)]
impl Task {
    /// A network that has to be fetched before it can run.
    pub(crate) fn missing_network(&self) -> Option<&'static str> {
        let position = match &*self.0 {
            Work::Search(_, request) if uses_networks(request) => request.position(),
            Work::Query(Query::Eval, game, _) => game.position(),
            Work::Query(Query::Start(crate::rules::StartKind::Fair, _), game, _) => {
                &crate::rules::Position::start(game.position().rules())
            }
            _ => return None,
        };
        BuiltIn::missing(position, Purpose::Play)
    }

    /// The book and the effort network that it would use, where they have yet to be fetched. It
    /// can run without them, and then takes longer over a proof.
    pub(crate) fn missing_optional(&self) -> [Option<&'static str>; 2] {
        let Work::Search(searcher, request) = &*self.0 else { return [None; 2] };
        let may_prove =
            uses_networks(request) && (request.rating.is_none() || request.limits.solve);
        [
            searcher.lock().unwrap_or_else(PoisonError::into_inner).missing_book(request),
            BuiltIn::missing(request.position(), Purpose::Effort).filter(|_| may_prove),
        ]
    }

    /// The event that ends it with an error, in place of running it.
    pub(crate) fn fail(self, cause: String) -> Event {
        Event(match *self.0 {
            Work::Search(..) => EventKind::Finished(Completion::Search(Err(cause))),
            Work::Perft(..) => EventKind::Finished(Completion::Perft(None)),
            Work::Query(..) => EventKind::Response(Err(cause)),
        })
    }
}
