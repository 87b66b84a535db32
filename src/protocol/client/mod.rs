//! A client that drives an engine process.

mod engine;
mod error;
mod handshake;
mod launch;
mod options;
mod pipes;
mod process;
mod split;

pub use engine::Engine;
pub use error::ClientError;
pub use launch::Launch;
pub(crate) use launch::Stream;
pub(crate) use options::is_rule_option;
pub use pipes::{Received, Sender};
pub(crate) use split::split as split_command;
