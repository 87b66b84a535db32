//! Playing a match: who meets whom, the games, and the threads that run them side by side.

mod admission;
mod config;
mod entrant;
mod game;
mod log;
mod naming;
mod runner;
mod schedule;
mod slot;

pub(crate) use admission::admit;
pub(crate) use config::{MatchConfig, setup_checksum};
pub(crate) use entrant::{Entrant, obeys_limit, start_engine, takes_openings};
pub(crate) use log::EngineLog;
pub(crate) use naming::keep_recorded_names;
pub(crate) use runner::{Match, MatchEvent};
pub(crate) use schedule::{PlayedGames, Schedule};
pub(crate) use slot::Slot;
