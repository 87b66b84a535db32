//! Sower plays and solves the mancala games Kalah, Avalanche and Kiothi.
//!
//! The library offers the [`rules`], and a client for the [`protocol`] that drives the `sower`
//! binary or any other engine.

pub mod protocol;
pub mod rules;

mod adapters;
mod cli;
mod engine;
mod eval;
mod files;
mod platform;
mod referee;
mod search;
mod tables;
mod train;

#[cfg(any(test, feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzz;

#[doc(hidden)]
pub use cli::main;
