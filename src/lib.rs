//! Sower plays and solves the mancala games Kalah, Avalanche and Kiothi.
//!
//! The library offers the [`rules`]. The engine itself is reached through its text protocol.

pub mod rules;

mod cli;
mod search;

#[doc(hidden)]
pub use cli::main;
