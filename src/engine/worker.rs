//! The thread that searches.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use crossbeam_channel::{Receiver, Sender};

use super::Failure;
use crate::rules::{Move, Position};
use crate::search::{self, Control, Line, Request, Searcher, Verdict};

/// The searches recurse once a move. Only the pages that they touch take memory.
const STACK_BYTES: usize = 32 << 20;
/// A search waits when this many of its events are unwritten, as when nobody reads stdout.
const UNWRITTEN_EVENTS: usize = 1024;

pub(super) enum Job {
    Search(Box<Request>),
    Perft(Position, u32),
}

pub(super) enum Event {
    Line(Line),
    PerftMove(Move, u64),
    /// The last event of every job.
    Finished(Ending),
}

pub(super) enum Ending {
    Search(Result<Verdict, String>),
    Perft(Option<u64>),
}

pub(super) struct Worker {
    jobs: Sender<(Job, Arc<Control>)>,
    pub events: Receiver<Event>,
}

impl Worker {
    pub(super) fn spawn(searcher: &'static Mutex<Searcher>) -> io::Result<Worker> {
        let (jobs, waiting) = crossbeam_channel::bounded::<(Job, Arc<Control>)>(1);
        let (session, events) = crossbeam_channel::bounded(UNWRITTEN_EVENTS);
        thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn(move || {
            // The session has gone only if the process is ending.
            let tell = |event| drop(session.send(event));
            for (job, control) in waiting {
                tell(Event::Finished(run(job, &control, searcher, tell)));
            }
        })?;
        Ok(Worker { jobs, events })
    }

    pub(super) fn start(&self, job: Job, control: &Arc<Control>) -> Result<(), Failure> {
        self.jobs.send((job, Arc::clone(control))).map_err(|_| Failure::WorkerLost)
    }
}

fn run(job: Job, control: &Control, searcher: &Mutex<Searcher>, tell: impl Fn(Event)) -> Ending {
    match job {
        Job::Search(request) => {
            let mut searcher = searcher.lock().unwrap_or_else(PoisonError::into_inner);
            let verdict = searcher.search(&request, control, &mut |line| tell(Event::Line(line)));
            Ending::Search(verdict.map_err(|error| error.to_string()))
        }
        Job::Perft(position, depth) => {
            let mut report = |first, count| tell(Event::PerftMove(first, count));
            Ending::Perft(search::perft(&position, depth, control, &mut report))
        }
    }
}
