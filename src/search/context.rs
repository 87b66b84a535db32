//! What the threads of a search share.

use super::eval_cache::EvalCache;
use super::request::Request;
use super::transposition::TranspositionTable;
use crate::eval::{Evaluation, Evaluator};
use crate::tables::TableView;

pub(crate) struct SearchContext<'a, G> {
    pub game: &'a G,
    pub evaluator: Evaluator<'a>,
    pub table: TableView<'a>,
    pub tt: &'a TranspositionTable,
    pub eval_cache: Option<&'a EvalCache>,
}

impl<'a, G> SearchContext<'a, G> {
    /// With the evaluation that the request asks for, and no cache of evaluations.
    pub(crate) fn new(
        game: &'a G,
        request: &'a Request,
        table: TableView<'a>,
        tt: &'a TranspositionTable,
    ) -> Self {
        let evaluator = match request.evaluation {
            Evaluation::Network => request.networks.evaluator(request.position()),
            Evaluation::Material => Evaluator::Material,
        };
        SearchContext { game, evaluator, table, tt, eval_cache: None }
    }
}

impl<G> Clone for SearchContext<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for SearchContext<'_, G> {}
