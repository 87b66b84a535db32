//! What a position is worth.

mod cpu;

use std::path::Path;

pub(crate) use cpu::{Cpu, Instructions, prefetch};

use crate::rules::Position;

/// The networks that a search may use: the embedded ones, and a user's own. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Networks {}

/// Why a network file was refused.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct NetworkFileError(String);

impl Networks {
    /// The embedded networks, with the one in this file taking over for its game.
    pub(crate) fn with_file(_path: &Path) -> Result<Networks, NetworkFileError> {
        Ok(Networks {})
    }

    /// The final store difference that the mover can expect, without a search, at 100 a seed.
    pub(crate) fn estimate(&self, position: &Position) -> i32 {
        100 * position.margin(position.mover())
    }
}
