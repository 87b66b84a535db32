//! The order in a game with an effort network: the cheapest proof that is likely to succeed.

use crate::rules::fast::FastGame;
use crate::search::{Aborted, AlphaBeta, INFINITY};
use crate::solver::effort::{Effort, EffortModel, Estimate};
use crate::solver::forecast::{Forecaster, Solve};
use crate::solver::memory::HashTables;
use crate::solver::node::{Child, Node, Priority};
use crate::solver::null_window::NodeType;

/// Below this gap an estimate costs more than a wrong choice.
const POLICY_GAP: i32 = 2;
/// From an estimate of this many nodes each move's effort is forecast; below it the policy alone
/// decides. A policy that likes only one move decides up to `UNRIVALLED_NODES`.
const FORECAST_NODES: f32 = 20.0;
const UNRIVALLED_NODES: f32 = 1000.0;
/// A move's forecast may make this many estimates for each node that the proof is estimated to take.
const BUDGET_SHARE: f32 = 0.1;
const MOST_BUDGET: f32 = 1e6;
/// Order matters less where every move may have to be searched. The budget falls by this much for
/// each unit of odds.
const DOUBT_DISCOUNT: f32 = 5.0;

/// What a rank loses for each factor of e in the price, and keeps of the policy.
const PER_LOG_PRICE: f32 = 160.0;
const POLICY_SIXTEENTHS: i32 = 4;
/// A move that the policy puts this far below its first choice gets no forecast, and comes last.
const UNLIKELY: i32 = 112;
/// A forecast is cut short once its move ranks this far below the best so far.
const CONTENDING: i32 = 40;
/// For the move that proved a lower bound before.
pub(super) const PROVEN_BEFORE: i32 = 30;
/// With worse odds than these the opponent may well succeed, so their moves are ordered too: by a
/// forecast, and by an estimate.
const SAFE_ODDS: f32 = 0.3;
const EVEN_ODDS: f32 = 1.0;

#[inline(always)]
pub(super) fn order<G: FastGame>(
    node: &mut Node<G>,
    search: &mut AlphaBeta<G>,
    model: EffortModel,
    hash: &HashTables,
    thread: usize,
) -> Result<(), Aborted> {
    if node.gap < POLICY_GAP {
        return Ok(());
    }
    let Estimate { effort, policy } =
        model.estimate(search.context.game, &node.from.played.board, node.window, NodeType::Cut);
    for pit in node.open {
        let priority = &mut node.child(pit).priority;
        priority.rank = policy[pit].clamp(-INFINITY, INFINITY);
        if effort.odds > EVEN_ODDS {
            priority.node_type = NodeType::Cut;
        }
    }
    if effort.nodes >= FORECAST_NODES {
        refine(node, search, model, hash, thread, effort)?;
    }
    Ok(())
}

/// Refines the ranks by the policy with a forecast for each move. The node is estimated at `whole`.
fn refine<G: FastGame>(
    node: &mut Node<G>,
    search: &mut AlphaBeta<G>,
    model: EffortModel,
    hash: &HashTables,
    thread: usize,
    whole: Effort,
) -> Result<(), Aborted> {
    let (window, mut others, context) = (node.window, node.open, search.context);
    let budget =
        (BUDGET_SHARE * whole.nodes).min(MOST_BUDGET) / (1.0 + DOUBT_DISCOUNT * whole.odds);
    // The policy's first choice goes first, so that the forecasts of the rest can be cut short.
    let Some(first) = node.best_move() else { return Ok(()) };
    others.remove(first);
    let (likely, mut best_rank) = (node.child(first).priority.rank - UNLIKELY, i32::MIN);
    let is_rivalled = { others }.any(|pit| node.child(pit).priority.rank >= likely);
    if !is_rivalled && whole.nodes < UNRIVALLED_NODES {
        return Ok(());
    }
    for pit in std::iter::once(first).chain(others) {
        let Child { played, priority, .. } = node.child(pit);
        if priority.rank < likely {
            *priority = Priority { rank: priority.rank - 4 * INFINITY, node_type: NodeType::Cut };
            continue;
        }
        let by_policy = priority.rank * POLICY_SIXTEENTHS / 16;
        let ceiling =
            libm::expf(((by_policy + CONTENDING) as f32 - best_rank as f32) / PER_LOG_PRICE);
        let solve = Solve { hash, counter: &mut search.counter, thread };
        let effort = Forecaster::new(context.game, model, context.table).within(solve, |it| {
            let leaf = it.leaf(played, window, NodeType::Cut);
            it.forecast(&leaf, budget, ceiling)
        })?;
        let is_safe = !played.again && effort.odds < SAFE_ODDS;
        *priority = Priority {
            rank: by_policy - (PER_LOG_PRICE * libm::logf(effort.price())) as i32,
            node_type: if is_safe { NodeType::All } else { NodeType::Cut },
        };
        best_rank = best_rank.max(priority.rank);
    }
    Ok(())
}
