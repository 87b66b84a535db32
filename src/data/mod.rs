//! Labelled positions for people who train agents, and openings that the engine finds balanced.
//!
//! The engine forgets all between one piece of work and the next, so no result depends on which
//! thread took which.

mod label;
mod openings;
mod row;
mod sample;
mod workers;

pub(crate) use label::LabelBudget;
pub(crate) use openings::balanced_openings;
pub(crate) use row::write_rows;
pub(crate) use sample::{GameSample, Sampler, SelfPlayGames, SourceGame};
pub(crate) use workers::Workers;
