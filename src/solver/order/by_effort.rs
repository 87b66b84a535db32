//! The order in a game with an effort network: the cheapest proof that is likely to succeed.

use crate::eval::SEED;
use crate::rules::fast::{FastGame, Played};
use crate::search::{Aborted, AlphaBeta, INFINITY, PLY};
use crate::solver::effort::{Effort, EffortModel, Forecaster};
use crate::solver::node::{Child, Node, Priority};
use crate::solver::null_window::{NodeType, NullWindow};
use crate::solver::proof_table::ProofTable;

/// Below this gap an inference costs more than a wrong choice.
const POLICY_GAP: i32 = 2;
/// From this gap each move's effort is forecast; below it the policy alone decides.
const FORECAST_GAP: i32 = 10;
/// From this gap the forecast looks a move ahead, and another for each step further up.
const LOOKAHEAD_GAP: i32 = 13;
const LOOKAHEAD_STEP: i32 = 5;
const DEEPEST_LOOKAHEAD: i32 = 3;

/// What a rank loses for each factor of e in the price, and keeps of the policy.
const PER_LOG_PRICE: f32 = 160.0;
const POLICY_SIXTEENTHS: i32 = 4;
/// A move that the policy puts this far below its first choice gets no forecast, and comes last.
const UNLIKELY: i32 = 128;
/// A forecast is cut short once its move ranks this far below the best so far.
const CONTENDING: i32 = 80;
/// For the move that proved a lower bound before.
pub(super) const PROVEN_BEFORE: i32 = 30;
/// With worse odds than these the opponent may well succeed, so their moves are ordered too.
const SAFE_ODDS: f32 = 0.3;

/// A move that may come first with a forecast of this many nodes gets a verification search, of
/// this share of them. That scales its odds of failing, or raises them.
const VERIFIED_NODES: f32 = 1000.0;
const VERIFICATION_SHARE: f32 = 0.02;
const MOST_VERIFICATION: f32 = 2e7;
const DEEPEST_VERIFICATION: i32 = 100;
const CONFIRMED_SCALE: f32 = 0.3;
const DOUBTED_ODDS: f32 = 2.0;

#[inline(always)]
pub(super) fn order<G: FastGame>(
    node: &mut Node<G>,
    search: &mut AlphaBeta<G>,
    effort_model: EffortModel,
    proofs: &ProofTable,
    verifies: bool,
) -> Result<(), Aborted> {
    if node.gap >= POLICY_GAP {
        let (game, layers) = (search.context.game, search.context.table.layers());
        let policy = effort_model.policy(game, &node.from.played.board, node.window, layers);
        for pit in node.open {
            node.child(pit).priority.rank = policy[pit].clamp(-INFINITY, INFINITY);
        }
    }
    if node.gap >= FORECAST_GAP {
        refine(node, search, effort_model, proofs, verifies)
    } else {
        Ok(())
    }
}

/// Refines the ranks by the policy with a forecast for each move.
fn refine<G: FastGame>(
    node: &mut Node<G>,
    search: &mut AlphaBeta<G>,
    effort_model: EffortModel,
    proofs: &ProofTable,
    verifies: bool,
) -> Result<(), Aborted> {
    let Node { window, gap, open: mut others, .. } = *node;
    let depth = ((gap - LOOKAHEAD_GAP).div_euclid(LOOKAHEAD_STEP) + 1).clamp(0, DEEPEST_LOOKAHEAD);
    // The policy's first choice goes first, so that the forecasts of the rest can be cut short.
    let Some(first) = node.best_move() else { return Ok(()) };
    others.remove(first);
    let (likely, mut best_rank) = (node.child(first).priority.rank - UNLIKELY, i32::MIN);
    for pit in std::iter::once(first).chain(others) {
        let Child { played, priority, .. } = node.child(pit);
        if priority.rank < likely {
            *priority = Priority { rank: priority.rank - 4 * INFINITY, node_type: NodeType::Cut };
            continue;
        }
        let by_policy = priority.rank * POLICY_SIXTEENTHS / 16;
        let rank = |effort: Effort| by_policy - (PER_LOG_PRICE * libm::logf(effort.price())) as i32;
        let ceiling =
            libm::expf(((by_policy + CONTENDING) as f32 - best_rank as f32) / PER_LOG_PRICE);
        let mut effort = forecast(search, effort_model, proofs, played, window, depth, ceiling)?;
        let confirmed = Effort { odds: effort.odds * CONFIRMED_SCALE, ..effort };
        if verifies
            && (VERIFIED_NODES..=ceiling).contains(&effort.nodes)
            && rank(confirmed) > best_rank
        {
            effort = match seems_enough(
                search,
                played,
                window,
                (effort.nodes * VERIFICATION_SHARE).min(MOST_VERIFICATION),
            )? {
                true => confirmed,
                false => Effort { odds: effort.odds.max(DOUBTED_ODDS), ..effort },
            };
        }
        let safe = !played.again && effort.odds < SAFE_ODDS;
        *priority = Priority {
            rank: rank(effort),
            node_type: if safe { NodeType::All } else { NodeType::Cut },
        };
        best_rank = best_rank.max(priority.rank);
    }
    Ok(())
}

fn forecast<G: FastGame>(
    search: &mut AlphaBeta<G>,
    effort_model: EffortModel,
    proofs: &ProofTable,
    played: &Played<G::Board>,
    window: NullWindow,
    depth: i32,
    ceiling: f32,
) -> Result<Effort, Aborted> {
    let (game, table, mut going) = (search.context.game, search.context.table, Ok(()));
    let known = |board: &G::Board, window: NullWindow, depth_left| {
        if depth > 0 {
            going = going.and_then(|()| search.counter.tick());
        }
        if going.is_err() {
            // Any value will do to wind the forecast up.
            return Some(false);
        }
        // At a leaf, the wait for memory costs more than the answer is worth.
        if depth_left == 0 {
            return None;
        }
        match table.locate(game, board) {
            Some(&score) => Some(u32::from(score) >= window.threshold),
            None => proofs
                .probe(proofs.key(game, board, window.total)?)?
                .bound(window.threshold)
                .map(|score| score >= window.threshold),
        }
    };
    let mut forecaster = Forecaster { game, effort_model, layers: table.layers(), known };
    let effort = forecaster.after(played, window, NodeType::Cut, depth as u32, ceiling);
    going.map(|()| effort)
}

/// Whether a playing search of about so many nodes expects the move to fail high.
fn seems_enough<G: FastGame>(
    search: &mut AlphaBeta<G>,
    played: &Played<G::Board>,
    window: NullWindow,
    nodes: f32,
) -> Result<bool, Aborted> {
    let (even, end) = (window.break_even() * SEED, search.counter.nodes + nodes as u64);
    let mut depth = 0;
    loop {
        depth += 2;
        let value = search.after::<false>(played, even, even + 1, depth * PLY, 0)?;
        if search.counter.nodes > end || depth >= DEEPEST_VERIFICATION {
            return Ok(value > even);
        }
    }
}
