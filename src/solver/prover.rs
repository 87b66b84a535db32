//! The exact solver, lent a few nodes between the depths of a playing search.

use std::sync::atomic::AtomicBool;

use super::error::SolverError;
use super::oracle::{Oracle, need_for};
use super::proof_table::ProofTable;
use super::prove::{Solver, SolverShared};
use super::ranking::Ranking;
use crate::eval::SEED;
use crate::rules::fast::FastGame;
use crate::rules::{Game, Move, Phase, Pit, Position};
use crate::search::{
    AlphaBeta, Iteration, MoveBounds, NodeCounter, Parameters, Prover, Request, RootScore,
    SearchContext, SearchLimits,
};

/// Nodes that a proof may always have, enough for positions at the edge of the table.
const FREE_PROOF_NODES: u64 = 400;

pub(crate) struct InlineProver<'a, G: FastGame> {
    solver: Solver<'a, G>,
    root: Game,
    lines: usize,
    parameters: Parameters,
    /// A move that is proven to win.
    secured: Option<Move>,
}

impl<G: FastGame> Prover for InlineProver<'_, G> {
    fn prove(&mut self, scores: &mut [RootScore], iteration: Iteration) -> Option<Vec<MoveBounds>> {
        let Iteration { nodes, leaves, finished, exhausted } = iteration;
        // Where most lines reach an exact end, a proof is near. Past the last depth it is all that is left.
        let parameters = self.parameters;
        let is_near = leaves.exact * 16 >= leaves.guessed * parameters.proof_exact_leaves as u64;
        let proven = match finished {
            true if exhausted => self.rank(scores, u64::MAX),
            true if is_near => {
                self.rank(scores, FREE_PROOF_NODES + nodes * parameters.proof_nodes as u64 / 16)
            }
            _ => None,
        };
        if proven.is_none() && self.lines == 1 {
            self.secure_win(scores, nodes);
        }
        proven
    }
}

impl<'a, G: FastGame> InlineProver<'a, G> {
    pub(crate) fn new(request: &Request, search: AlphaBeta<'a, G>, proofs: &'a ProofTable) -> Self {
        let solver = Solver::new(search, unscouted(proofs));
        let (root, lines, parameters) = (request.game.clone(), request.lines, request.parameters());
        InlineProver { solver, root, lines, parameters, secured: None }
    }

    /// The exact values of the best `lines` moves, if `budget` nodes are enough to find them.
    fn rank(&mut self, scores: &[RootScore], budget: u64) -> Option<Vec<MoveBounds>> {
        let mut ranking = Ranking::new(&self.root, scores, false);
        self.solver.search.counter.set_budget(budget);
        let outcome = ranking.settle(&mut self.solver, self.lines);
        if outcome.is_ok() {
            self.solver.search.counter.set_budget(budget.saturating_add(10 * FREE_PROOF_NODES));
            // A line that is cut short is still perfect as far as it goes.
            let _ = ranking.extend_lines(&mut self.solver);
        }
        self.solver.search.counter.flush();
        let is_sound = !matches!(self.solver.failure, Some(SolverError::Contradiction));
        (outcome.is_ok() && is_sound).then(|| ranking.into_settled())
    }

    /// Puts a move that is sure to win ahead of one that only promises a larger margin.
    fn secure_win(&mut self, scores: &mut [RootScore], nodes: u64) {
        if scores[0].value > 0
            && self.secured != Some(scores[0].moves[0])
            && self.root.position().phase() == Phase::Play
        {
            // The favourite gets far longer, the more so when it is about to be passed over.
            let favourite = nodes / if self.secured.is_some() { 1 } else { 32 };
            let rivals = if self.secured.is_some() { 0 } else { scores.len() - 1 };
            let budgets = std::iter::once(favourite + 16).chain(std::iter::repeat_n(2, rivals));
            for (score, budget) in scores.iter().zip(budgets) {
                self.solver.search.counter.set_budget(budget);
                let bound = self.solver.choice_reaches(&self.root, score.moves[0], 1);
                if bound.is_ok_and(|bound| bound.margin > 0) {
                    self.secured = Some(score.moves[0]);
                    break;
                }
            }
            self.solver.search.counter.flush();
        }
        if let Some(index) = scores.iter().position(|score| Some(score.moves[0]) == self.secured) {
            scores[..=index].rotate_right(1);
            scores[0].value = scores[0].value.max(SEED);
        }
    }
}

/// The choices, in the order in which the solver would try them for a margin of `target`.
pub(crate) fn proving_order<'a, G: FastGame>(
    context: SearchContext<'a, G>,
    proofs: &'a ProofTable,
    limits: &'a SearchLimits<'a>,
    cancelled: &'a AtomicBool,
    position: &Position,
    target: i32,
) -> Vec<Move> {
    let (mut choices, need) = (position.choices().collect::<Vec<_>>(), need_for(position, target));
    let is_open = (1..=position.seeds_in_play() as i32).contains(&need);
    if position.phase() == Phase::Play && is_open && !G::ENDS_ON_REPETITION {
        let search = AlphaBeta::new(context, NodeCounter::new(limits, cancelled));
        let pits = Solver::new(search, unscouted(proofs))
            .ordered_pits(&context.game.board(position), need as u32)
            .unwrap_or_default();
        let sow = |&pit: &u8| Move::Sow(Pit::from_index(pit.into()));
        choices.sort_by_key(|&choice| pits.iter().position(|pit| sow(pit) == choice));
    }
    choices
}

/// For callers that run a playing search of their own.
fn unscouted(proofs: &ProofTable) -> SolverShared<'_> {
    SolverShared { scouts: false, ..SolverShared::alone(proofs) }
}
