//! Hands the games to the slots' threads, and stores their results.

use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use crossbeam_channel::{Receiver, bounded, select_biased, unbounded};

use super::config::MatchConfig;
use super::schedule::Fixture;
use super::slot::Slot;
use crate::records::{Record, Store, Tournament};
use crate::referee::openings::Openings;
use crate::referee::report::Standings;
use crate::rules::Game;

const CANNOT_WRITE: &str = "cannot write a game's record";

/// What a match tells its user.
pub(crate) enum MatchEvent<'a> {
    Finished(&'a Record, &'a Standings),
    /// There are only this many openings, so they are being used again.
    OpeningsRepeat(u32),
    /// The running games will be the last.
    Interrupted,
    /// A game was forfeited after the interrupt, and is not recorded.
    Abandoned(&'a Record),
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
        mut on_event: impl FnMut(MatchEvent),
    ) -> Result<bool> {
        let (offer, assignments) = bounded::<Assignment>(0);
        let (report, results) = unbounded();
        let mut threads = Vec::new();
        for mut slot in slots {
            let (config, assignments, report) =
                (Arc::clone(&self.config), assignments.clone(), report.clone());
            let play = move || {
                for (fixture, opening) in assignments {
                    let _ = report.send(slot.play(&config, fixture, opening));
                }
            };
            let thread = thread::Builder::new().name("game".into()).spawn(play);
            threads.push(thread.context("cannot start a thread for a game")?);
        }

        let (mut running, mut interrupted, mut failure) = (0, false, None);
        // The next opening is found while the engines think.
        let mut next = self.next_assignment(&mut fixtures, interrupts, &mut on_event);
        loop {
            // A decided test still completes the pair that it has begun.
            let decided = self.standings.sprt_verdict().is_some();
            next.take_if(|(fixture, _)| decided && fixture.game % 2 == 1);
            if running < threads.len()
                && interrupts.is_empty()
                && let Some(assignment) = next.take()
            {
                running += usize::from(offer.send(assignment).is_ok());
                next = self.next_assignment(&mut fixtures, interrupts, &mut on_event);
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
                    on_event(MatchEvent::Interrupted);
                }
                recv(results) -> played => {
                    running -= 1;
                    match played.expect("this thread holds a sender") {
                        // A batch system signals the engines too, so this may be no fault of theirs.
                        Ok(record) if interrupted && record.fault.is_some() => {
                            on_event(MatchEvent::Abandoned(&record));
                        }
                        Ok(record) => self.keep(record, &mut on_event)?,
                        Err(error) => (next, failure) = (None, Some(error)),
                    }
                }
            }
        }
        drop(offer);
        threads.into_iter().for_each(|thread| drop(thread.join()));
        self.sync()?;
        failure.map_or(Ok(!interrupted), Err)
    }

    fn next_assignment(
        &mut self,
        fixtures: &mut impl Iterator<Item = Fixture>,
        interrupts: &Receiver<()>,
        on_event: &mut impl FnMut(MatchEvent),
    ) -> Option<Assignment> {
        let fixture = fixtures.next()?;
        if fixture.seats.iter().any(|&seat| !self.config.entrants[seat].takes_openings) {
            return Some((fixture, Game::start(self.config.rules)));
        }
        let known = self.openings.repeating_after();
        let opening = self.openings.get(fixture.opening, || !interrupts.is_empty())?;
        if let (None, Some(count)) = (known, self.openings.repeating_after()) {
            on_event(MatchEvent::OpeningsRepeat(count));
        }
        Some((fixture, opening))
    }

    fn keep(&mut self, mut record: Record, on_event: &mut impl FnMut(MatchEvent)) -> Result<()> {
        if let Some(settings) = &mut record.settings {
            settings.tournament = self.tournament.take();
        }
        if let Some(store) = &mut self.store {
            store.append(&record).context(CANNOT_WRITE)?;
        }
        self.standings.add(&mut record);
        on_event(MatchEvent::Finished(&record, &self.standings));
        Ok(())
    }

    fn sync(&mut self) -> Result<()> {
        self.store.as_mut().map_or(Ok(()), Store::sync).context(CANNOT_WRITE)
    }
}
