//! What a front end says to an engine.
//!
//! A parsed command is only well-formed: the engine decides whether its position, moves, option
//! and level exist.

mod move_list;
mod parse;
mod types;
mod unknown_words;

pub(crate) use move_list::MoveList;
pub(crate) use types::{Command, Go, Intent, MAX_COMMAND_BYTES, Query, Refusal};
pub(crate) use unknown_words::FilteredLine;
