//! Solving a list of positions on all threads.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use crate::platform::ThreadPool;
use crate::rules::{GameId, Position};
use crate::solver::{BatchSolver, SharedTable};

/// Threads that each solve whole positions, over one table.
pub(super) struct Workshop {
    table: SharedTable,
    pool: ThreadPool,
    hash_mib: usize,
    idle: Mutex<Vec<BatchSolver>>,
}

impl Workshop {
    pub(super) fn new(
        start: &Position,
        table_work: Duration,
        table_mib: usize,
        hash_mib: usize,
        threads: usize,
    ) -> Workshop {
        let (game_id, seeds) = (GameId::of(start), start.seeds_in_play());
        let table = SharedTable::build(game_id, seeds, table_work, table_mib, threads);
        Workshop { table, pool: ThreadPool::new(threads), hash_mib, idle: Mutex::default() }
    }

    pub(super) fn map<Job: Sync, Done: Send>(
        &self,
        jobs: &[Job],
        work: impl Fn(&mut BatchSolver, &SharedTable, &Job) -> Result<Done> + Send + Sync,
    ) -> Result<Vec<Done>> {
        let mut results: Vec<Option<Done>> = jobs.iter().map(|_| None).collect();
        let idle = || self.idle.lock().expect("no holder panics");
        self.pool.try_for_each(jobs.iter().zip(&mut results).collect(), |(), (job, result)| {
            let spare = idle().pop();
            let mut solver = spare.map_or_else(|| BatchSolver::with_hash(self.hash_mib), Ok)?;
            *result = Some(work(&mut solver, &self.table, job)?);
            idle().push(solver);
            anyhow::Ok(())
        })?;
        Ok(results.into_iter().flatten().collect())
    }
}
