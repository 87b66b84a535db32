//! When a solve should stop searching to build another layer of its endgame table.

use std::time::Duration;

use crate::rules::{GameId, Position};
use crate::tables::Tablebases;

/// What a node is taken to cost, to set searching against building. A fixed figure keeps the
/// solve the same on every machine.
const NODE_COST: Duration = Duration::from_nanos(300);

/// How long to search before the next layer is worth building, if it ever is. A layer takes about a
/// quarter off the search. Searching is soon cut short while the table is small for the position,
/// because that work is largely done again.
pub(super) fn nodes_before_growth(
    tablebases: &mut Tablebases,
    root: &Position,
    threads: usize,
) -> Option<u64> {
    let game_id = GameId::of(root);
    let (seeds, next) = (root.seeds_in_play(), tablebases.largest(game_id).layers());
    let cost = tablebases.growth_cost(game_id, threads).filter(|_| next <= seeds)?;
    let nodes = u64::try_from(cost.as_nanos() / NODE_COST.as_nanos()).ok()?;
    // What pays on six pits: 18 seeds for a position of 48, 25 for one of 60, and 31 for one of 72.
    let surely_pays = 10 * nodes.max(1).ilog2() <= 3 * seeds + 40;
    let nodes = if surely_pays { nodes / 16 } else { nodes * 2 };
    Some(nodes.saturating_sub(tablebases.nodes_since_growth))
}
