//! Which move the solver tries first. The best move is not the aim: any move that is good enough
//! will do, and the one that takes the most seeds off the board has the shortest proof.
//!
//! The weights were fitted to the nodes of Kalah(6,4). They change the time, never the answer.

use super::question::Question;
use crate::eval::SEED;
use crate::rules::fast::{Game, MINE, Played, THEIRS};
use crate::search::alpha_beta::{AlphaBeta, INFINITY};
use crate::search::watch::Halted;

/// The further a node is above the table, in seeds, the more a wrong choice costs. From this gap
/// each move's board is evaluated; below it the policy alone decides.
pub(super) const EVALUATION_GAP: i32 = 5;
/// From this gap each is searched, half a move deeper for each further seed.
const SEARCH_GAP: i32 = 18;
const DEEPEST_SEARCH: i32 = 12;

/// What a seed gained adds to the policy, and again to a value.
const PER_SEED_GAINED: i32 = 24;
/// A lead over the question past this counts for only so many sixteenths, as does the policy.
const AMPLE_LEAD: i32 = 3 * SEED;
const SURPLUS_SIXTEENTHS: i32 = 6;
const POLICY_SIXTEENTHS: i32 = 6;
const PER_OPPOSING_SEED: i32 = 4;
const PER_REPLY: i32 = 8;
/// For the move that proved a lower bound before.
pub(super) const PROVEN_BEFORE: i32 = 2 * SEED;

/// How promising a move is.
#[derive(Clone, Copy, Default)]
pub(super) struct Promise {
    pub rank: i32,
    /// The opponent is next and is expected to fail. All of their moves must then be searched, so
    /// ordering them would be wasted.
    pub refutes: bool,
}

impl Promise {
    #[inline(always)]
    pub(super) fn by_policy(logit: i32, gain: u32) -> Promise {
        Promise {
            rank: logit.clamp(-INFINITY, INFINITY) + PER_SEED_GAINED * gain as i32,
            refutes: false,
        }
    }

    /// Refines a promise by the policy with the value of the move's board.
    #[inline(always)]
    pub(super) fn by_value<G: Game>(
        self,
        guide: &mut AlphaBeta<G>,
        played: &Played<G::Board>,
        question: Question,
        gap: i32,
    ) -> Result<Promise, Halted> {
        let Played { board, gain, again } = played;
        let next = if gap > SEARCH_GAP {
            let depth = ((gap - SEARCH_GAP + 1) / 2).min(DEEPEST_SEARCH);
            guide.search::<true>(board, -INFINITY, INFINITY, depth, 0)?
        } else {
            guide.tools.evaluator.value(guide.tools.game, board)
        };
        let (sign, opposing_row, replies) =
            if *again { (1, THEIRS, 0) } else { (-1, MINE, G::moves(board).len() as i32) };
        let break_even = 2 * question.need as i32 - 1 - question.total as i32;
        let lead = (*gain as i32 - break_even) * SEED + sign * next;
        let rank = lead.min(AMPLE_LEAD)
            + ((lead - AMPLE_LEAD).max(0) * SURPLUS_SIXTEENTHS + self.rank * POLICY_SIXTEENTHS)
                / 16
            + PER_SEED_GAINED * *gain as i32
            + PER_OPPOSING_SEED * G::totals(board)[opposing_row] as i32
            - PER_REPLY * replies;
        Ok(Promise { rank, refutes: !again && lead > SEED })
    }
}
