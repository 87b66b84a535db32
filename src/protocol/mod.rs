//! The engine protocol: typed commands and replies, their parsers, and a client.

pub(crate) mod command;
mod reply;

pub use reply::{Bound, Dialect, Info, OptionKind, OptionSpec, ParseReplyError, Reply, Score};
