//! Games between engines: clocks, openings, records and statistics.

pub(crate) mod analysis;
pub(crate) mod check;
pub(crate) mod columns;
pub(crate) mod forfeit;
pub(crate) mod limits;
pub(crate) mod names;
pub(crate) mod openings;
pub(crate) mod play;
pub(crate) mod report;
pub(crate) mod roster;
pub mod scale;
pub(crate) mod stats;
mod thinking;
pub(crate) mod time_control;
