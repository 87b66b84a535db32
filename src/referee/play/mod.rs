//! Playing a match: who meets whom, the games, and the threads that run them side by side.

mod admission;
mod config;
mod entrant;
mod game;
mod log;
mod schedule;
mod slot;

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded, select_biased, unbounded};

pub(crate) use admission::{Admission, admit};
pub(crate) use config::{MatchConfig, setup_checksum};
pub(crate) use entrant::{Entrant, EntrantError, start_engine, takes_openings};
pub(crate) use log::EngineLog;
pub(crate) use schedule::{PlayedGames, Schedule};
pub(crate) use slot::Slot;

use super::openings::Openings;
use super::report::Standings;
use crate::records::{Record, Store, Tournament};
use crate::rules::Game;

use schedule::Fixture;

/// Why a match could not go on. The games so far are in its file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MatchError {
    #[error(transparent)]
    Entrant(#[from] EntrantError),
    #[error("cannot write a game's record: {0}")]
    Record(io::Error),
    #[error("cannot start a thread for a game: {0}")]
    Thread(io::Error),
}

/// What a match tells its user.
pub(crate) enum MatchEvent<'a> {
    Finished(&'a Record, &'a Standings),
    /// There are only this many openings, so they are being used again.
    OpeningsRepeat(u32),
    /// The running games will be the last.
    Interrupted,
}

/// A match with what it has played so far.
pub(crate) struct Match {
    pub config: Arc<MatchConfig>,
    pub openings: Openings,
    pub standings: Standings,
    pub store: Option<Store>,
    /// Goes into the next record.
    pub tournament: Option<Tournament>,
}

type Assignment = (Fixture, Game);
type GameResult = Result<Record, EntrantError>;

impl Match {
    /// Plays the fixtures, one at a time in each slot.
    ///
    /// One interrupt lets the running games finish and a second abandons them. Returns whether
    /// the match ran to its end.
    pub(crate) fn run(
        &mut self,
        mut fixtures: impl Iterator<Item = Fixture>,
        slots: Vec<Slot>,
        interrupts: &Receiver<()>,
        mut tell: impl FnMut(MatchEvent),
    ) -> Result<bool, MatchError> {
        let (offer, assignments) = bounded::<Assignment>(0);
        let (report, results) = unbounded();
        let threads = slots.into_iter().map(|slot| self.seat(slot, &assignments, &report));
        let threads = threads.collect::<Result<Vec<_>, _>>().map_err(MatchError::Thread)?;

        let (mut running, mut interrupted, mut failure) = (0, false, None);
        // The next opening is found while the engines think.
        let mut next = self.next_assignment(&mut fixtures, interrupts, &mut tell);
        loop {
            // A decided test still completes the pair that it has begun.
            let decided = self.standings.sprt_verdict().is_some();
            next.take_if(|(fixture, _)| decided && fixture.begins_pair());
            if running < threads.len()
                && interrupts.is_empty()
                && let Some(assignment) = next.take()
            {
                running += usize::from(offer.send(assignment).is_ok());
                next = self.next_assignment(&mut fixtures, interrupts, &mut tell);
                continue;
            }
            if running == 0 && next.is_none() && interrupts.is_empty() {
                break;
            }
            select_biased! {
                recv(interrupts) -> _ => {
                    if std::mem::replace(&mut interrupted, true) {
                        return self.sync().map(|()| false);
                    }
                    next = None;
                    tell(MatchEvent::Interrupted);
                }
                recv(results) -> played => {
                    running -= 1;
                    match played.expect("this thread holds a sender") {
                        Ok(record) => self.keep(record, &mut tell)?,
                        Err(error) => (next, failure) = (None, Some(error)),
                    }
                }
            }
        }
        drop(offer);
        threads.into_iter().for_each(|thread| drop(thread.join()));
        self.sync()?;
        failure.map_or(Ok(!interrupted), |error| Err(error.into()))
    }

    fn seat(
        &self,
        mut slot: Slot,
        assignments: &Receiver<Assignment>,
        report: &Sender<GameResult>,
    ) -> io::Result<JoinHandle<()>> {
        let (config, assignments, report) =
            (Arc::clone(&self.config), assignments.clone(), report.clone());
        thread::Builder::new().name("game".into()).spawn(move || {
            for (fixture, opening) in assignments {
                let _ = report.send(slot.play(&config, fixture, opening));
            }
        })
    }

    fn next_assignment(
        &mut self,
        fixtures: &mut impl Iterator<Item = Fixture>,
        interrupts: &Receiver<()>,
        tell: &mut impl FnMut(MatchEvent),
    ) -> Option<Assignment> {
        let fixture = fixtures.next()?;
        if fixture.seats.iter().any(|&seat| !self.config.entrants[seat].takes_openings) {
            return Some((fixture, Game::start(self.config.rules)));
        }
        let known = self.openings.repeating_after();
        let opening = self.openings.get(fixture.opening, || !interrupts.is_empty())?;
        if let (None, Some(count)) = (known, self.openings.repeating_after()) {
            tell(MatchEvent::OpeningsRepeat(count));
        }
        Some((fixture, opening))
    }

    fn keep(
        &mut self,
        mut record: Record,
        tell: &mut impl FnMut(MatchEvent),
    ) -> Result<(), MatchError> {
        if let Some(settings) = &mut record.settings {
            settings.tournament = self.tournament.take();
        }
        if let Some(store) = &mut self.store {
            store.append(&record).map_err(MatchError::Record)?;
        }
        self.standings.add(&record);
        tell(MatchEvent::Finished(&record, &self.standings));
        Ok(())
    }

    fn sync(&mut self) -> Result<(), MatchError> {
        self.store.as_mut().map_or(Ok(()), Store::sync).map_err(MatchError::Record)
    }
}
