//! The `--threads` flag of the subcommands that can use every core.

use crate::platform::address_space::room_for_threads;
use crate::search::MAX_THREADS;

#[derive(Debug, clap::Args)]
pub(super) struct ThreadFlag {
    /// Threads to work on [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl ThreadFlag {
    pub(super) fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        self.threads.map_or_else(cores, usize::from).min(room_for_threads())
    }
}
