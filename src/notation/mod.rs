//! Positions and games as people and other programs write them. `docs/rules.md` lists the forms.
//!
//! Each notation has a file with a `read` function, which says `None` of text that is not in its
//! form. To add one, write that file and list it in `read.rs`.

pub(crate) mod auale;
mod board;
mod command;
mod context;
mod drawing;
mod error;
mod json;
mod kgp;
mod list;
mod moves;
mod numbers;
mod read;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use context::Context;
pub(crate) use error::PositionError;
pub(crate) use json::tidied;
pub(crate) use list::{ListReader, without_comment};
pub(crate) use read::{parse, read};
