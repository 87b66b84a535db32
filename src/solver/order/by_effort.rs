//! The order in a game with an effort network: the cheapest proof that is likely to succeed.

use super::move_score::MoveScore;
use crate::eval::effort::Forecaster;
use crate::eval::{Question, Role};
use crate::rules::fast::{Game, Played};
use crate::search::{Aborted, AlphaBeta};
use crate::solver::proof_table::ProofTable;

/// From this gap each move's effort is forecast; below it the policy alone decides.
pub(super) const FORECAST_GAP: i32 = 9;
/// From this gap the forecast looks a move ahead, and another for each step further up.
const LOOKAHEAD_GAP: i32 = 13;
const LOOKAHEAD_STEP: i32 = 5;
const DEEPEST_LOOKAHEAD: i32 = 3;

/// What a rank loses for each factor of e in the price, and keeps of the policy.
const PER_LOG_PRICE: f32 = 160.0;
const POLICY_SIXTEENTHS: i32 = 4;
/// A forecast is cut short once its move ranks this far below the best so far.
const CONTENDING: i32 = 80;
/// For the move that proved a lower bound before.
pub(super) const PROVEN_BEFORE: i32 = 30;
/// With worse odds than these the opponent may well succeed, so their moves are ordered too.
const SAFE_ODDS: f32 = 0.3;

/// Refines a score by the policy with a forecast for the move's board.
#[inline(always)]
pub(super) fn refine<G: Game>(
    score: MoveScore,
    search: &mut AlphaBeta<G>,
    proofs: &ProofTable,
    played: &Played<G::Board>,
    question: Question,
    gap: i32,
    best_rank: i32,
) -> Result<MoveScore, Aborted> {
    let depth = ((gap - LOOKAHEAD_GAP).div_euclid(LOOKAHEAD_STEP) + 1).clamp(0, DEEPEST_LOOKAHEAD);
    let (game, table, mut going) = (search.context.game, search.context.table, Ok(()));
    let Some(effort_model) = search.context.effort_model else { return Ok(score) };
    let known = |board: &G::Board, question: Question| {
        if depth == 0 {
            return None;
        }
        going = going.and_then(|()| search.counter.tick());
        if going.is_err() {
            // Any answer will do to wind the forecast up.
            return Some(false);
        }
        match table.locate(game, board) {
            Some(&take) => Some(u32::from(take) >= question.need),
            None => proofs
                .probe(proofs.key(game, board, question.total)?)?
                .bound(question.need)
                .map(|take| take >= question.need),
        }
    };
    let by_policy = score.rank * POLICY_SIXTEENTHS / 16;
    let ceiling = libm::expf(((by_policy + CONTENDING) as f32 - best_rank as f32) / PER_LOG_PRICE);
    let mut forecaster = Forecaster { game, effort_model, layers: table.layers(), known };
    let effort = forecaster.after(played, question, Role::Prover, depth as u32, ceiling);
    going?;
    let safe = !played.again && effort.odds < SAFE_ODDS;
    Ok(MoveScore {
        rank: by_policy - (PER_LOG_PRICE * libm::logf(effort.price())) as i32,
        role: if safe { Role::Refuter } else { Role::Prover },
    })
}
