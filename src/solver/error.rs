//! Why a solve cannot go on.

use super::journal::JournalError;

#[derive(Debug)]
pub(crate) enum SolverError {
    Journal(JournalError),
    TooDeep,
    NoThread,
    /// Two things that were taken as proven cannot both be true.
    Contradiction,
}
