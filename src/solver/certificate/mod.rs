//! Writing out a proof for `sower-verify`.
//!
//! | file | does |
//! | --- | --- |
//! | `format` | the bytes of a certificate and of its parts, as `docs/formats.md` gives them |
//! | `file` | puts one on the disk, and loses nothing that was there |
//! | `strategy` | one thread's walk through a strategy, which makes a part |
//! | `pool` | what the threads share: the claims that wait for a part, and the parts that are done |
//! | `citable` | the claims that need no second proof, within a limit on memory |

mod citable;
mod file;
mod format;
mod pool;
mod strategy;

pub(crate) use file::CertificateFile;
pub(super) use format::PartWriter;
pub(crate) use format::{Certificate, check_certifiable};

use super::error::{Halt, SearchError};
use super::job::Job;
use super::null_window::NodeType;
use super::oracle::Oracle;
use super::parallel::ParallelSearch;
use super::progress::{Activity, Progress, Publisher};
use super::solve::solving;
use super::threads::first_result;
use super::workspace::Solver;
use crate::rules::fast::FastGame;
use crate::rules::{Position, with_game};
use crate::search::{Request, SearchContext};
use crate::tables::rank::compositions_up_to;
use citable::Turn;
use pool::{Claim, Pool};

/// The checker has two bytes for each endgame: 28 seeds on six pits.
const MOST_ENDGAMES: u64 = 6_000_000_000;
/// The writer has what the tables leave of the solver's memory, and at least one part in so many.
const MEMORY_SHARE: u64 = 8;

impl Solver {
    /// The certificate of bounds that were just proven, or `None` if a limit comes first. It is read off
    /// what the solve has left in the tables, or found again. `root` is the position of the whole
    /// proof, if this is a piece of one, and else the request's own.
    pub(crate) fn certify(
        &mut self,
        request: &Request,
        root: &Position,
        bounds: [i32; 2],
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Option<Certificate>, SearchError> {
        let table_bytes = self.table_bytes;
        self.run(&solving(request), |job, tablebases| {
            let wanted = endgame_seeds(root);
            // A journal spares the solve the searches that would have grown its table.
            if let Some(journal) = job.journal {
                with_game!(request.position(), |game| {
                    let mut search = ParallelSearch::new(game, job, tablebases, progress);
                    search.begin(Activity::Certifying(root.mover()), &[]);
                    search.cover(wanted, journal.nodes_restored());
                });
            }
            let table = tablebases.largest(job.game_id());
            let endgame_seeds = wanted.min(table.layers().saturating_sub(1));
            let certificate = Certificate::new(request.position(), bounds, endgame_seeds);
            let publisher = Publisher::new(job.guard, &job.hash.proofs, progress);
            let (memory, used) = (job.hash.bytes() + table_bytes, job.bytes(table));
            let spare = memory.saturating_sub(used).max(memory / MEMORY_SHARE);
            Halt::unless_failed(with_game!(request.position(), |game| {
                // The search, unlike a table, knows which of the winning moves has a short proof.
                let context = job.context(game, table.first(endgame_seeds + 1));
                write_parts(job, context, Pool::new(spare), certificate, publisher, used)
            }))
        })
    }
}

/// Where the strategies stop, if the table reaches so far. Each seed more takes about a quarter off
/// the file, and adds to the checker's own search. Without captures seeds leave one at a time, so a
/// strategy grows far faster.
fn endgame_seeds(position: &Position) -> u32 {
    let seeds = position.seeds_in_play();
    let wanted = if position.rules().no_captures() { seeds * 2 / 3 } else { seeds * 2 / 5 };
    let fits = |&seeds: &u32| compositions_up_to(2 * position.width(), seeds) <= MOST_ENDGAMES;
    (0..=wanted).rfind(fits).unwrap_or(0)
}

/// `solver_bytes` is the memory in use besides the pool's.
fn write_parts<G: FastGame>(
    job: Job,
    context: SearchContext<G>,
    pool: Pool<G>,
    mut certificate: Certificate,
    mut publisher: Publisher,
    solver_bytes: u64,
) -> Result<Certificate, Halt> {
    let position = job.request.position();
    let (board, endgame_seeds) = (context.game.board(position), certificate.endgame_seeds());
    for (side, node_type) in [(position.mover(), NodeType::Cut), (!position.mover(), NodeType::All)]
    {
        let Some(threshold) = certificate.need(position, side) else { continue };
        let (turn, total) = (Turn { board, node_type }, position.seeds_in_play());
        pool.begin(Claim { turn, threshold, total, share: 1.0 });
        let mut heartbeat = || {
            let now_at =
                (Activity::Certifying(side), pool.share_done(), solver_bytes + pool.bytes());
            publisher.update(|now| (now.activity, now.share_done, now.bytes) = now_at);
            true
        };
        heartbeat();
        let work = |cancelled: &_| {
            strategy::write(job, job.proof_search(context, cancelled), &pool, endgame_seeds)
        };
        first_result(job.request.threads, work, heartbeat)??;
    }
    certificate.parts = pool.into_parts();
    Ok(certificate)
}
