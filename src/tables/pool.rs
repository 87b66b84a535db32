//! The threads and the memory that a build works with.

use crate::platform::{Cpu, OutOfMemory, Pages, ThreadPool};
use crate::rules::GameId;

/// Smaller layers are those of timed play, which cannot wait for huge pages.
const HUGE_LAYER_BYTES: u64 = 12 << 20;

/// Why a layer was not finished.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BuildError {
    #[error("the build was stopped")]
    Stopped,
    #[error("{0} has no endgame tables")]
    NoBuilder(GameId),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

/// Who builds, and when they give up.
pub(crate) struct BuildPool<'a> {
    pub threads: ThreadPool,
    pub cpu: Cpu,
    /// Asked every millisecond or so. Once true, it must stay true.
    pub stopped: &'a (dyn Fn() -> bool + Sync),
}

impl BuildPool<'_> {
    /// A pool that is never stopped.
    pub(crate) fn new(threads: usize) -> BuildPool<'static> {
        BuildPool { threads: ThreadPool::new(threads), cpu: Cpu::best(), stopped: &|| false }
    }

    /// Touches fresh memory a little at a time. A pass that strides across it all would wait for
    /// every page before it could stop.
    pub(super) fn prefault(&self, fresh: &mut [u8]) -> Result<(), BuildError> {
        self.for_each(fresh.chunks_mut(2 << 20), |stretch| {
            stretch.iter_mut().step_by(4096).for_each(|byte| *byte = 0);
            Ok(())
        })
    }

    /// Shares the jobs among the threads, until the build is stopped.
    pub(super) fn for_each<Job: Send>(
        &self,
        jobs: impl Iterator<Item = Job>,
        work: impl Fn(Job) -> Result<(), BuildError> + Sync,
    ) -> Result<(), BuildError> {
        self.threads.try_for_each(jobs.collect(), |(): &mut (), job| {
            self.check_stop().and_then(|()| work(job))
        })
    }

    pub(crate) fn check_stop(&self) -> Result<(), BuildError> {
        if (self.stopped)() { Err(BuildError::Stopped) } else { Ok(()) }
    }
}

pub(super) fn table_pages(bytes: u64) -> Result<Pages, OutOfMemory> {
    let pages = Pages::zeroed(bytes)?;
    if bytes > HUGE_LAYER_BYTES {
        pages.prefer_huge_pages();
    }
    Ok(pages)
}
