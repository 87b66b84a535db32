//! Why a connection ends.

use std::io;
use std::time::Duration;

/// The longest wait to connect, to be greeted, or to write.
pub(super) const NETWORK_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Debug, thiserror::Error)]
pub(crate) enum KgpError {
    /// Trouble that connecting again may cure.
    #[error("{0}")]
    Transient(String),
    /// The server is not one that this client can talk to.
    #[error("{0}")]
    Fatal(String),
    #[error("the server said goodbye")]
    Goodbye,
    #[error(transparent)]
    Engine(#[from] anyhow::Error),
}

impl From<io::Error> for KgpError {
    fn from(cause: io::Error) -> KgpError {
        KgpError::Transient(cause.to_string())
    }
}

impl KgpError {
    pub(super) fn closed() -> KgpError {
        KgpError::Transient("the server closed the connection".into())
    }

    pub(super) fn dismissed(cause: String) -> KgpError {
        KgpError::Transient(format!("the server gave up after reporting: {cause}"))
    }
}
