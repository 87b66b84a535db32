//! What one call of the solver works with.

use std::sync::atomic::AtomicBool;

use super::effort::EffortModel;
use super::forecast::Forecaster;
use super::journal::Journal;
use super::memory::HashTables;
use super::null_window::NullWindow;
use super::proof_search::{ProofSearch, Shared};
use super::row_bound::RowBounds;
use super::table_guard::TableGuard;
use crate::eval::Evaluation;
use crate::platform::Cpu;
use crate::rules::fast::FastGame;
use crate::rules::{GameId, Position};
use crate::search::{
    AlphaBeta, Deepening, NodeCounter, Request, RootScore, SearchContext, SearchControl,
    SearchStats,
};
use crate::tables::TableView;

/// For a search that no other thread cancels.
pub(super) static ALONE: AtomicBool = AtomicBool::new(false);

/// A guess of fewer nodes is over before threads could help.
const SHARED_GUESS: u64 = 1 << 17;
/// The estimates behind the forecast of a whole search.
const PLANNING_BUDGET: f32 = 200.0;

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

    /// What the hash tables and this endgame table hold.
    pub(super) fn bytes(self, table: TableView) -> u64 {
        let seeds = table.layers().checked_sub(1);
        self.hash.bytes() + seeds.map_or(0, |seeds| self.game_id().table_bytes(seeds))
    }

    pub(super) fn context<G>(self, game: &'a G, table: TableView<'a>) -> SearchContext<'a, G> {
        SearchContext::new(game, self.request, table, &self.hash.tt)
    }

    fn row_bounds(self) -> &'static RowBounds {
        RowBounds::within(self.game_id(), self.control.time_for_tables())
    }

    /// `None` if the game has no effort network, or the request is to use no networks.
    pub(super) fn effort_model(self, layers: u32) -> Option<EffortModel<'a>> {
        let (networks, position) = (&self.request.networks, self.request.position());
        (self.request.evaluation == Evaluation::Network).then_some(())?;
        let (network, evaluator) =
            (networks.effort_network(position)?, networks.evaluator(position));
        Some(EffortModel {
            evaluator,
            network,
            cpu: Cpu::best(),
            row_bounds: self.row_bounds(),
            layers,
        })
    }

    /// The nodes that a null-window search should take, if the game has an effort network.
    pub(super) fn forecast<G: FastGame>(
        self,
        game: &G,
        table: TableView,
        position: &Position,
        threshold: u32,
    ) -> Option<f32> {
        if G::CAN_REPEAT {
            return None;
        }
        let window = NullWindow { threshold, total: position.seeds_in_play() };
        let (model, board) = (self.effort_model(table.layers())?, game.board(position));
        Some(Forecaster::new(game, model, table).either_way(&board, window, PLANNING_BUDGET).nodes)
    }

    /// A short playing search, which orders the moves and guesses their values. A good guess saves
    /// null-window searches.
    pub(super) fn guess<G: FastGame>(
        self,
        context: SearchContext<G>,
        nodes: u64,
    ) -> (Vec<RootScore>, SearchStats) {
        let threads = if nodes >= SHARED_GUESS { self.request.threads } else { 1 };
        Deepening { threads, ..Deepening::new(self.request, context, self.control) }
            .score_every_move(nodes)
    }

    /// One thread's exact search, with no journal and no other threads until its caller adds them.
    pub(super) fn proof_search<G: FastGame>(
        self,
        context: SearchContext<'a, G>,
        cancelled: &'a AtomicBool,
    ) -> ProofSearch<'a, G> {
        let shared = Shared {
            hash: self.hash,
            effort_model: self.effort_model(context.table.layers()),
            row_bounds: self.row_bounds(),
            abdada: None,
            journal: None,
            line: None,
            thread: 0,
        };
        ProofSearch::new(AlphaBeta::new(context, NodeCounter::new(self.control, cancelled)), shared)
    }
}
