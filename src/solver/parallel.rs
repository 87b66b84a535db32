//! One null-window search after another on all threads, with the endgame table growing as far as it pays.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::error::{Halt, SearchError};
use super::growth::{Allowance, nodes_before_growth, table_limit};
use super::job::{ALONE, Job};
use super::null_window::ScoreBound;
use super::oracle::Oracle;
use super::progress::{Activity, LineProgress, Progress, Publisher};
use super::threads::first_result;
use super::value::MoveBounds;
use crate::rules::Game;
use crate::rules::fast::FastGame;
use crate::search::{AbdadaTable, Aborted, RootScore, SearchStats};
use crate::tables::{BuildPool, TableView, Tablebases};

/// A search this small is over before threads could start.
const QUICK_NODES: u64 = 2000;
/// A search that may take this long is worth huge pages.
const LONG_NODES: u64 = 1 << 19;

pub(super) const NO_PAUSE: (u64, Duration) = (u64::MAX, Duration::MAX);

pub(super) struct ParallelSearch<'a, G> {
    game: &'a G,
    job: Job<'a>,
    tablebases: &'a mut Tablebases,
    publisher: Publisher<'a>,
    /// Set when a layer could not be built.
    table_is_final: bool,
    allowance: Allowance,
    /// The nodes and the time, since the solve began, at which a search halts with [`Aborted::Budget`].
    pub pause: (u64, Duration),
}

impl<'a, G: FastGame> ParallelSearch<'a, G> {
    pub(super) fn new(
        game: &'a G,
        job: Job<'a>,
        tablebases: &'a mut Tablebases,
        progress: &'a mut dyn FnMut(&Progress),
    ) -> Self {
        let publisher = Publisher::new(job.guard, &job.hash.proofs, progress);
        let allowance = Allowance { until: job.request.limits.movetime, bytes: u64::MAX };
        let (table_is_final, pause) = (false, NO_PAUSE);
        ParallelSearch { game, job, tablebases, publisher, table_is_final, allowance, pause }
    }

    /// Leaves the request's time after `deadline` to others, and builds at most `table_bytes`.
    pub(super) fn end_by(&mut self, deadline: Duration, table_bytes: u64) {
        self.allowance = Allowance { until: Some(deadline), bytes: table_bytes };
        self.pause.1 = deadline;
    }

    pub(super) fn guessed(&mut self, guesses: Vec<RootScore>, stats: SearchStats) {
        let plan = table_limit(self.tablebases, self.job);
        self.publisher
            .update(|now| (now.guesses, now.stats, now.table_limit) = (guesses, stats, plan));
    }

    /// New estimates of the root's moves, from about so many more nodes.
    pub(super) fn guess(&self, nodes: u64) -> Vec<RootScore> {
        self.job.guess(self.job.context(self.game, self.table()), self.nodes() + nodes).0
    }

    pub(super) fn nodes(&self) -> u64 {
        self.job.control.nodes()
    }

    pub(super) fn stats(&self) -> SearchStats {
        self.publisher.stats()
    }

    fn grow(&mut self) {
        let (Job { control, request, .. }, game_id) = (self.job, self.job.game_id());
        let until = self.allowance.until.unwrap_or(Duration::MAX);
        let stopped = || control.is_expired() || control.elapsed() >= until;
        let pool = BuildPool { stopped: &stopped, ..BuildPool::new(request.threads) };
        let seeds = self.tablebases.largest(game_id).layers();
        self.publisher.update(|now| now.building = Some(seeds));
        let grown = self.tablebases.grow(game_id, &pool);
        log::info!(
            "layer {seeds}, at {:?} and {} nodes: {grown:?}",
            control.elapsed(),
            control.nodes()
        );
        self.table_is_final = grown.is_err();
        let bytes = self.job.bytes(self.table());
        self.publisher.update(|now| (now.building, now.bytes) = (None, bytes));
    }

    /// Grows the table to so many seeds, as far as the limits allow, and while a layer costs no more
    /// than `node_limit`.
    pub(super) fn cover(&mut self, seeds: u32, node_limit: u64) {
        while seeds <= self.job.game_id().most_table_seeds()
            && self.table().layers() <= seeds
            && !self.table_is_final
            && nodes_before_growth(self.tablebases, self.job, None, self.allowance)
                .is_some_and(|cost| cost <= node_limit)
        {
            self.grow();
        }
    }

    pub(super) fn table(&self) -> TableView<'_> {
        self.tablebases.largest(self.job.game_id())
    }

    fn search_alone(&self, root: &Game, threshold: u32, budget: u64) -> Result<ScoreBound, Halt> {
        let context = self.job.context(self.game, self.table());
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
        let (job, threads, deadline) = (self.job, self.job.request.threads, self.pause.1);
        let context = job.context(self.game, self.tablebases.largest(job.game_id()));
        let abdada = (threads > 1).then(AbdadaTable::new);
        let (line, started) = (LineProgress::default(), AtomicUsize::new(0));
        if budget >= LONG_NODES {
            job.hash.proofs.prefer_huge_pages();
            job.hash.forecasts.prefer_huge_pages();
        }
        let work = |cancelled: &AtomicBool| {
            let mut search = job.proof_search(context, cancelled);
            search.shared.abdada = abdada.as_ref();
            search.shared.journal = job.journal.map(|journal| (journal, job.guard));
            search.shared.thread = started.fetch_add(1, Relaxed);
            search.shared.line = (search.shared.thread == 0).then_some(&line);
            search.search.counter.set_budget(budget.div_ceil(threads as u64));
            search.search.counter.deadline = deadline;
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
        let mut attempt = self.search_alone(root, threshold, QUICK_NODES);
        if G::ENDS_ON_REPETITION && attempt.is_err() {
            // Threads have no proofs to share here.
            let node_limit = self.job.request.limits.nodes.unwrap_or(u64::MAX);
            self.cover(root.position().seeds_in_play(), node_limit);
            attempt = self.search_alone(root, threshold, u64::MAX);
        }
        while let Err(Halt::Aborted(Aborted::Budget | Aborted::Cancelled)) = attempt {
            self.check_stop()?;
            let (before, control) = (self.nodes(), self.job.control);
            if before >= self.pause.0 || control.elapsed() >= self.pause.1 {
                return Err(Aborted::Budget.into());
            }
            let table = self.tablebases.largest(self.job.game_id());
            let forecast = self.job.forecast(self.game, table, root.position(), threshold);
            let budget = nodes_before_growth(self.tablebases, self.job, forecast, self.allowance);
            match budget.filter(|_| !self.table_is_final).unwrap_or(u64::MAX) {
                0 => self.grow(),
                budget => {
                    let budget = budget.min(self.pause.0 - before).max(QUICK_NODES);
                    attempt = self.search_together(root, threshold, budget);
                    self.tablebases.nodes_searched += self.nodes() - before;
                }
            }
        }
        check_stores(self.job)?;
        attempt
    }

    fn begin(&mut self, activity: Activity, candidates: &[MoveBounds]) {
        let bytes = self.job.bytes(self.table());
        self.publisher.update(|now| {
            (now.activity, now.share_done, now.bytes) = (activity, 0.0, bytes);
            candidates.clone_into(&mut now.moves);
        });
    }

    fn check_stop(&mut self) -> Result<(), Halt> {
        check_stores(self.job)?;
        if self.job.control.is_expired() { Err(Aborted::Limit.into()) } else { Ok(()) }
    }
}
