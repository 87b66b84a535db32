//! Sower plays and solves the mancala games Kalah, Avalanche, Kiothi, Oware, Togyzkumalak and Mangala.
//!
//! | module | to |
//! | --- | --- |
//! | [`rules`] | make positions and play moves |
//! | [`engine`] | search and solve in this process |
//! | [`session`] | speak the engine protocol in this process, a line at a time |
//! | [`protocol`] | read its replies, and drive any engine as a child process |
//!
//! All four work with `default-features = false`, which leaves out the `sower` binary and its crates.

// Parts of the core serve only the binary. The default build still finds what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod engine;
pub mod protocol;
pub mod rules;
pub mod session;

mod book;
mod coach;
mod eval;
mod files;
mod notation;
mod platform;
mod search;
mod solver;
mod tables;

#[cfg(any(feature = "cli", js_worker))]
mod page_backend;
#[cfg(any(feature = "cli", js_worker))]
mod records;

#[cfg(feature = "cli")]
mod adapters;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod data;
#[cfg(feature = "cli")]
mod referee;
#[cfg(feature = "cli")]
mod train;

#[cfg(js_worker)]
mod wasm;

#[cfg(any(all(test, feature = "cli"), feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzz;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
mod manual {}

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
#[cfg(feature = "cli")]
pub use referee::scale;
