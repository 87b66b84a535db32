//! Why a connection ends.

use std::io;
use std::time::Duration;

use crate::adapters::bridge::NoMoveError;
use crate::protocol::ClientError;
use crate::rules::IllegalMove;

/// The longest wait to connect, to be greeted, or to write.
pub(super) const NETWORK_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Debug, thiserror::Error)]
pub(crate) enum KgpError {
    #[error("{0}")]
    Network(io::Error),
    #[error("the server closed the connection")]
    Closed,
    #[error("the server has said nothing for {} s", NETWORK_TIMEOUT.as_secs())]
    Silent,
    #[error("the server has said nothing for {} s, and may have dropped this agent", .0.as_secs())]
    Idle(Duration),
    #[error("the server gave up after reporting: {0}")]
    Dismissed(String),
    #[error("the server said goodbye")]
    Goodbye,
    #[error("the WebSocket handshake failed: {0}")]
    Handshake(String),
    #[error("the server's first line is '{0}', expected the greeting of KGP version 1")]
    NotGreeted(String),
    #[error("the server's problem has an illegal move: {0}")]
    BadProblem(IllegalMove),
    #[error("the engine answers 'query fen' with '{0}', expected a FEN")]
    NoFen(String),
    #[error(transparent)]
    Engine(#[from] ClientError),
    #[error(transparent)]
    Search(#[from] NoMoveError),
}

impl From<io::Error> for KgpError {
    fn from(cause: io::Error) -> KgpError {
        KgpError::Network(cause)
    }
}

impl KgpError {
    pub(super) fn is_transient(&self) -> bool {
        matches!(
            self,
            KgpError::Network(_)
                | KgpError::Closed
                | KgpError::Silent
                | KgpError::Idle(_)
                | KgpError::Dismissed(_)
        )
    }
}
