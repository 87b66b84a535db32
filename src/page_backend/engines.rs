//! The engines behind a page, wherever they run.

use super::error::RequestError;
use super::exchange::Exchange;
use crate::rules::Rules;

/// The kinds of work that should not wait for one another.
#[derive(Clone, Copy)]
pub(crate) enum Workload {
    Play,
    /// A move by the engine given with `--engine`.
    Guest,
    Advice,
    Teaching,
}

pub(crate) trait Engines {
    /// Runs `job` on an engine that is set to `rules`.
    async fn run<T: Send + 'static>(
        &self,
        workload: Workload,
        rules: Rules,
        job: impl FnOnce(&mut Exchange) -> Result<T, RequestError> + Clone + Send + 'static,
    ) -> Result<T, RequestError>;
}
