//! Play at full strength: a proof where one is within reach, and otherwise the playing search, with
//! the solver lent a few nodes between its depths.

use super::error::{Halt, SearchError};
use super::job::{ALONE, Job};
use super::known::OpeningBook;
use super::mtdf::Mtdf;
use super::oracle::Oracle;
use super::proof_first::{ProofAttempt, Proven, from_book};
use super::proof_search::ProofSearch;
use super::reach::ProofPlan;
use super::value::{Goal, MoveBounds};
use super::workspace::Solver;
use crate::eval::SEED;
use crate::rules::fast::FastGame;
use crate::rules::{Move, Phase, with_game};
use crate::search::{
    self, Bound, ExactSearch, Iteration, PvLine, Reporter, Request, RootScore, SearchResult,
};
use crate::tables::Tablebases;

/// Nodes that a proof may always have, enough for positions at the edge of the table.
const FREE_PROOF_NODES: u64 = 400;

impl Solver {
    /// Finds the best moves, and proves their values where the limits allow.
    pub(crate) fn play(
        &mut self,
        request: &Request,
        book: &dyn OpeningBook,
        progress: &mut dyn FnMut(&PvLine),
    ) -> Result<SearchResult, SearchError> {
        if request.position().is_over() {
            return Ok(SearchResult::default());
        }
        let wants_one_move = request.lines == 1 && request.search_moves.is_empty();
        let promise =
            book.promise(request.position()).filter(|_| request.perfect && wants_one_move);
        let plan = ProofPlan::of(request, promise.is_some());
        let mut request = request.clone();
        request.limits.movetime = plan.map_or(request.limits.movetime, |plan| plan.movetime);
        self.run(&request, |job, tablebases| {
            let mut sink = |line: &PvLine| {
                if job.guard.is_sound() {
                    progress(line);
                }
            };
            let mut reporter = Reporter::new(&request, &mut sink);
            with_game!(request.position(), |game| {
                let mut proven = from_book(&request, book);
                if let Some(plan) = plan {
                    let attempt = ProofAttempt { job, book, plan, promise };
                    proven = attempt.run(game, tablebases, proven, &mut reporter);
                }
                reporter.stats = reporter.stats.with_totals(job.control);
                match proven {
                    Proven::Exact(moves) => (1..)
                        .zip(moves)
                        .for_each(|(rank, it)| reporter.proven(rank, it.at_least, &it.moves)),
                    Proven::Promised(chosen, margin) => {
                        reporter.stats.depth = reporter.stats.depth.max(1);
                        reporter.send(1, 100 * margin, Bound::Lower, &[chosen]);
                    }
                    Proven::Open(secured) => search(game, job, tablebases, secured, &mut reporter),
                }
            });
            Ok(reporter.result)
        })
    }
}

fn search<G: FastGame>(
    game: &G,
    job: Job,
    tablebases: &mut Tablebases,
    secured: Option<(Move, i32)>,
    reporter: &mut Reporter,
) {
    let Job { request, control, .. } = job;
    let (time, stopped) = (control.time_for_tables(), || control.is_expired());
    let seeds = request.position().seeds_in_play();
    let mut context = job.context(game, tablebases.for_play(job.game_id(), seeds, time, &stopped));
    context.eval_cache = context.evaluator.network().and(job.hash.eval_cache.as_ref());
    let mut exact = ProofsInPlay { search: job.proof_search(context, &ALONE), request, secured };
    search::play(context, request, control, &mut exact, reporter);
}

struct ProofsInPlay<'a, G: FastGame> {
    search: ProofSearch<'a, G>,
    request: &'a Request,
    /// A move that is proven to give at least this margin.
    secured: Option<(Move, i32)>,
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
        if proven.is_none() {
            if self.request.lines == 1 {
                self.secure_win(scores, nodes);
            }
            self.favour_secured(scores);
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

    /// Looks for a move that is sure to win.
    fn secure_win(&mut self, scores: &[RootScore], nodes: u64) {
        if scores[0].value > 0
            && self.secured.is_none_or(|(secured, _)| secured != scores[0].moves[0])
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
                    self.secured = Some((score.moves[0], 1));
                    break;
                }
            }
        }
    }

    /// Raises the secured move's score to its bound. If only one move is wanted, a sure win goes
    /// ahead of one that only promises a larger margin.
    fn favour_secured(&self, scores: &mut [RootScore]) {
        let Some((secured, margin)) = self.secured else { return };
        let Some(index) = scores.iter().position(|it| it.moves[0] == secured) else { return };
        scores[index].value = scores[index].value.max(margin * SEED);
        if self.request.lines == 1 && margin > 0 {
            scores[..=index].rotate_right(1);
        } else {
            RootScore::sort(&mut scores[..=index]);
        }
    }
}
