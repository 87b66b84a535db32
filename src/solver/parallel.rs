//! A whole solve: each question on all threads, with the endgame table growing as far as it pays.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::answer::Answer;
use super::error::SolverError;
use super::growth::nodes_before_growth;
use super::journal::Journal;
use super::oracle::Oracle;
use super::proof_table::ProofTable;
use super::prove::{Solver, SolverShared};
use super::ranking::Ranking;
use super::status::{Activity, SolveStatus};
use super::threads::{HEARTBEAT, first_answer};
use crate::rules::fast::FastGame;
use crate::rules::{Game, GameId};
use crate::search::{
    AbdadaTable, Aborted, AlphaBeta, MoveBounds, NodeCounter, Reporter, Request, SearchContext,
    SearchLimits,
};
use crate::tables::{BuildPool, Tablebases};

/// A question this small is answered before threads could start.
const QUICK_NODES: u64 = 2000;
/// A question that may take this long is worth huge pages.
const LONG_NODES: u64 = 1 << 19;

pub(crate) struct ParallelSolver<'a, 'r, G> {
    /// Its table is replaced by the largest of `tablebases`, as that grows.
    pub context: SearchContext<'a, G>,
    pub request: &'a Request,
    pub limits: &'a SearchLimits<'a>,
    pub proofs: &'a ProofTable,
    pub journal: Option<&'a Journal>,
    pub status: &'a SolveStatus,
    pub tablebases: &'a mut Tablebases,
    pub reporter: &'a mut Reporter<'r>,
    /// Starts as `false`, and is set when a layer could not be built.
    pub table_is_final: bool,
    /// Starts as `None`.
    pub failure: Option<SolverError>,
}

impl<G: FastGame> ParallelSolver<'_, '_, G> {
    /// Reports the best moves with perfect lines, or what is known of them when a limit is reached.
    pub(crate) fn solve(mut self, mut ranking: Ranking) -> Result<(), SolverError> {
        let lines = self.request.lines;
        let settled = ranking.settle(&mut self, lines).is_ok();
        if settled {
            // A line that is cut short is still perfect as far as it goes.
            let _ = ranking.extend_lines(&mut self);
        }
        self.status.lock().nodes = self.limits.nodes();
        match self.failure {
            Some(failure) => return Err(failure),
            None if settled => {
                self.reporter.settled(&ranking.into_settled(), self.proofs.permille())
            }
            None => self.reporter.heartbeat(Duration::ZERO, self.proofs.permille()),
        }
        Ok(())
    }

    /// Bounds on the margin that tell whether it is at least `target`, unless a limit is reached.
    pub(crate) fn decide(mut self, target: i32) -> Result<[i32; 2], SolverError> {
        let position = *self.request.position();
        let [at_least, at_most] = position.possible_margins();
        self.status.begin(Activity::Asking(None, target));
        match self.reaches(&self.request.game, target).map(|bound| bound.margin) {
            Ok(margin) if margin >= target => Ok([margin, at_most]),
            Ok(margin) => Ok([at_least, margin]),
            Err(Aborted) => self.failure.map_or(Ok([at_least, at_most]), Err),
        }
    }

    fn game_id(&self) -> GameId {
        GameId::of(self.request.position())
    }

    fn grow(&mut self) {
        let (limits, game_id) = (self.limits, self.game_id());
        let pool =
            BuildPool { stopped: &|| limits.is_expired(), ..BuildPool::new(self.request.threads) };
        self.status.lock().building = Some(self.tablebases.largest(game_id).layers());
        let grown = self.tablebases.grow(game_id, &pool);
        self.status.lock().building = None;
        let layers = self.tablebases.largest(game_id).layers();
        log::info!(
            "{layers} layers after {:?} and {} nodes: {grown:?}",
            limits.elapsed(),
            limits.nodes()
        );
        self.table_is_final = grown.is_err();
        self.reporter.heartbeat(HEARTBEAT, self.proofs.permille());
    }

    fn answer_alone(&self, board: &G::Board, need: u32) -> Result<Answer, Aborted> {
        let context =
            SearchContext { table: self.tablebases.largest(self.game_id()), ..self.context };
        let never = AtomicBool::new(false);
        let counter = NodeCounter::new(self.limits, &never);
        solver(context, SolverShared::alone(self.proofs), counter, QUICK_NODES).answer(board, need)
    }

