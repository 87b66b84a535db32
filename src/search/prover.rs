//! The exact solver, lent a few nodes between the depths of a playing search.

use super::alpha_beta::{AlphaBeta, Tools};
use super::root::Standing;
use super::solver::{Oracle, Proofs, Ranking, Records, Solver};
use super::watch::Meter;
use crate::eval::SEED;
use crate::rules::fast::Game;
use crate::rules::{Move, Phase, Position};

/// Nodes that a proof may always have, enough for positions at the edge of the table.
pub(super) const FREE_PROOF_NODES: u64 = 400;

pub(super) struct Prover<'a, G: Game> {
    solver: Solver<'a, G>,
    /// A move that is proven to win.
    secured: Option<Move>,
}

impl<'a, G: Game> Prover<'a, G> {
    pub(super) fn new(tools: Tools<'a, G>, meter: Meter<'a>, proofs: &'a Proofs) -> Self {
        let solver = Solver::new(AlphaBeta::new(tools, meter), Records::alone(proofs));
        Prover { solver, secured: None }
    }

    /// The exact values of the best `lines` moves, if `budget` nodes are enough to find them.
    pub(super) fn prove(
        &mut self,
        position: Position,
        standings: &[Standing],
        lines: usize,
        budget: u64,
    ) -> Option<Ranking> {
        let mut ranking = (budget > 0).then(|| Ranking::new(position, standings, false))?;
        self.solver.guide.meter.set_budget(budget);
        let outcome = ranking.settle(&mut self.solver, lines);
        if outcome.is_ok() {
            self.solver.guide.meter.set_budget(budget.saturating_add(10 * FREE_PROOF_NODES));
            // A line that is cut short is still perfect as far as it goes.
            let _ = ranking.extend_lines(&mut self.solver);
        }
        self.solver.guide.meter.flush();
        outcome.ok().map(|()| ranking)
    }

    /// Puts a move that is sure to win ahead of one that only promises a larger margin.
    pub(super) fn secure_win(
        &mut self,
        position: &Position,
        standings: &mut [Standing],
        nodes: u64,
    ) {
        if standings[0].value > 0
            && self.secured != Some(standings[0].moves[0])
            && position.phase() == Phase::Play
        {
            // The favourite gets far longer, the more so when it is about to be passed over.
            let favourite = nodes / if self.secured.is_some() { 1 } else { 32 };
            let rivals = if self.secured.is_some() { 0 } else { standings.len() - 1 };
            let budgets = std::iter::once(favourite + 16).chain(std::iter::repeat_n(2, rivals));
            for (standing, budget) in standings.iter().zip(budgets) {
                self.solver.guide.meter.set_budget(budget);
                let finding = self.solver.choice_reaches(position, standing.moves[0], 1);
                if finding.is_ok_and(|finding| finding.margin > 0) {
                    self.secured = Some(standing.moves[0]);
                    break;
                }
            }
            self.solver.guide.meter.flush();
        }
        if let Some(index) =
            standings.iter().position(|standing| Some(standing.moves[0]) == self.secured)
        {
            standings[..=index].rotate_right(1);
            standings[0].value = standings[0].value.max(SEED);
        }
    }
}
