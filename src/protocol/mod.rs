//! The engine protocol: typed replies with their parser, and a client that drives an [`Engine`].

mod client;
pub(crate) mod command;
mod level;
mod reply;
mod start_kind;
mod words;

pub use client::{ClientError, Engine, Launch, Received, Sender};
pub(crate) use client::{Stream, is_rule_option};
pub(crate) use level::ELO;
pub use level::{Level, ParseLevelError};
pub use reply::{Bound, Dialect, Info, OptionKind, OptionSpec, ParseReplyError, Reply, Score};
pub(crate) use start_kind::StartKind;

/// The command that tells an engine of a game.
pub(crate) fn position_command(game: &crate::rules::Game) -> String {
    format!("position {game}")
}