    fn answer_together(
        &mut self,
        board: &G::Board,
        need: u32,
        budget: u64,
    ) -> Result<Answer, Aborted> {
        let ParallelSolver { limits, proofs, journal, status, .. } = *self;
        let (game_id, threads) = (self.game_id(), self.request.threads);
        let context = SearchContext { table: self.tablebases.largest(game_id), ..self.context };
        let abdada = (threads > 1).then(AbdadaTable::new);
        let shared = SolverShared {
            proofs,
            abdada: abdada.as_ref(),
            journal,
            ..SolverShared::alone(proofs)
        };
        let is_watched = AtomicBool::new(false);
        if budget >= LONG_NODES {
            proofs.prefer_huge_pages();
        }
        let work = |cancelled: &AtomicBool| {
            let counter = NodeCounter::new(limits, cancelled);
            let status = (!is_watched.swap(true, Relaxed)).then_some(status);
            let shared = SolverShared { status, ..shared };
            let mut solver = solver(context, shared, counter, budget.div_ceil(threads as u64));
            (solver.answer(board, need), solver.failure)
        };
        let heartbeat = || {
            self.reporter.heartbeat(Duration::ZERO, proofs.permille());
            status.lock().nodes = limits.nodes();
            !proofs.is_contradicted() && journal.is_none_or(|it| it.check(game_id).is_ok())
        };
        let answer;
        (answer, self.failure) = first_answer(threads, work, heartbeat)
            .unwrap_or((Err(Aborted), Some(SolverError::NoThread)));
        answer
    }
}

impl<G: FastGame> Oracle for ParallelSolver<'_, '_, G> {
    fn takes(&mut self, root: &Game, need: u32) -> Result<(u32, usize), Aborted> {
        if G::ENDS_ON_REPETITION {
            let never = AtomicBool::new(false);
            let counter = NodeCounter::new(self.limits, &never);
            let mut solver =
                solver(self.context, SolverShared::alone(self.proofs), counter, u64::MAX);
            let answer = solver.takes(root, need);
            self.failure = solver.failure;
            return answer;
        }
        let board = self.context.game.board(root.position());
        let mut attempt = self.answer_alone(&board, need);
        while attempt.is_err() {
            self.check_stop()?;
            let budget =
                nodes_before_growth(self.tablebases, self.request.position(), self.request.threads);
            match budget.filter(|_| !self.table_is_final).unwrap_or(u64::MAX) {
                0 => self.grow(),
                budget => {
                    let before = self.limits.nodes();
                    attempt = self.answer_together(&board, need, budget.max(QUICK_NODES));
                    self.tablebases.nodes_since_growth += self.limits.nodes() - before;
                }
            }
        }
        attempt.map(|answer| (answer.take, answer.pit.into()))
    }

    fn begin(&mut self, activity: Activity, candidates: &[MoveBounds]) {
        self.status.begin(activity);
        self.status.lock().nodes = self.limits.nodes();
        if self.tablebases.is_intact() {
            self.status.lock().moves = candidates.to_vec();
        }
    }

    fn narrowed(&mut self, candidates: &[MoveBounds]) {
        self.reporter.bounds(candidates, self.proofs.permille());
    }

    fn contradicted(&mut self) -> Aborted {
        self.failure = Some(SolverError::Contradiction);
        Aborted
    }

    fn check_stop(&mut self) -> Result<(), Aborted> {
        if let Some(Err(error)) = self.journal.map(|journal| journal.check(self.game_id())) {
            self.failure = Some(SolverError::Journal(error));
        }
        if self.proofs.is_contradicted() {
            return Err(self.contradicted());
        }
        if self.failure.is_some() || self.limits.is_expired() { Err(Aborted) } else { Ok(()) }
    }
}

fn solver<'a, G: FastGame>(
    context: SearchContext<'a, G>,
    shared: SolverShared<'a>,
    mut counter: NodeCounter<'a>,
    budget: u64,
) -> Solver<'a, G> {
    counter.set_budget(budget);
    Solver::new(AlphaBeta::new(context, counter), shared)
}
