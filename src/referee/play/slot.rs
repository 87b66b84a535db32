//! A worker that plays one game at a time, and keeps its engine processes between games.

use std::collections::VecDeque;
use std::sync::Arc;

use super::config::MatchConfig;
use super::entrant::{Entrant, start_engine, takes_openings};
use super::game::{Forfeit, RefereedGame};
use super::log::EngineLog;
use super::schedule::Fixture;
use crate::protocol::{ClientError, Engine};
use crate::records::Record;
use crate::rules::{Game, Rules, Side};

/// Processes that a slot keeps between games. In a larger field some are started again.
const IDLE_ENGINES: usize = 8;
/// An engine's three pipes, and its watchdog's.
const FILES_AN_ENGINE: u64 = 4;
/// The pipes' other ends while an engine starts, and those of one that has just been ended.
const FILES_IN_PASSING: u64 = 8;

pub(crate) struct Slot {
    /// From 1.
    number: usize,
    pub log: Option<Arc<EngineLog>>,
    /// With their entrants' numbers, the longest idle first.
    idle: VecDeque<(usize, Engine)>,
}

impl Slot {
    pub(crate) fn new(number: usize, log: Option<Arc<EngineLog>>) -> Slot {
        Slot { number, log, idle: VecDeque::new() }
    }

    /// The most files that a slot has open at once, in a field of this size.
    pub(crate) fn open_files(entrants: usize) -> u64 {
        entrants.min(IDLE_ENGINES + 2) as u64 * FILES_AN_ENGINE + FILES_IN_PASSING
    }

    pub(super) fn play(
        &mut self,
        config: &MatchConfig,
        fixture: Fixture,
        opening: Game,
    ) -> anyhow::Result<Record> {
        let entrants = fixture.seats.map(|index| &config.entrants[index]);
        let [south, north] = entrants.map(|entrant| &entrant.name);
        self.note(&format!("game {}: {south} against {north}", fixture.game));
        let mut game = RefereedGame::new(config, entrants, opening);
        let mut engines = Vec::new();
        let mut forfeit = None;
        for (side, index) in Side::BOTH.into_iter().zip(fixture.seats) {
            match self.ready(index, config) {
                Ok(engine) => engines.push(engine),
                // The machine's failure or the user's, so no engine should lose by it.
                Err(cause @ ClientError::Spawn { .. }) => {
                    return Err(config.entrants[index].failed(cause));
                }
                Err(cause) => {
                    forfeit = Some(Forfeit::of_error(side, &cause));
                    break;
                }
            }
        }
        let forfeit = forfeit.or_else(|| game.play(&mut engines).err());
        for ((side, index), engine) in Side::BOTH.into_iter().zip(fixture.seats).zip(engines) {
            if forfeit.as_ref().is_none_or(|forfeit| forfeit.loser != side) {
                self.keep_idle(index, engine);
            }
        }
        forfeit.iter().for_each(|forfeit| std::thread::sleep(forfeit.signal_delay));
        let record = game.into_record(fixture, forfeit);
        self.note(&record.headline());
        Ok(record)
    }

    /// An engine at the start of a new game. One that failed between games gets a fresh process.
    fn ready(&mut self, index: usize, config: &MatchConfig) -> Result<Engine, ClientError> {
        let place = self.idle.iter().position(|(entrant, _)| *entrant == index);
        if let Some((_, mut engine)) = place.and_then(|place| self.idle.remove(place))
            && engine.new_game().is_ok()
        {
            return Ok(engine);
        }
        self.start(index, &config.entrants[index], config.rules)
    }

    pub(super) fn start(
        &self,
        index: usize,
        entrant: &Entrant,
        rules: Rules,
    ) -> Result<Engine, ClientError> {
        let mut launch = entrant.launch.clone();
        if let Some(log) = self.log.clone() {
            let speaker = format!("{}.{}", self.number, index + 1);
            launch = launch.with_tap(move |stream, line| log.note(&speaker, stream.mark(), line));
        }
        start_engine(&launch, &entrant.options, rules)
    }

    pub(super) fn keep_idle(&mut self, index: usize, engine: Engine) {
        // It is never told that its game is over, and could think on at the others' cost.
        if !takes_openings(&engine) {
            return;
        }
        self.idle.push_back((index, engine));
        if self.idle.len() > IDLE_ENGINES {
            self.idle.pop_front();
        }
    }

    /// Follows the entrants to their new places in the field.
    pub(super) fn renumber(&mut self, place: impl Fn(usize) -> usize) {
        self.idle.iter_mut().for_each(|(index, _)| *index = place(*index));
    }

    fn note(&self, text: &str) {
        if let Some(log) = &self.log {
            log.note(&self.number.to_string(), "#", text);
        }
    }
}
