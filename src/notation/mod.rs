//! Positions and games as people and other programs write them. `docs/rules.md` lists the forms.
//!
//! Each notation has a file with a `read` function, which says `None` of text that is not in its
//! form. To add one, write that file and list it in `read.rs`. Files of whole games are read in `games/`.

pub(crate) mod auale;
mod board;
mod command;
mod context;
mod dialect;
mod drawing;
mod error;
mod games;
mod heading;
mod json;
mod kgp;
mod list;
mod moves;
mod numbers;
mod playok;
mod playstrategy;
mod position;
mod public;
mod read;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use context::Context;
pub(crate) use error::PositionError;
pub(crate) use games::{GameError, GameList, Transcript};
pub(crate) use json::tidied;
pub(crate) use list::{ListReader, without_comment};
pub(crate) use playok::{PlayOkMove, players_notation};
pub(crate) use position::{read, read_pasted};
pub(crate) use read::parse;
pub(crate) use tags::begins_with_tag;
