//! Solving many positions of one game side by side, over one endgame table.

use std::time::Duration;

use super::error::{Halt, SearchError};
use super::job::{ALONE, Job};
use super::memory::{HashTables, mebibytes};
use super::mtdf::Mtdf;
use super::table_guard::TableGuard;
use super::value::Goal;
use crate::platform::usable_memory;
use crate::rules::{Game, GameId, Move, with_game};
use crate::search::{Request, SearchControl};
use crate::tables::{BuildPool, TableView, Tablebases};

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
        BatchSolver::with_hash(HASH_MIB)
    }

    pub(crate) fn with_hash(mib: usize) -> Result<BatchSolver, SearchError> {
        Ok(BatchSolver(HashTables::for_play(mib)?))
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Each move of an unfinished position with its exact margin, unless that takes over `nodes`.
    pub(crate) fn solve(
        &mut self,
        table: &SharedTable,
        game: impl Into<Game>,
        nodes: u64,
    ) -> Option<Vec<(Move, i32)>> {
        self.run(Request::new(game).with_nodes(nodes), |job| {
            job.solve_every_move(table.0.largest(job.game_id()), u64::MAX).ok()
        })
    }

    /// A move that gives at least `target`, unless there is none or its proof takes over `nodes`.
    /// A proof that is forecast to take so many is not begun.
    #[cfg(feature = "cli")]
    pub(crate) fn witness(
        &mut self,
        table: &SharedTable,
        position: crate::rules::Position,
        target: i32,
        nodes: u64,
    ) -> Option<Move> {
        use super::oracle::{Oracle, threshold_for};
        self.run(Request::new(position).with_nodes(nodes), |job| {
            let table = table.0.largest(job.game_id());
            let threshold = threshold_for(&position, target).cast_unsigned();
            with_game!(&position, |game| {
                if (1..=position.seeds_in_play()).contains(&threshold)
                    && job.forecast(game, table, &position, threshold) > Some(nodes as f32 / 4.0)
                {
                    return None;
                }
                let mut search = job.proof_search(job.context(game, table), &ALONE);
                let found = search.reaches(&job.request.game, target).ok()?;
                found.witness.filter(|_| found.margin >= target)
            })
        })
    }

    fn run<T>(&mut self, request: Request, work: impl FnOnce(Job) -> T) -> T {
        let (request, control) = (&request, &SearchControl::new(&request));
        self.0.begin_search(request.position());
        let guard = TableGuard { file: None, control };
        work(Job { request, control, hash: &self.0, journal: None, guard })
    }
}

impl<'a> Job<'a> {
    /// Each move's exact margin, on this thread alone. The first guess starts no depth after `guess_nodes`.
    pub(super) fn solve_every_move(
        self,
        table: TableView<'a>,
        guess_nodes: u64,
    ) -> Result<Vec<(Move, i32)>, Halt> {
        let position = self.request.position();
        let gap = position.seeds_in_play().saturating_sub(table.layers());
        let moves = with_game!(position, |game| {
            let context = self.context(game, table);
            let (guesses, _) = self.guess(context, guess_nodes.min(1 << (gap / 2).min(20)));
            let mut mtdf = Mtdf::new(&self.request.game, &guesses, Goal::Margin);
            mtdf.settle(&mut self.proof_search(context, &ALONE), usize::MAX)?;
            mtdf.into_settled()
        });
        Ok(moves.iter().map(|found| (found.moves[0], found.at_least)).collect())
    }
}
