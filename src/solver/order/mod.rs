//! Which move the solver tries first. The best move is not the aim: any move that is good enough
//! will do, and the one with the shortest proof is wanted.
//!
//! The weights here were fitted to the nodes of Kalah's solves. They change the time, never the answer.

mod by_effort;
mod by_value;
mod move_score;

use super::proof_table::ProofTable;
use crate::eval::{Question, Role};
use crate::rules::MAX_PITS;
use crate::rules::fast::{Game, Played};
use crate::search::{Aborted, AlphaBeta, INFINITY, SearchContext};
pub(super) use move_score::MoveScore;

/// A first ranking of a board's moves, from one look at the board itself.
pub(super) struct Policy {
    logits: [i32; MAX_PITS],
    per_seed_gained: i32,
}

impl Policy {
    #[inline(always)]
    pub(super) fn of<G: Game>(
        context: SearchContext<G>,
        board: &G::Board,
        question: Question,
    ) -> Policy {
        let SearchContext { game, evaluator, effort_model, table, .. } = context;
        let (logits, per_seed_gained) = match effort_model {
            Some(effort_model) => (effort_model.policy(game, board, question, table.layers()), 0),
            None => (evaluator.assess(game, board).policy, by_value::PER_SEED_GAINED),
        };
        Policy { logits, per_seed_gained }
    }

    #[inline(always)]
    pub(super) fn rank(&self, pit: u8, gain: u32) -> i32 {
        self.logits[usize::from(pit) % MAX_PITS].clamp(-INFINITY, INFINITY)
            + self.per_seed_gained * gain as i32
    }
}

/// Whether the moves of a node `gap` seeds above the table get forecasts.
#[inline(always)]
pub(super) fn forecasts_at<G: Game>(context: SearchContext<G>, gap: i32) -> bool {
    context.effort_model.is_some() && gap >= by_effort::FORECAST_GAP
}

impl MoveScore {
    /// The role to expect after a move, before its board has been looked at. Only an effort
    /// network's first choice is right so often that the replies need no order.
    #[inline(always)]
    pub(super) fn role_after<G: Game>(
        self,
        context: SearchContext<G>,
        played: &Played<G::Board>,
    ) -> Role {
        if context.effort_model.is_some() { self.role.after(played) } else { Role::Prover }
    }

    /// Looks at the move's own board if that pays, `gap` seeds above the table: the further up, the
    /// more a wrong choice costs. `best_rank` is that of the moves looked at so far.
    #[inline(always)]
    pub(super) fn refine<G: Game>(
        &mut self,
        search: &mut AlphaBeta<G>,
        proofs: &ProofTable,
        played: &Played<G::Board>,
        question: Question,
        gap: i32,
        best_rank: i32,
    ) -> Result<(), Aborted> {
        if forecasts_at(search.context, gap) {
            *self = by_effort::refine(*self, search, proofs, played, question, gap, best_rank)?;
        } else if search.context.effort_model.is_none() && gap >= by_value::EVALUATION_GAP {
            *self = by_value::refine(*self, search, played, question, gap)?;
        }
        Ok(())
    }

    /// Favours the move that proved a lower bound before.
    #[inline(always)]
    pub(super) fn recall<G: Game>(&mut self, context: SearchContext<G>) {
        self.rank += if context.effort_model.is_some() {
            by_effort::PROVEN_BEFORE
        } else {
            by_value::PROVEN_BEFORE
        };
    }
}
