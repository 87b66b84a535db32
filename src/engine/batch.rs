//! Solving many positions of one game side by side, over one endgame table.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::error::SearchError;
use super::memory::{HashTables, mebibytes};
use crate::platform::usable_memory;
use crate::rules::{GameId, Move, Position, with_game};
use crate::search::{
    AlphaBeta, Conclusion, Deepening, NodeCounter, Request, SearchContext, SearchLimits,
};
use crate::solver::{Ranking, prove_every_move};
use crate::tables::{BuildPool, Tablebases};

const HASH_MIB: usize = 8;

/// The table that all threads read.
pub(crate) struct SharedTable(Tablebases);

impl SharedTable {
    /// As many layers, up to `seeds`, as fit `mib` and an estimate of `work` on one thread.
    pub(crate) fn build(
        game: GameId,
        seeds: u32,
        work: Duration,
        mib: usize,
        threads: usize,
    ) -> Self {
        let for_hash = mebibytes(2 * HASH_MIB * threads);
        let mut tables =
            Tablebases::new(mebibytes(mib).min(usable_memory().saturating_sub(for_hash)));
        let (pool, mut work_left) = (BuildPool::new(threads), work);
        while tables.largest(game).layers() <= seeds
            && let Some(left) =
                tables.growth_cost(game, 1).and_then(|cost| work_left.checked_sub(cost))
            && tables.grow(game, &pool).is_ok()
        {
            work_left = left;
        }
        SharedTable(tables)
    }
}

/// One thread's solver. Its proofs carry over from one position to the next.
pub(crate) struct BatchSolver(HashTables);

impl BatchSolver {
    pub(crate) fn new() -> Result<BatchSolver, SearchError> {
        Ok(BatchSolver(HashTables::for_play(HASH_MIB)?))
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Each move of an unfinished position with its exact margin, unless that takes over `nodes`.
    pub(crate) fn solve(
        &mut self,
        table: &SharedTable,
        position: Position,
        nodes: u64,
    ) -> Option<Vec<(Move, i32)>> {
        let (game_id, request) = (GameId::of(&position), Request::new(position).with_nodes(nodes));
        self.0.proofs.prepare(game_id);
        self.0.tt.begin_search();
        let (HashTables { tt, proofs, .. }, table) = (&self.0, table.0.largest(game_id));
        let (limits, choices, never) =
            (SearchLimits::new(&request), request.choices(), AtomicBool::new(false));
        let evaluator = request.networks.evaluator(&position);
        let effort_model = request.networks.effort_model(&position);
        let moves = with_game!(&position, |game| {
            let context =
                SearchContext { game, evaluator, effort_model, table, tt, eval_cache: None };
            // A short playing search guesses the values, so that each takes few null windows.
            let survey = Deepening {
                lines: choices.len(),
                enough_nodes: 1
                    << (position.seeds_in_play().saturating_sub(table.layers()) / 2).min(20),
                ..Deepening::new(&request, &choices, context, &limits)
            };
            let Conclusion::Estimated(guesses, _) = survey.run(None, None) else {
                unreachable!("nothing was to be proven");
            };
            let search = AlphaBeta::new(context, NodeCounter::new(&limits, &never));
            prove_every_move(search, proofs, Ranking::new(&request.game, &guesses, false))
        })?;
        let moves: Vec<_> = moves.iter().map(|found| (found.moves[0], found.at_least)).collect();
        (moves.len() == choices.len()).then_some(moves)
    }
}
