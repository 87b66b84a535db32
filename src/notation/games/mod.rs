//! Whole games as people and other programs write them. `docs/review.md` lists the forms.
//!
//! `list.rs` splits a file into games, `main_line.rs` drops their comments and variations,
//! `movetext.rs` splits what is left into words, and `replay.rs` plays those.
//!
//! To add a program's way to write moves, give it a file with a `Dialect`, as `playstrategy.rs` has,
//! and list that in `transcript.rs`.

mod bare_lines;
mod list;
mod main_line;
mod movetext;
mod numbering;
mod replay;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use list::{GameError, GameList};
pub(crate) use transcript::Transcript;
