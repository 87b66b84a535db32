//! Choosing and proving moves. The search reports events and never prints.

mod control;
mod request;

use std::path::Path;

pub(crate) use control::Control;
pub(crate) use request::{Bound, Clock, Evaluation, Level, Limits, Line, Request, Verdict};

use crate::rules::{Move, Phase, Position, Setup};

/// The size of the hash table in MiB, by default and at most.
pub(crate) const DEFAULT_HASH_MIB: usize = 64;
pub(crate) const MAX_HASH_MIB: usize = 1 << 20;
/// The memory in MiB that `go solve` may spend on endgame tables, by default.
pub(crate) const DEFAULT_TABLE_MIB: usize = 2048;
pub(crate) const MAX_THREADS: usize = 256;
/// The deepest iteration of a search.
pub(crate) const MAX_DEPTH: u32 = 200;

/// Why a setting of the searcher was refused. The old one stays.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct SettingError(String);

/// Everything that outlives one search: the hash table and the endgame tables.
#[derive(Default)]
pub(crate) struct Searcher {}

impl Searcher {
    pub(crate) fn set_hash(&mut self, _mib: usize) -> Result<(), SettingError> {
        Ok(())
    }

    pub(crate) fn set_table_memory(&mut self, _mib: usize) {}

    pub(crate) fn set_table_path(&mut self, _path: Option<&Path>) -> Result<(), SettingError> {
        Ok(())
    }

    /// Forgets all earlier searches.
    pub(crate) fn clear(&mut self) {}

    /// Searches until a limit is reached, `control` is stopped or nothing is left to learn.
    pub(crate) fn search(
        &mut self,
        request: &Request,
        _control: &Control,
        report: &mut dyn FnMut(Line),
    ) -> Result<Verdict, SettingError> {
        let position = request.position;
        let first = request.only.first().copied().or(position.choices().next());
        let best = match first {
            Some(Move::Sow(pit)) if position.phase() == Phase::Setup => {
                let seeds = position.row(position.mover())[pit.index()];
                Setup::new(pit, (0..seeds).map(|_| pit.number())).map(Move::Setup)
            }
            other => other,
        };
        if let Some(best) = best {
            report(Line {
                depth: 1,
                seldepth: 1,
                rank: 1,
                centiseeds: 100 * position.after(best).margin(position.mover()),
                bound: Bound::Estimate,
                nodes: 1,
                hashfull: 0,
                table_hits: 0,
                elapsed: std::time::Duration::ZERO,
                moves: vec![best],
            });
        }
        Ok(Verdict { best, ponder: None })
    }
}

/// Counts the sequences of exactly `depth` moves, reporting each first move's share.
/// `None` if it was stopped. Not for Kiothi's setup.
pub(crate) fn perft(
    position: &Position,
    depth: u32,
    control: &Control,
    report: &mut dyn FnMut(Move, u64),
) -> Option<u64> {
    if depth == 0 {
        return Some(1);
    }
    let mut total = 0;
    for choice in position.choices() {
        if control.is_stopped() {
            return None;
        }
        let count = perft(&position.after(choice), depth - 1, control, &mut |_, _| ())?;
        report(choice, count);
        total += count;
    }
    Some(total)
}
