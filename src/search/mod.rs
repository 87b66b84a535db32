//! Choosing and proving moves. The search reports events and never prints.

mod alpha_beta;
mod control;
mod crowd;
mod deepening;
mod hash;
mod helpers;
mod levels;
mod outlook;
mod parameters;
mod prover;
mod report;
mod request;
mod root;
mod searcher;
mod setup;
mod slots;
mod solver;
mod stock;
mod stride;
#[cfg(test)]
mod tests;
mod time;
mod watch;

pub(crate) use control::Control;
pub(crate) use request::{Bound, Clock, Evaluation, Level, Limits, Line, Request, Verdict};
pub(crate) use searcher::Searcher;

use crate::rules::{Move, Position, fast};
use crate::tables::OutOfMemory;
use crate::tables::file::TableFileError;

/// The size of the hash table in MiB, by default and at most.
pub(crate) const DEFAULT_HASH_MIB: usize = 64;
pub(crate) const MAX_HASH_MIB: usize = 1 << 20;
/// The memory in MiB that `go solve` may spend on endgame tables, by default.
pub(crate) const DEFAULT_TABLE_MIB: usize = 2048;
pub(crate) const MAX_THREADS: usize = 256;
/// The deepest iteration of a search.
pub(crate) const MAX_DEPTH: u32 = 200;

/// Why a setting or a search was refused. After a refused setting the old one stays.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SettingError {
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error(transparent)]
    Table(#[from] TableFileError),
    #[error(transparent)]
    Journal(#[from] solver::JournalError),
    #[error("the proof has lines too long to follow")]
    TooDeep,
    #[error("cannot start a thread for the solver")]
    NoThread,
}

/// Counts the sequences of exactly `depth` moves, reporting each first move's share.
/// `None` if it was stopped. Not for Kiothi's setup.
pub(crate) fn perft(
    position: &Position,
    depth: u32,
    control: &Control,
    report: &mut dyn FnMut(Move, u64),
) -> Option<u64> {
    let Some(rest) = depth.checked_sub(1) else {
        return Some(1);
    };
    let share = |choice| {
        let count = fast::perft(&position.after(choice), rest, &|| control.is_stopped())?;
        report(choice, count);
        Some(count)
    };
    position.choices().map(share).sum()
}
