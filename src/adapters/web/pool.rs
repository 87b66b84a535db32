//! A bounded set of engine processes that the tabs take turns on.
//!
//! A tab gets back the engine that it used last if it can, and so keeps its tables. An engine
//! ends when that tab closes, or when it fails or will not stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Semaphore, oneshot};
use tokio::task::spawn_blocking;

use super::limits::LEAST_THINKING_TIME;
use super::link::ProcessLink;
use crate::page_backend::limits::THINKING_TIME;
use crate::page_backend::{Exchange, RequestError};
use crate::protocol::{Engine, Launch};
use crate::rules::{Game, Rules};

/// A browser tab. Tabs are compared by pointer.
#[derive(Default)]
pub(super) struct Tab {
    closed: AtomicBool,
}

struct PooledEngine {
    engine: Engine,
    rules: Option<Rules>,
    last_game: Option<Game>,
    last_user: Arc<Tab>,
}

pub(super) struct Pool {
    launch: Launch,
    size: u32,
    /// First come, first served.
    turns: Arc<Semaphore>,
    /// Each job that is running or waiting holds a clone, so the reference count is the demand.
    demand: Arc<()>,
    idle: Mutex<Vec<PooledEngine>>,
}

impl Pool {
    /// No process starts until one is needed.
    pub(super) fn new(launch: Launch, size: usize) -> Arc<Pool> {
        Arc::new(Pool {
            launch,
            size: size as u32,
            turns: Arc::new(Semaphore::new(size)),
            demand: Arc::default(),
            idle: Mutex::default(),
        })
    }

    /// Runs `job` on an engine that is set to `rules`. Dropping the future cancels the job.
    pub(super) async fn run<T: Send + 'static>(
        self: &Arc<Pool>,
        tab: &Arc<Tab>,
        rules: Rules,
        job: impl FnOnce(&mut Exchange) -> Result<T, RequestError> + Send + 'static,
    ) -> Result<T, RequestError> {
        let _counted = Arc::clone(&self.demand);
        let turn = self.turns.clone().acquire_owned().await.map_err(|_| RequestError::Abandoned)?;
        let (pool, tab) = (self.clone(), tab.clone());
        let (sender, receiver) = oneshot::channel();
        spawn_blocking(move || {
            let outcome = pool.serve(tab, rules, &|| sender.is_closed(), job);
            drop(turn);
            let _ = sender.send(outcome);
        });
        receiver.await.unwrap_or(Err(RequestError::Abandoned))
    }

    /// Ends the engines that a closed tab was the last to use. This waits for them to exit.
    pub(super) fn release(&self, tab: &Arc<Tab>) {
        tab.closed.store(true, Ordering::SeqCst);
        let used = |pooled: &mut PooledEngine| Arc::ptr_eq(&pooled.last_user, tab);
        let leaving: Vec<PooledEngine> = self.idle().extract_if(.., used).collect();
        drop(leaving);
    }

    fn serve<T>(
        &self,
        tab: Arc<Tab>,
        rules: Rules,
        is_abandoned: &dyn Fn() -> bool,
        job: impl FnOnce(&mut Exchange) -> Result<T, RequestError>,
    ) -> Result<T, RequestError> {
        let mut pooled = self.take(tab, rules)?;
        if pooled.rules.replace(rules) != Some(rules) {
            pooled.engine.set_rules(rules)?;
        }
        let PooledEngine { engine, last_game, .. } = &mut pooled;
        let engine = &mut ProcessLink { engine, is_abandoned };
        let outcome = job(&mut Exchange { engine, last_game, time: self.fair_time() });
        if matches!(outcome, Ok(_) | Err(RequestError::Refused(_))) {
            // Checked under the lock, so that `release` cannot miss the engine.
            let mut idle = self.idle();
            if !pooled.last_user.closed.load(Ordering::SeqCst) {
                idle.push(pooled);
            }
        }
        outcome
    }

    /// A change of rules clears an engine's tables, so another is started while there is room.
    fn take(&self, tab: Arc<Tab>, rules: Rules) -> Result<PooledEngine, RequestError> {
        let mut idle = self.idle();
        let fit = |pooled: &PooledEngine| {
            (pooled.rules == Some(rules), Arc::ptr_eq(&pooled.last_user, &tab))
        };
        let best = idle.iter().map(fit).enumerate().max_by_key(|&(_, fit)| fit);
        // Every other turn that is taken stands for at most one process.
        let has_room = idle.len() <= self.turns.available_permits();
        match best {
            Some((index, (same_rules, _))) if same_rules || !has_room => {
                Ok(PooledEngine { last_user: tab, ..idle.remove(index) })
            }
            _ => {
                drop(idle);
                let engine = Engine::start(&self.launch)?;
                Ok(PooledEngine { engine, rules: None, last_game: None, last_user: tab })
            }
        }
    }

    /// Searches shorten as the queue grows, so that the wait for one stays about the same.
    fn fair_time(&self) -> Duration {
        let demand = (Arc::strong_count(&self.demand) as u32 - 1).max(self.size);
        (THINKING_TIME * self.size / demand).max(LEAST_THINKING_TIME)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<PooledEngine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
