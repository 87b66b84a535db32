//! Sharing work among threads, where there are any.

/// Whether a thread can be started at all.
pub(crate) const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// Called often during long work. In a JavaScript worker, which has one thread, this is where the
/// work is suspended so that messages get in.
#[inline(always)]
pub(crate) fn yield_point() {
    #[cfg(js_worker)]
    super::host::pause();
}

/// Threads that take jobs from a list. The default is the calling thread alone.
#[derive(Default)]
pub(crate) struct ThreadPool {
    #[cfg(not(target_family = "wasm"))]
    pool: Option<rayon::ThreadPool>,
}

impl ThreadPool {
    /// If the threads cannot start, the calling thread does their work.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn new(threads: usize) -> ThreadPool {
        let build = || {
            let built = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            built.inspect_err(|error| log::warn!("a thread did not start: {error}")).ok()
        };
        ThreadPool { pool: (threads > 1).then(build).flatten() }
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn new(_threads: usize) -> ThreadPool {
        ThreadPool {}
    }

    pub(crate) fn count(&self) -> usize {
        #[cfg(not(target_family = "wasm"))]
        if let Some(pool) = &self.pool {
            return pool.current_num_threads();
        }
        1
    }

    /// Starts the jobs in order, until one fails. Each thread has its own `Scratch`. A job may call
    /// this too, and idle threads then help with it.
    pub(crate) fn try_for_each<Job: Send, Scratch: Default, E: Send>(
        &self,
        jobs: Vec<Job>,
        work: impl Fn(&mut Scratch, Job) -> Result<(), E> + Send + Sync,
    ) -> Result<(), E> {
        #[cfg(not(target_family = "wasm"))]
        if let Some(pool) = self.pool.as_ref().filter(|_| jobs.len() > 1) {
            use rayon::iter::{ParallelBridge, ParallelIterator};
            return pool.install(|| {
                jobs.into_iter().par_bridge().try_for_each_init(Scratch::default, work)
            });
        }
        let mut scratch = Scratch::default();
        jobs.into_iter().try_for_each(|job| work(&mut scratch, job))
    }
}
