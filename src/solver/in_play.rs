//! The playing search at full strength, with the solver lent a few nodes between its depths.

use super::error::{Halt, SearchError};
use super::job::ALONE;
use super::mtdf::Mtdf;
use super::oracle::Oracle;
use super::proof_search::ProofSearch;
use super::value::{Goal, MoveBounds};
use super::workspace::Solver;
use crate::eval::SEED;
use crate::rules::fast::FastGame;
use crate::rules::{Move, Phase, with_game};
use crate::search::{
    self, ExactSearch, Iteration, PvLine, Reporter, Request, RootScore, SearchResult,
};

/// Nodes that a proof may always have, enough for positions at the edge of the table.
const FREE_PROOF_NODES: u64 = 400;

impl Solver {
    /// Finds the best moves, and proves their values where that comes cheaply.
    pub(crate) fn play(
        &mut self,
        request: &Request,
        progress: &mut dyn FnMut(&PvLine),
    ) -> Result<SearchResult, SearchError> {
        if request.position().is_over() {
            return Ok(SearchResult::default());
        }
        self.run(request, |job, tablebases| {
            let (control, seeds) = (job.control, request.position().seeds_in_play());
            let (time, stopped) = (control.time_for_tables(), || control.is_expired());
            let table = tablebases.for_play(job.game_id(), seeds, time, &stopped);
            let mut sink = |line: &PvLine| {
                if job.guard.is_sound() {
                    progress(line);
                }
            };
            let mut reporter = Reporter::new(request, &mut sink);
            with_game!(request.position(), |game| {
                let mut context = job.context(game, table);
                context.eval_cache = context.evaluator.network().and(job.hash.eval_cache.as_ref());
                let search = job.proof_search(context, &ALONE);
                let mut exact = ProofsInPlay { search, request, secured: None };
                search::play(context, request, control, &mut exact, &mut reporter);
            });
            Ok(reporter.result)
        })
    }
}

struct ProofsInPlay<'a, G: FastGame> {
    search: ProofSearch<'a, G>,
    request: &'a Request,
    /// A move that is proven to win.
    secured: Option<Move>,
}

impl<G: FastGame> ExactSearch for ProofsInPlay<'_, G> {
    fn prove(&mut self, scores: &mut [RootScore], iteration: Iteration) -> Option<Vec<RootScore>> {
        let Iteration { nodes, leaves, finished, exhausted } = iteration;
        // Where most lines reach an exact end, a proof is near. Past the last depth it is all that is left.
        let parameters = self.request.parameters();
        let is_near = leaves.exact * 16 >= leaves.guessed * parameters.proof_exact_leaves as u64;
        let proven = match finished {
            true if exhausted => self.rank(scores, u64::MAX),
            true if is_near => {
                self.rank(scores, FREE_PROOF_NODES + nodes * parameters.proof_nodes as u64 / 16)
            }
            _ => None,
        };
        if proven.is_none() && self.request.lines == 1 {
            self.secure_win(scores, nodes);
        }
        self.search.search.counter.flush();
        proven
    }
}

impl<G: FastGame> ProofsInPlay<'_, G> {
    /// The exact values of the best moves, if `budget` nodes are enough to find them.
    fn rank(&mut self, scores: &[RootScore], budget: u64) -> Option<Vec<RootScore>> {
        let mut mtdf = Mtdf::new(&self.request.game, scores, Goal::Margin);
        self.search.search.counter.set_budget(budget);
        mtdf.settle(&mut self.search, self.request.lines).ok()?;
        self.search.search.counter.set_budget(budget.saturating_add(10 * FREE_PROOF_NODES));
        // A line that is cut short is still perfect as far as it goes.
        if let Err(Halt::Failed(error)) = mtdf.extend_lines(&mut self.search)
            && matches!(*error, SearchError::Contradiction)
        {
            return None;
        }
        let exact = |it: MoveBounds| RootScore { value: it.at_least * SEED, moves: it.moves };
        Some(mtdf.into_settled().into_iter().map(exact).collect())
    }

    /// Puts a move that is sure to win ahead of one that only promises a larger margin.
    fn secure_win(&mut self, scores: &mut [RootScore], nodes: u64) {
        if scores[0].value > 0
            && self.secured != Some(scores[0].moves[0])
            && self.request.position().phase() == Phase::Play
        {
            // The best move gets far longer, the more so when it is about to be passed over.
            let for_best = nodes / if self.secured.is_some() { 1 } else { 32 };
            let rivals = if self.secured.is_some() { 0 } else { scores.len() - 1 };
            let budgets = std::iter::once(for_best + 16).chain(std::iter::repeat_n(2, rivals));
            for (score, budget) in scores.iter().zip(budgets) {
                self.search.search.counter.set_budget(budget);
                let bound = self.search.choice_reaches(&self.request.game, score.moves[0], 1);
                if bound.is_ok_and(|bound| bound.margin > 0) {
                    self.secured = Some(score.moves[0]);
                    break;
                }
            }
        }
        if let Some(index) = scores.iter().position(|score| Some(score.moves[0]) == self.secured) {
            scores[..=index].rotate_right(1);
            scores[0].value = scores[0].value.max(SEED);
        }
    }
}
