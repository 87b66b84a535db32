//! Threads that each keep an engine.

use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::engine::{BatchSolver, Searcher};

/// The searches are short, and the hash is cleared often.
const HASH_MIB: usize = 2;
const STACK_BYTES: usize = 8 << 20;

pub(super) struct WorkerEngine {
    pub searcher: Searcher,
    pub solver: BatchSolver,
}

pub(crate) struct Workers {
    pool: ThreadPool,
    engines: Vec<Mutex<WorkerEngine>>,
}

impl Workers {
    pub(crate) fn new(threads: usize) -> Result<Workers> {
        let engine = |_| {
            let mut searcher = Searcher::new();
            searcher.set_hash(HASH_MIB)?;
            Ok(Mutex::new(WorkerEngine { searcher, solver: BatchSolver::new()? }))
        };
        let engines = (0..threads).map(engine).collect::<Result<_>>()?;
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        Ok(Workers { pool: pool.context("cannot start the threads")?, engines })
    }

    pub(crate) fn threads(&self) -> usize {
        self.engines.len()
    }

    /// The results are in the order of the tasks.
    pub(super) fn map<T: Send, R: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(&mut WorkerEngine, T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let run = |task| {
            let engine = &self.engines[self.pool.current_thread_index().unwrap_or(0)];
            work(&mut engine.lock().unwrap_or_else(PoisonError::into_inner), task)
        };
        self.pool.install(|| tasks.into_par_iter().with_max_len(1).map(run).collect())
    }
}
