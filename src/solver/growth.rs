//! When a solve should stop searching to build another layer of its endgame table.

use std::time::Duration;

use super::job::Job;
use crate::tables::Tablebases;

/// What a node is taken to cost, to set searching against building. A fixed figure keeps the
/// solve the same on every machine.
pub(crate) const NODE_COST: Duration = Duration::from_nanos(300);
/// A layer may take one part in so many of the time that is left.
pub(super) const TIME_SHARE: u32 = 6;
/// The nodes of a whole solve that a layer saves, for each node of one search's forecast. A solve has
/// several searches, and a forecast leaves out the moves that fail.
const FORECAST_WORTH: f32 = 3.0;
/// With an effort network a layer saves less. One that no forecast asked for is built
/// once the search so far has cost this many times as much.
const SEARCHED_BEFORE_LAYER: u64 = 3;

/// What a table may take, besides the limit on the solver's memory.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// The time, since the search began, by which the proof has to end.
    pub until: Option<Duration>,
    pub bytes: u64,
}

/// How long to search before the next layer is worth building, if it ever is. The search in hand
/// is `forecast` to take so many nodes, where the game has an effort network.
///
/// A layer takes a share off a search whose size is not known. So without a forecast it is built once
/// the search so far has cost a little more, which keeps either from dwarfing the other.
pub(super) fn nodes_before_growth(
    tablebases: &mut Tablebases,
    job: Job,
    forecast: Option<f32>,
    allowance: Allowance,
) -> Option<u64> {
    let (game_id, threads, limits) = (job.game_id(), job.request.threads, job.request.limits);
    let (seeds, next) =
        (job.request.position().seeds_in_play(), tablebases.largest(game_id).layers());
    let cost = tablebases.growth_cost(game_id, threads).filter(|_| next <= seeds)?;
    let time_left = allowance.until.map(|it| it.saturating_sub(job.control.elapsed()));
    let builders = u32::try_from(threads).ok()?.min(next + 1);
    if time_left.is_some_and(|left| cost / builders > left / TIME_SHARE)
        || game_id.table_bytes(next) > allowance.bytes
    {
        return None;
    }
    let nodes = u64::try_from(cost.as_nanos() / NODE_COST.as_nanos()).ok()?;
    let nodes_left = limits.nodes.map_or(u64::MAX, |it| it.saturating_sub(job.control.nodes()));
    let nodes = match forecast {
        Some(forecast) if (FORECAST_WORTH * forecast).min(nodes_left as f32) >= nodes as f32 => 0,
        Some(_) => nodes.saturating_mul(SEARCHED_BEFORE_LAYER),
        None => nodes.saturating_add(nodes / 4),
    };
    Some(nodes.saturating_sub(tablebases.nodes_searched))
}

/// The seeds and the bytes of the largest table that this solve could build.
pub(super) fn table_limit(tablebases: &Tablebases, job: Job) -> Option<(u32, u64)> {
    let fits = |&seeds: &u32| tablebases.has_room(job.game_id(), seeds, job.request.threads);
    let seeds = (0..=job.request.position().seeds_in_play()).take_while(fits).last()?;
    Some((seeds, job.game_id().table_bytes(seeds)))
}
