//! `sower match`, `report`, `check` and `analyze`, and the library's client.

#[path = "../common/mod.rs"]
mod common;

mod analyze;
#[cfg(unix)]
mod check;
mod client;
mod data;
#[cfg(unix)]
mod faults;
mod matches;
#[cfg(unix)]
mod mock;
mod openings;
mod outputs;
mod ratings;
mod replies;
mod report;
mod resume;
mod scratch;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod tournament;
#[cfg(unix)]
mod wrap;
