//! The solver's other jobs, which only the command line asks for.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::error::SearchError;
use super::run::context;
use super::searcher::Searcher;
use crate::rules::{GameId, Move, with_game};
use crate::search::{Reporter, Request, SearchLimits};
use crate::solver::{Certifier, ParallelSolver, SolveStatus, proving_order};
use crate::tables::TableView;

impl Searcher {
    pub(crate) fn status(&self) -> Arc<SolveStatus> {
        Arc::clone(&self.status)
    }

    /// A certificate of the margin that was just solved, or `None` if a limit ends it first.
    pub(crate) fn certify(
        &mut self,
        request: &Request,
        margin: i32,
    ) -> Result<Option<Vec<u8>>, SearchError> {
        let position = request.position();
        self.with_intact_table(request, |searcher, limits| {
            let (hash, tablebases, _, status) = searcher.ready(position)?;
            let table = tablebases.largest(GameId::of(position));
            Ok(with_game!(position, |game| {
                let context = context(game, request, table, &hash.tt);
                Certifier { context, proofs: &hash.proofs, limits, status }
                    .certify(position, margin)
            })?)
        })
    }

    /// Bounds on the margin that tell whether it is at least `target`, unless a limit ends the
    /// search first.
    pub(crate) fn decide(
        &mut self,
        request: &Request,
        target: i32,
    ) -> Result<[i32; 2], SearchError> {
        self.with_intact_table(request, |searcher, limits| {
            let (hash, tablebases, journal, status) = searcher.ready(request.position())?;
            let mut unheard = |_: &_| ();
            let reporter = &mut Reporter::new(limits, request, &mut unheard);
            Ok(with_game!(request.position(), |game| {
                let solver = ParallelSolver {
                    context: context(game, request, TableView::default(), &hash.tt),
                    request,
                    limits,
                    proofs: &hash.proofs,
                    journal,
                    status,
                    tablebases,
                    reporter,
                    table_is_final: false,
                    failure: None,
                };
                solver.decide(target)
            })?)
        })
    }

    /// The choices, in the order in which the solver would try them for a margin of `target`.
    pub(crate) fn proving_order(
        &mut self,
        request: &Request,
        target: i32,
    ) -> Result<Vec<Move>, SearchError> {
        let (position, limits) = (request.position(), SearchLimits::new(request));
        let (hash, tablebases, ..) = self.ready(position)?;
        let (table, never) = (tablebases.largest(GameId::of(position)), AtomicBool::new(false));
        let order = with_game!(position, |game| {
            let context = context(game, request, table, &hash.tt);
            proving_order(context, &hash.proofs, &limits, &never, position, target)
        });
        self.status.lock().nodes = limits.nodes();
        Ok(order)
    }

    /// Does the job again, without the table's file, if that changed meanwhile.
    fn with_intact_table<T>(
        &mut self,
        request: &Request,
        job: impl Fn(&mut Searcher, &SearchLimits) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        let limits = SearchLimits::new(request);
        loop {
            let file = self.choose_table_file(request.position());
            let outcome = job(self, &limits);
            self.status.lock().nodes = limits.nodes();
            if file.is_none_or(|file| file.is_intact()) {
                return outcome;
            }
            self.clear();
        }
    }
}
