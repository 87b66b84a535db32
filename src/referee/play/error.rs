//! Why a match stops early.

use std::io;

/// Why a match could not go on. The games so far are in its file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MatchError {
    #[error("engine '{command}': {cause}")]
    Engine { command: String, cause: String },
    #[error("cannot write a game's record: {0}")]
    Record(io::Error),
    #[error("cannot start a thread for a game: {0}")]
    Thread(io::Error),
}
