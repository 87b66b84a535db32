//! Sower's side of the protocol.
//!
//! Three threads share the work, so that none of them waits on another: `input` reads and parses,
//! `session` decides what runs when and writes every reply, and `worker` searches.

mod altered;
mod game;
mod input;
mod manual;
mod options;
mod output;
mod query;
mod reason;
mod search_job;
mod session;
mod state;
mod teaching;
mod worker;

use std::io;

pub(crate) use options::Setting;

use crate::rules::Rules;

/// Why a session ended early.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    StartingOption(String),
    #[error("line {line}: {cause}")]
    Strict { line: usize, cause: String },
    #[error("the search ended with an internal error")]
    WorkerLost,
}

/// Speaks the protocol on stdin and stdout until `quit` or the end of the input.
///
/// The tables are never freed, since the process is about to exit and that is quicker.
pub(crate) fn serve(rules: Rules, settings: &[Setting], strict: bool) -> Result<(), Failure> {
    let state = state::State::new(rules, settings).map_err(Failure::StartingOption)?;
    let worker = worker::Worker::spawn(state.shared_searcher())?;
    session::Session::new(state, worker, output::Output::new(strict), input::spawn()?).run()
}
