//! Iterative deepening, with helper threads and with proofs tried along the way.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::alpha_beta::{AlphaBeta, Tools};
use super::parameters::TUNED;
use super::report::{Reach, Reporter};
use super::root::{ListedRoot, Root, Standing};
use super::setup::SetupRoot;
use super::solver::{Oracle, Proofs, Ranking, Records, Solver};
use super::watch::{Meter, Watch};
use crate::rules::fast::Game;
use crate::rules::{Move, Phase, Position};

/// Nodes that a proof may always have, enough for positions at the edge of the table.
const FREE_PROOF_NODES: u64 = 400;

/// One playing search.
pub(super) struct Deepening<'a, G> {
    pub tools: Tools<'a, G>,
    pub watch: &'a Watch<'a>,
    /// `None` if nothing is to be proven.
    pub proofs: Option<&'a Proofs>,
    pub position: Position,
    pub choices: &'a [Move],
    pub lines: usize,
    pub max_depth: u32,
    /// Whether to go on to a proof when no depth is left.
    pub open_ended: bool,
    /// No new depth starts after this many nodes.
    pub enough_nodes: u64,
    pub threads: usize,
    /// Seeds the search of Kiothi's setup.
    pub seed: u64,
}

/// How a playing search ended.
pub(super) enum Conclusion {
    Estimated(Vec<Standing>, Reach),
    Proven(Ranking),
}

impl<G: Game> Deepening<'_, G> {
    /// Searches, telling `reporter` of each depth but the last.
    pub(super) fn run(&self, reporter: Option<&mut Reporter>) -> Conclusion {
        let dismissed = AtomicBool::new(false);
        let search = || AlphaBeta::new(self.tools, Meter::new(self.watch, &dismissed));
        let main = search();
        if self.position.phase() == Phase::Setup {
            let mut root = SetupRoot::new(&main, self.position, self.choices, self.seed);
            return self.lead(&mut root, main, reporter);
        }
        let mut root = ListedRoot::new(&main, self.position, self.choices, self.lines);
        std::thread::scope(|scope| {
            // Helpers search the same root, and share what they find through the hash.
            for helper in (1..self.threads as u32).take_while(|_| !self.watch.is_expired()) {
                let mut root = root.clone();
                let work = move || {
                    let mut search = search();
                    (1 + helper % 2..=self.max_depth)
                        .try_for_each(|depth| root.deepen(&mut search, depth))
                };
                if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, work) {
                    log::warn!("a search thread did not start: {error}");
                }
            }
            let conclusion = self.lead(&mut root, main, reporter);
            dismissed.store(true, Relaxed);
            conclusion
        })
    }

    fn lead(
        &self,
        root: &mut dyn Root<G>,
        mut search: AlphaBeta<G>,
        mut reporter: Option<&mut Reporter>,
    ) -> Conclusion {
        let never = AtomicBool::new(false);
        let mut prover = self.proofs.map(|proofs| {
            let guide = AlphaBeta::new(self.tools, Meter::new(self.watch, &never));
            Prover { solver: Solver::new(guide, Records::alone(proofs)), secured: None }
        });
        let (mut standings, mut reach, mut settled) = (root.standings(), Reach::default(), 0);
        for depth in 1..=self.max_depth {
            let (leader, nodes_before) = (standings[0].moves[0], search.meter.nodes);
            search.leaves = Default::default();
            let finished = root.deepen(&mut search, depth).is_ok();
            search.meter.flush();
            standings = root.standings();
            settled = if standings[0].moves[0] == leader { settled + 1 } else { 0 };
            reach = Reach {
                depth: depth - u32::from(!finished),
                seldepth: search.deepest_ply as u32,
                hashfull: self.tools.hash.permille(),
            };
            if let Some(prover) = &mut prover {
                let nodes = search.meter.nodes - nodes_before;
                // Where most lines reach an exact end, a proof is near. Past the last depth it is all that is left.
                let budget = match finished {
                    true if depth == self.max_depth && self.open_ended => u64::MAX,
                    true if search.leaves.exact * 16
                        >= search.leaves.guessed * TUNED.proof_exact_leaves as u64 =>
                    {
                        FREE_PROOF_NODES + nodes * TUNED.proof_nodes as u64 / 16
                    }
                    _ => 0,
                };
                if let Some(ranking) = prover.prove(self, &standings, budget) {
                    return Conclusion::Proven(ranking);
                }
                if self.lines == 1 {
                    prover.secure_win(&self.position, &mut standings, nodes);
                }
            }
            if !finished || depth == self.max_depth || !self.wants_depth(settled) {
                break;
            }
            if let Some(reporter) = &mut reporter {
                reporter.estimates(&standings, reach);
            }
        }
        Conclusion::Estimated(standings, reach)
    }

    fn wants_depth(&self, settled: u32) -> bool {
        let forced = self.choices.len() == 1 && self.position.phase() != Phase::Setup;
        let in_time = self.watch.on_clock().is_none_or(|(allowance, spent)| {
            allowance.permits_depth(if forced { spent * 16 } else { spent }, settled)
        });
        in_time && self.watch.nodes() < self.enough_nodes
    }
}

/// The exact solver, lent a few nodes between depths.
struct Prover<'a, G: Game> {
    solver: Solver<'a, G>,
    /// A move that is proven to win.
    secured: Option<Move>,
}

impl<G: Game> Prover<'_, G> {
    fn prove(
        &mut self,
        search: &Deepening<G>,
        standings: &[Standing],
        budget: u64,
    ) -> Option<Ranking> {
        let mut ranking = (budget > 0).then(|| Ranking::new(search.position, standings, false))?;
        self.solver.guide.meter.set_budget(budget);
        let outcome = ranking.settle(&mut self.solver, search.lines);
        if outcome.is_ok() {
            self.solver.guide.meter.set_budget(budget.saturating_add(10 * FREE_PROOF_NODES));
            // A line that is cut short is still perfect as far as it goes.
            let _ = ranking.extend_lines(&mut self.solver);
        }
        self.solver.guide.meter.flush();
        outcome.ok().map(|()| ranking)
    }

    /// Puts a move that is sure to win ahead of one that only promises a larger margin.
    fn secure_win(&mut self, position: &Position, standings: &mut [Standing], nodes: u64) {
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
            standings[0].value = standings[0].value.max(crate::eval::SEED);
        }
    }
}
