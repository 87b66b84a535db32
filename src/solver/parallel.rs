//! One null-window search after another on all threads, with the endgame table growing as far as it pays.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::error::{Halt, SearchError};
use super::growth::nodes_before_growth;
use super::job::{ALONE, Job};
use super::null_window::ScoreBound;
use super::oracle::Oracle;
use super::progress::{Activity, LineProgress, Progress, Publisher};
use super::threads::first_result;
use super::value::MoveBounds;
use crate::rules::Game;
use crate::rules::fast::FastGame;
use crate::search::{AbdadaTable, Aborted, RootScore, SearchStats};
use crate::tables::{BuildPool, Tablebases};

/// A search this small is over before threads could start.
const QUICK_NODES: u64 = 2000;
/// A search that may take this long is worth huge pages.
const LONG_NODES: u64 = 1 << 19;

pub(super) struct ParallelSearch<'a, G> {
    game: &'a G,
    job: Job<'a>,
    tablebases: &'a mut Tablebases,
    publisher: Publisher<'a>,
    /// Set when a layer could not be built.
    table_is_final: bool,
}

impl<'a, G: FastGame> ParallelSearch<'a, G> {
    pub(super) fn new(
        game: &'a G,
        job: Job<'a>,
        tablebases: &'a mut Tablebases,
        progress: &'a mut dyn FnMut(&Progress),
    ) -> Self {
        let publisher = Publisher::new(job.guard, &job.hash.proofs, progress);
        ParallelSearch { game, job, tablebases, publisher, table_is_final: false }
    }

    pub(super) fn guessed(&mut self, guesses: Vec<RootScore>, stats: SearchStats) {
        self.publisher.update(|now| (now.guesses, now.stats) = (guesses, stats));
    }

    pub(super) fn stats(&self) -> SearchStats {
        self.publisher.stats()
    }

    fn grow(&mut self) {
        let (Job { control, request, .. }, game_id) = (self.job, self.job.game_id());
        let pool =
            BuildPool { stopped: &|| control.is_expired(), ..BuildPool::new(request.threads) };
        let seeds = self.tablebases.largest(game_id).layers();
        self.publisher.update(|now| now.building = Some(seeds));
        let grown = self.tablebases.grow(game_id, &pool);
        log::info!(
            "layer {seeds}, at {:?} and {} nodes: {grown:?}",
            control.elapsed(),
            control.nodes()
        );
        self.table_is_final = grown.is_err();
        self.publisher.update(|now| now.building = None);
    }

    fn search_alone(&self, root: &Game, threshold: u32, budget: u64) -> Result<ScoreBound, Halt> {
        let context = self.job.context(self.game, self.tablebases.largest(self.job.game_id()));
        let mut search = self.job.proof_search(context, &ALONE);
        search.search.counter.set_budget(budget);
        search.scores(root, threshold)
    }

    fn search_together(
        &mut self,
        root: &Game,
        threshold: u32,
        budget: u64,
    ) -> Result<ScoreBound, Halt> {
        let (job, threads) = (self.job, self.job.request.threads);
        let context = job.context(self.game, self.tablebases.largest(job.game_id()));
        let abdada = (threads > 1).then(AbdadaTable::new);
        let (line, is_watched) = (LineProgress::default(), AtomicBool::new(false));
        if budget >= LONG_NODES {
            job.hash.proofs.prefer_huge_pages();
        }
        let work = |cancelled: &AtomicBool| {
            let mut search = job.proof_search(context, cancelled);
            search.shared.abdada = abdada.as_ref();
            search.shared.journal = job.journal.map(|journal| (journal, job.guard));
            search.shared.line = (!is_watched.swap(true, Relaxed)).then_some(&line);
            search.search.counter.set_budget(budget.div_ceil(threads as u64));
            search.scores(root, threshold)
        };
        let heartbeat = || {
            self.publisher.update(|now| now.share_done = line.share_done());
            check_stores(job).is_ok()
        };
        first_result(threads, work, heartbeat)?
    }
}

/// Fails if the journal cannot be written, or the proof table holds something false.
fn check_stores(job: Job) -> Result<(), SearchError> {
    job.journal.map(|journal| journal.check(job.game_id())).transpose()?;
    if job.hash.proofs.is_contradicted() { Err(SearchError::Contradiction) } else { Ok(()) }
}

impl<G: FastGame> Oracle for ParallelSearch<'_, G> {
    fn scores(&mut self, root: &Game, threshold: u32) -> Result<ScoreBound, Halt> {
        // Where a repetition ends the game, threads have no proofs to share.
        let budget = if G::ENDS_ON_REPETITION { u64::MAX } else { QUICK_NODES };
        let mut attempt = self.search_alone(root, threshold, budget);
        while let Err(Halt::Aborted(Aborted::Budget | Aborted::Cancelled)) = attempt {
            self.check_stop()?;
            let Job { request, control, .. } = self.job;
            let budget = nodes_before_growth(self.tablebases, request.position(), request.threads);
            match budget.filter(|_| !self.table_is_final).unwrap_or(u64::MAX) {
                0 => self.grow(),
                budget => {
                    let before = control.nodes();
                    attempt = self.search_together(root, threshold, budget.max(QUICK_NODES));
                    self.tablebases.nodes_since_growth += control.nodes() - before;
                }
            }
        }
        check_stores(self.job)?;
        attempt
    }

    fn begin(&mut self, activity: Activity, candidates: &[MoveBounds]) {
        self.publisher.update(|now| {
            (now.activity, now.share_done) = (activity, 0.0);
            candidates.clone_into(&mut now.moves);
        });
    }

    fn check_stop(&mut self) -> Result<(), Halt> {
        check_stores(self.job)?;
        if self.job.control.is_expired() { Err(Aborted::Limit.into()) } else { Ok(()) }
    }
}
