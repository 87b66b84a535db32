//! Opening books: proofs that take too long to find during play.
//!
//! A book gives every move's exact value in some positions, and in others one move of a strategy.

#[cfg(feature = "cli")]
mod build;
mod built_in;
#[cfg(feature = "cli")]
mod contents;
mod format;
mod key;
mod library;
#[cfg(feature = "cli")]
mod strategy;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
mod verify;
#[cfg(feature = "cli")]
mod workshop;

#[cfg(feature = "cli")]
pub(crate) use build::{BookBuilder, BuildSettings, Stage};
#[cfg(js_worker)]
pub(crate) use built_in::provide;
#[cfg(feature = "cli")]
pub(crate) use contents::Contents;
pub(crate) use format::{Book, BookError};
pub(crate) use library::Books;
#[cfg(feature = "cli")]
pub(crate) use verify::{check_consistency, solve_sample};
