//! When a solve should stop searching to build another layer of its endgame table.

use std::time::Duration;

use super::effort::EffortModel;
use super::job::Job;
use crate::tables::Tablebases;

/// What a node is taken to cost, to set searching against building. A fixed figure keeps the
/// solve the same on every machine.
const NODE_COST: Duration = Duration::from_nanos(300);
/// A layer may take one part in so many of the time that is left.
const TIME_SHARE: u32 = 6;

/// How long to search before the next layer is worth building, if it ever is.
///
/// A layer takes about a quarter off a search whose size is not known. So it is built once the
/// search on the present table has cost half as much, which keeps either from dwarfing the other.
pub(super) fn nodes_before_growth(tablebases: &mut Tablebases, job: Job) -> Option<u64> {
    let (game_id, threads) = (job.game_id(), job.request.threads);
    let (seeds, next) =
        (job.request.position().seeds_in_play(), tablebases.largest(game_id).layers());
    let cost = tablebases.growth_cost(game_id, threads).filter(|_| next <= seeds)?;
    let time_left = job.request.limits.movetime.map(|it| it.saturating_sub(job.control.elapsed()));
    let builders = u32::try_from(threads).ok()?.min(next / 4 + 1);
    if time_left.is_some_and(|left| cost / builders > left / TIME_SHARE) {
        return None;
    }
    let nodes = u64::try_from(cost.as_nanos() / NODE_COST.as_nanos()).ok()?;
    // With an effort network the sizes are known, and search on a smaller table is largely done
    // again. What pays on six pits is 18 seeds for a position of 48, 25 for 60, and 31 for 72.
    let nodes = match EffortModel::of(job.request) {
        Some(_) if 10 * nodes.max(1).ilog2() <= 3 * seeds + 40 => nodes / 16,
        Some(_) => nodes.saturating_mul(2),
        None => nodes / 2,
    };
    Some(nodes.saturating_sub(tablebases.nodes_since_growth))
}

/// The seeds and the bytes of the largest table that this solve could build.
pub(super) fn table_limit(tablebases: &Tablebases, job: Job) -> Option<(u32, u64)> {
    let fits = |&seeds: &u32| tablebases.has_room(job.game_id(), seeds, job.request.threads);
    let seeds = (0..=job.request.position().seeds_in_play()).take_while(fits).last()?;
    Some((seeds, job.game_id().table_bytes(seeds)))
}
