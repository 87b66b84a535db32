//! Which move the solver tries first. The best move is not the aim: any move that is good enough
//! will do, and the one with the shortest proof is wanted. The further above the table a node is, the
//! more a wrong choice costs, and the longer it looks.
//!
//! The weights here were fitted to the nodes of Kalah's solves. They change the time, never the answer.

#![expect(clippy::cast_possible_truncation, reason = "these numbers only order moves")]

mod by_effort;
mod by_value;

use super::effort::EffortModel;
use super::memory::HashTables;
use super::node::Node;
use crate::rules::fast::FastGame;
use crate::search::{Aborted, AlphaBeta};

/// Ranks the open moves of a cut-node.
#[inline(always)]
pub(super) fn order<G: FastGame>(
    node: &mut Node<G>,
    search: &mut AlphaBeta<G>,
    effort_model: Option<EffortModel>,
    hash: &HashTables,
    thread: usize,
) -> Result<(), Aborted> {
    let nodes_before = search.counter.nodes;
    // A game that repeats has no effort network, so that code is not compiled for it.
    let proven_before = match effort_model {
        Some(effort_model) if !G::CAN_REPEAT => {
            by_effort::order(node, search, effort_model, hash, thread)?;
            by_effort::PROVEN_BEFORE
        }
        _ => {
            by_value::order(node, search)?;
            by_value::PROVEN_BEFORE
        }
    };
    if let Some(pit) = node.from.tt_move {
        let priority = &mut node.child(pit.into()).priority;
        priority.rank = priority.rank.saturating_add(proven_before);
    }
    node.work += search.counter.nodes - nodes_before;
    Ok(())
}
