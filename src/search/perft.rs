//! Counting move sequences for `go perft`.

use super::stop::StopToken;
use crate::platform::yield_point;
use crate::rules::{Game, Move, fast};

/// Counts the sequences of exactly `depth` moves, reporting each first move's share.
/// `None` if it was stopped. Not for Kiothi's setup.
pub(crate) fn perft(
    root: &Game,
    depth: u32,
    stop: &StopToken,
    report: &mut dyn FnMut(Move, u64),
) -> Option<u64> {
    let Some(rest) = depth.checked_sub(1) else {
        return Some(1);
    };
    let stopped = || {
        yield_point();
        stop.is_stopped()
    };
    let share = |choice| {
        let count = fast::perft(&root.after(choice), rest, &stopped)?;
        report(choice, count);
        Some(count)
    };
    root.position().choices().map(share).sum()
}
