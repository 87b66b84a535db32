//! The order in a game with no effort network: a move that is good enough and takes many seeds off
//! the board.

use crate::eval::SEED;
use crate::rules::fast::{FastGame, MINE, Played, THEIRS};
use crate::search::{Aborted, AlphaBeta, INFINITY, PLY};
use crate::solver::node::{Child, Node, Priority};
use crate::solver::null_window::{NodeType, NullWindow};

/// From this gap each move's board is evaluated; below it the policy alone decides.
const EVALUATION_GAP: i32 = 5;
/// From this gap each is searched, half a move deeper for each further seed.
const SEARCH_GAP: i32 = 18;
const DEEPEST_SEARCH: i32 = 12;

/// What a seed gained adds to the policy, and again to a value.
const PER_SEED_GAINED: i32 = 24;
/// A lead over the threshold past this counts for only so many sixteenths, as does the policy.
const AMPLE_LEAD: i32 = 3 * SEED;
const SURPLUS_SIXTEENTHS: i32 = 6;
const POLICY_SIXTEENTHS: i32 = 6;
const PER_OPPOSING_SEED: i32 = 4;
const PER_REPLY: i32 = 8;
/// For the move that proved a lower bound before.
pub(super) const PROVEN_BEFORE: i32 = 2 * SEED;

#[inline(always)]
pub(super) fn order<G: FastGame>(
    node: &mut Node<G>,
    search: &mut AlphaBeta<G>,
) -> Result<(), Aborted> {
    let Node { from, window, gap, open, .. } = *node;
    let policy = search.context.evaluator.assess(search.context.game, &from.played.board).policy;
    for pit in open {
        let Child { played, priority, .. } = node.child(pit);
        priority.rank =
            policy[pit].clamp(-INFINITY, INFINITY) + PER_SEED_GAINED * played.gain as i32;
        if gap >= EVALUATION_GAP {
            *priority = refine(*priority, search, played, window, gap)?;
        }
    }
    Ok(())
}

/// Refines a priority by the policy with the value of the move's board.
#[inline(always)]
fn refine<G: FastGame>(
    priority: Priority,
    search: &mut AlphaBeta<G>,
    played: &Played<G::Board>,
    window: NullWindow,
    gap: i32,
) -> Result<Priority, Aborted> {
    let Played { board, gain, again } = played;
    let next = if gap > SEARCH_GAP {
        let depth = ((gap - SEARCH_GAP + 1) / 2).min(DEEPEST_SEARCH);
        search.search::<true>(board, -INFINITY, INFINITY, depth * PLY, 0)?
    } else {
        search.context.evaluator.value(search.context.game, board)
    };
    let (sign, opposing_row, replies) =
        if *again { (1, THEIRS, 0) } else { (-1, MINE, G::moves(board).len() as i32) };
    let lead = (*gain as i32 - window.break_even()) * SEED + sign * next;
    let rank = lead.min(AMPLE_LEAD)
        + ((lead - AMPLE_LEAD).max(0) * SURPLUS_SIXTEENTHS + priority.rank * POLICY_SIXTEENTHS)
            / 16
        + PER_SEED_GAINED * *gain as i32
        + PER_OPPOSING_SEED * G::totals(board)[opposing_row] as i32
        - PER_REPLY * replies;
    Ok(Priority {
        rank,
        node_type: if !again && lead > SEED { NodeType::All } else { NodeType::Cut },
    })
}
