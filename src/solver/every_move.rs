//! The exact value of every move, on one thread and with a table that does not grow.

use super::proof_table::ProofTable;
use super::prove::{Solver, SolverShared};
use super::ranking::Ranking;
use crate::rules::fast::FastGame;
use crate::search::{AlphaBeta, MoveBounds};

/// `None` if the search's limits come first. It spends nothing on principal variations.
pub(crate) fn prove_every_move<'a, G: FastGame>(
    search: AlphaBeta<'a, G>,
    proofs: &'a ProofTable,
    mut ranking: Ranking,
) -> Option<Vec<MoveBounds>> {
    ranking.settle(&mut Solver::new(search, SolverShared::alone(proofs)), usize::MAX).ok()?;
    Some(ranking.into_settled())
}
