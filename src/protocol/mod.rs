//! The engine protocol: typed replies with their parser, and a client that drives an [`Engine`].

mod client;
pub(crate) mod command;
mod reply;
mod words;

pub use client::{ClientError, Engine, Launch, Received, Sender};
pub(crate) use client::{Stream, is_rule_option, split_command};
pub use reply::{Dialect, Info, OptionKind, OptionSpec, ParseReplyError, Reply, Score};

pub(crate) use crate::search::ELO;
pub use crate::search::{Bound, Level, ParseLevelError};

/// What the level `perfect` says of a move that is not proven.
pub(crate) const NO_PROOF: &str = "no proof: playing as wise";

/// The command that tells an engine of a game.
pub(crate) fn position_command(game: &crate::rules::Game) -> String {
    format!("position {game}")
}
