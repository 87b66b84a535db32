//! The explorer: each whole turn of a position, with its value, its line, the outcomes of the replies,
//! and whether it is a trap. `sower explore` and the board show the same, each from an engine of its own.

mod analyst;
mod line;
mod list;
mod replies;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod traps;

pub(crate) use analyst::{Analyst, ESTIMATE_NODES, ScoredLine, Search};
pub(crate) use line::{by_turns, perfect_line};
pub(crate) use list::{ListedTurn, USUAL_TURNS, check_explorable, list_turns};
pub(crate) use replies::{Replies, count_replies};
