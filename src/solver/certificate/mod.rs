//! Writing out a proof for `sower-verify`, as `docs/formats.md` gives it.

mod file;
mod strategy;

pub(crate) use file::CertificateFile;

use super::error::{Halt, SearchError};
use super::progress::{Progress, Publisher};
use super::solve::solving;
use super::workspace::Solver;
use crate::rules::with_game;
use crate::search::Request;

impl Solver {
    /// The certificate of the margin that was just solved, or `None` if a limit comes first.
    pub(crate) fn certify(
        &mut self,
        request: &Request,
        margin: i32,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Option<Vec<u8>>, SearchError> {
        self.run(&solving(request), |job, tablebases| {
            let table = tablebases.largest(job.game_id());
            let publisher = Publisher::new(job.guard, &job.hash.proofs, progress);
            Halt::unless_failed(with_game!(request.position(), |game| {
                strategy::write(job, job.context(game, table), margin, publisher)
            }))
        })
    }
}
