//! What one call of the solver works with.

use std::sync::atomic::AtomicBool;

use super::effort::EffortModel;
use super::journal::Journal;
use super::memory::HashTables;
use super::proof_search::{ProofSearch, Shared};
use super::table_guard::TableGuard;
use crate::rules::GameId;
use crate::rules::fast::FastGame;
use crate::search::{
    AlphaBeta, Deepening, NodeCounter, Request, RootScore, SearchContext, SearchControl,
    SearchStats,
};
use crate::tables::TableView;

/// For a search that no other thread cancels.
pub(super) static ALONE: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub request: &'a Request,
    pub control: &'a SearchControl<'a>,
    pub hash: &'a HashTables,
    pub journal: Option<&'a Journal>,
    pub guard: TableGuard<'a>,
}

impl<'a> Job<'a> {
    pub(super) fn game_id(self) -> GameId {
        GameId::of(self.request.position())
    }

    pub(super) fn context<G>(self, game: &'a G, table: TableView<'a>) -> SearchContext<'a, G> {
        SearchContext::new(game, self.request, table, &self.hash.tt)
    }

    /// A short playing search, which orders the moves and guesses their values. A good guess saves
    /// null-window searches.
    pub(super) fn guess<G: FastGame>(
        self,
        context: SearchContext<G>,
        nodes: u64,
    ) -> (Vec<RootScore>, SearchStats) {
        Deepening::new(self.request, context, self.control).score_every_move(nodes)
    }

    /// One thread's exact search, with no journal and no other threads until its caller adds them.
    pub(super) fn proof_search<G: FastGame>(
        self,
        context: SearchContext<'a, G>,
        cancelled: &'a AtomicBool,
    ) -> ProofSearch<'a, G> {
        let shared = Shared {
            proofs: &self.hash.proofs,
            effort_model: EffortModel::of(self.request),
            abdada: None,
            journal: None,
            line: None,
            verifies: true,
        };
        ProofSearch::new(AlphaBeta::new(context, NodeCounter::new(self.control, cancelled)), shared)
    }
}
