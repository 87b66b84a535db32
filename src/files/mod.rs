//! Text as people save it, and files that are replaced whole or not at all.

#[cfg(feature = "cli")]
mod atomic;
mod decoded;
mod lines;
mod regular;

#[cfg(feature = "cli")]
pub(crate) use atomic::write_atomically;
pub(crate) use lines::{Line, LineError, Lines};
pub(crate) use regular::open_regular;
