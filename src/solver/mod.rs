//! The exact solver. Nothing that it calls proven rests on a guess or on a key that can collide.
//!
//! A solve goes down through these files:
//!
//! | file | does |
//! | --- | --- |
//! | `workspace` | keeps the tables between calls, and starts a call again if a table file changes |
//! | `solve` | the calls: solve a position, or decide one bound |
//! | `resume` | starts from the bounds that a journal has for the root's moves, and journals new ones |
//! | `schedule` | shares a solve's work between the next two, and guesses again in a long one |
//! | `mtdf` | finds margins and perfect lines by null-window searches |
//! | `bracket` | narrows the bounds step by step, for a solve that may be cut short |
//! | `oracle` | turns a margin into seeds in play, and handles the pie rule and the setup |
//! | `parallel` | runs one null-window search on all threads, and grows the endgame table |
//! | `proof_search`, `node`, `order` | that search on one thread |
//! | `row_bound` | settles nodes by what a player is sure of from their own row |
//! | `effort`, `forecast` | foresee the size of a proof, for `order` and `growth` |
//!
//! Play at full strength comes in through `in_play`. `reach` says whether a proof fits its time,
//! `proof_first` tries one, with what a book has `known`, and `pitfalls` breaks a tie.

// A bound that silently loses its high bits would be a false proof.
#![deny(clippy::cast_possible_truncation)]

mod batch;
mod bracket;
#[cfg(feature = "cli")]
pub(crate) mod certificate;
pub(crate) mod effort;
mod error;
pub(crate) mod forecast;
mod forecast_cache;
mod growth;
mod in_play;
mod job;
mod journal;
mod known;
mod many;
mod memory;
mod mtdf;
mod node;
pub(crate) mod null_window;
mod oracle;
mod order;
mod parallel;
mod pitfalls;
mod progress;
mod proof_first;
mod proof_search;
mod proof_store;
mod proof_table;
mod reach;
mod repetition;
mod resume;
pub(crate) mod row_bound;
mod schedule;
mod solve;
mod table_guard;
#[cfg(test)]
mod tests;
mod threads;
#[cfg(feature = "cli")]
pub(crate) mod units;
mod value;
mod workspace;

pub(crate) use batch::{BatchSolver, SharedTable};
pub use error::SearchError;
pub(crate) use growth::NODE_COST;
pub(crate) use known::{NoBook, OpeningBook};
pub use many::{Budget, MoveValues};
pub(crate) use memory::{MAX_MIB, default_hash_mib, default_solving_mib, default_table_mib};
pub(crate) use oracle::threshold_for;
pub(crate) use progress::{Activity, Progress};
pub(crate) use reach::expected_nodes;
pub(crate) use solve::SolveResult;
pub(crate) use value::{Goal, MoveBounds, Value};
pub(crate) use workspace::{Provision, Solver};
