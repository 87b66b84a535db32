//! The replies, and how they are written.

use std::fmt;

use super::info::Info;
use super::option::OptionSpec;
use crate::rules::Move;

/// The two spellings of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `ugi`, `uginewgame`, `p1time`.
    Ugi,
    /// `uci`, `ucinewgame`, `wtime`.
    Uci,
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Dialect::Ugi => "ugi",
            Dialect::Uci => "uci",
        })
    }
}

/// One line from an engine.
///
/// ```
/// use sower::protocol::Reply;
///
/// let reply: Reply = "BestMove  3".parse()?;
/// assert_eq!(reply.to_string(), "bestmove 3");
/// # Ok::<(), sower::protocol::ParseReplyError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// `id name NAME`
    IdName(String),
    /// `id author NAME`
    IdAuthor(String),
    /// `option name N type T …`
    Option(OptionSpec),
    /// `ugiok` or `uciok`
    HandshakeOk(Dialect),
    /// `readyok`
    ReadyOk,
    /// `info depth D …`
    Info(Info),
    /// `info string TEXT`, other than an error.
    InfoString(String),
    /// `info string error: TEXT`
    Error(String),
    /// `bestmove M [ponder P]`
    BestMove {
        /// `None` is written `none`.
        best: Option<Move>,
        /// The move expected next.
        ponder: Option<Move>,
    },
    /// `advice M` or `advice none`
    Advice(Option<Move>),
    /// `response TEXT`
    Response(String),
    /// `M: count`, one move's share of a perft.
    PerftMove(Move, u64),
    /// `nodes N` or `nodes none`, the end of a perft.
    PerftNodes(Option<u64>),
}

fn or_none(value: &Option<impl ToString>) -> String {
    value.as_ref().map_or("none".into(), ToString::to_string)
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::IdName(name) => write!(f, "id name {name}"),
            Reply::IdAuthor(author) => write!(f, "id author {author}"),
            Reply::Option(option) => option.fmt(f),
            Reply::HandshakeOk(dialect) => write!(f, "{dialect}ok"),
            Reply::ReadyOk => f.write_str("readyok"),
            Reply::Info(info) => info.fmt(f),
            Reply::InfoString(text) => write!(f, "info string {text}"),
            Reply::Error(text) => write!(f, "info string error: {text}"),
            Reply::BestMove { best, ponder: None } => write!(f, "bestmove {}", or_none(best)),
            Reply::BestMove { best, ponder: Some(ponder) } => {
                write!(f, "bestmove {} ponder {ponder}", or_none(best))
            }
            Reply::Advice(advised) => write!(f, "advice {}", or_none(advised)),
            Reply::Response(text) => write!(f, "response {text}"),
            Reply::PerftMove(first, count) => write!(f, "{first}: {count}"),
            Reply::PerftNodes(nodes) => write!(f, "nodes {}", or_none(nodes)),
        }
    }
}
