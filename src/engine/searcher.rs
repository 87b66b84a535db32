//! What outlives one search, and the calls that start one.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::error::SearchError;
use super::memory::{HashTables, default_hash_mib, default_table_mib, mebibytes};
use super::run::SearchRun;
use super::solution::Solution;
use crate::platform::usable_memory;
use crate::protocol::Bound;
use crate::rules::fast::FastGame;
use crate::rules::{GameId, Position, with_game};
use crate::search::{PvLine, Reporter, Request, SearchLimits, SearchResult};
use crate::solver::{Journal, SolveStatus};
use crate::tables::{TableFile, Tablebases};

/// The engine: its hash tables and endgame tables, which carry over from one search to the next.
/// It plays any game, and takes no memory until it is used.
///
/// ```
/// # use sower::engine::{Request, Searcher};
/// # use sower::rules::{Position, Rules};
/// # let start = Position::start(Rules::default());
/// let mut searcher = Searcher::new();
/// let result = searcher.search(Request::new(start).with_depth(10))?;
/// assert_eq!(result.best_move(), Some("3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Searcher {
    /// Of the default size when first needed, unless one was set.
    hash: Option<HashTables>,
    tablebases: Tablebases,
    /// What the endgame tables may take, if the hash tables leave that much.
    table_bytes: u64,
    journal: Option<Journal>,
    pub(super) status: Arc<SolveStatus>,
    /// Whether there is anything to forget.
    searched: bool,
}

impl Default for Searcher {
    fn default() -> Searcher {
        Searcher::new()
    }
}

impl std::fmt::Debug for Searcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}

impl Searcher {
    /// A searcher with 64 MiB of hash, which may build 2 GiB of endgame tables for a solve. Both
    /// are less where the machine or the container is small.
    ///
    /// ```
    /// # use sower::engine::{Request, Searcher};
    /// # use sower::rules::{Position, Rules};
    /// # let start = Position::start(Rules::default());
    /// let mut searcher = Searcher::new();
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new() -> Searcher {
        let table_bytes = mebibytes(default_table_mib());
        Searcher {
            hash: None,
            tablebases: Tablebases::new(table_bytes),
            table_bytes,
            journal: None,
            status: Arc::default(),
            searched: false,
        }
    }

    /// Finds the best move. It gives one however soon it is stopped.
    ///
    /// ```
    /// # use sower::engine::{Request, Searcher};
    /// # use sower::rules::{Position, Rules};
    /// # let start = Position::start(Rules::default());
    /// let result = Searcher::new().search(Request::new(start).with_nodes(10_000))?;
    /// assert!(result.lines[0].centiseeds > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(&mut self, request: impl Into<Request>) -> Result<SearchResult, SearchError> {
        self.search_with_progress(request, |_| ())
    }

    /// [`search`](Searcher::search), showing `progress` each line as it is found, on this thread.
    ///
    /// ```
    /// # use sower::engine::{Request, Searcher};
    /// # use sower::rules::{Position, Rules};
    /// # let start = Position::start(Rules::default());
    /// let mut depths = Vec::new();
    /// let request = Request::new(start).with_depth(3);
    /// Searcher::new().search_with_progress(request, |line| depths.push(line.depth))?;
    /// assert_eq!(depths, [1, 2, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search_with_progress(
        &mut self,
        request: impl Into<Request>,
        mut progress: impl FnMut(&PvLine),
    ) -> Result<SearchResult, SearchError> {
        self.run(&request.into(), &mut progress)
    }

    /// Proves the exact value, or fails with [`SearchError::Unsolved`]: it never gives an estimate.
    ///
    /// ```
    /// # use sower::engine::{Request, Searcher};
    /// # use sower::rules::{Position, Rules};
    /// # let start = Position::start(Rules::default());
    /// let position = Position::from_fen("0,0,0,0,1,3/0,0,1,0,0,0 14 29 s", Rules::default())?;
    /// assert!(Searcher::new().solve(position)?.margin < 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&mut self, request: impl Into<Request>) -> Result<Solution, SearchError> {
        self.solve_with_progress(request, |_| ())
    }

    /// [`solve`](Searcher::solve), showing `progress` a first estimate, then each bound as it is proven.
    ///
    /// ```
    /// # use sower::engine::{Request, Searcher};
    /// # use sower::rules::{Position, Rules};
    /// # let start = Position::start(Rules::default());
    /// let position = Position::from_fen("3,3,3,3/3,3,3,3", Rules::default())?;
    /// Searcher::new().solve_with_progress(position, |line| {
    ///     println!("{:?} {}", line.bound, line.centiseeds / 100);
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_with_progress(
        &mut self,
        request: impl Into<Request>,
        mut progress: impl FnMut(&PvLine),
    ) -> Result<Solution, SearchError> {
        let mut request = request.into();
        request.limits.solve = true;
        let [mut at_least, mut at_most] = request.position().possible_margins();
        let result = self.run(&request, &mut |line| {
            match line.bound {
                Bound::Lower => at_least = line.centiseeds / 100,
                Bound::Upper => at_most = line.centiseeds / 100,
                Bound::Estimate | Bound::Proven => {}
            }
            progress(line);
        })?;
        match result.lines.iter().all(|line| line.bound == Bound::Proven) {
            true => Ok(Solution::new(request.position(), result)),
            false => Err(SearchError::Unsolved { at_least, at_most }),
        }
    }

    /// Sets the size of the hash tables in MiB, and empties them.
    ///
    /// ```
    /// # use sower::engine::{Request, Searcher};
    /// # use sower::rules::{Position, Rules};
    /// # let start = Position::start(Rules::default());
    /// let mut searcher = Searcher::new();
    /// searcher.set_hash(256)?;
    /// assert!(searcher.set_hash(usize::MAX).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_hash(&mut self, mib: usize) -> Result<(), SearchError> {
        self.hash = Some(HashTables::for_play(mib)?);
        Ok(())
    }

    /// Sets the MiB that a solve may spend on endgame tables, as far as the machine has them.
    ///
    /// ```
    /// # use sower::engine::{Request, Searcher};
    /// # use sower::rules::{Position, Rules};
    /// # let start = Position::start(Rules::default());
    /// Searcher::new().set_table_memory(8192);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_table_memory(&mut self, mib: usize) {
        self.table_bytes = mebibytes(mib);
        self.tablebases.set_memory(self.table_bytes);
    }

    /// Uses a file from `sower tables build`, or a folder of them, or with `None` no file. A table
    /// serves only its own game, and is no longer used once its file changes.
    ///
    /// ```
    /// # use sower::engine::{Request, Searcher};
    /// # use sower::rules::{Position, Rules};
    /// # let start = Position::start(Rules::default());
    /// assert!(Searcher::new().set_table_path(Some("missing.sowtb".as_ref())).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_table_path(&mut self, path: Option<&Path>) -> Result<(), SearchError> {
        Ok(self.tablebases.open(path)?)
    }

    /// Forgets earlier searches, so that the next goes as on a new searcher.
    ///
    /// ```
    /// # use sower::engine::{Request, Searcher};
    /// # use sower::rules::{Position, Rules};
    /// # let start = Position::start(Rules::default());
    /// let (mut searcher, request) = (Searcher::new(), Request::new(start).with_depth(8));
    /// let nodes = searcher.search(request.clone())?.lines[0].nodes;
    /// searcher.clear();
    /// assert_eq!(searcher.search(request)?.lines[0].nodes, nodes);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clear(&mut self) {
        if let Some(hash) = self.hash.as_mut().filter(|_| std::mem::take(&mut self.searched)) {
            hash.clear();
        }
    }

    /// Shares `mib` between the endgame table and the hash tables, as suits solving alone.
    pub(crate) fn set_solving_memory(
        &mut self,
        mib: usize,
        position: &Position,
        threads: usize,
    ) -> Result<(), SearchError> {
        let bytes = mebibytes(mib).min(usable_memory());
        let hash = HashTables::for_solving(bytes, position, threads)?;
        self.table_bytes = bytes.saturating_sub(hash.bytes());
        self.hash = Some(hash);
        Ok(())
    }

    /// Why the table file that was named is of no use for this position. A search does without it.
    pub(crate) fn table_misfit(&self, position: &Position) -> Option<SearchError> {
        self.tablebases.misfit(GameId::of(position)).map(SearchError::from)
    }

    /// Fails if there is a journal and it cannot take this position's proofs.
    pub(crate) fn check_journal(&self, position: &Position) -> Result<(), SearchError> {
        Ok(self.journal.iter().try_for_each(|journal| journal.check(GameId::of(position)))?)
    }

    /// Keeps the costly proofs of this position's game in a file. Returns how many it held.
    pub(crate) fn open_journal(
        &mut self,
        path: &Path,
        position: &Position,
    ) -> Result<u64, SearchError> {
        self.journal = None;
        let hash = prepared(&mut self.hash, position)?;
        let (journal, restored) = Journal::open(path, GameId::of(position), &hash.proofs)?;
        self.journal = Some(journal);
        Ok(restored)
    }

    fn run(
        &mut self,
        request: &Request,
        progress: &mut dyn FnMut(&PvLine),
    ) -> Result<SearchResult, SearchError> {
        let (position, choices) = (request.position(), request.choices());
        if choices.is_empty() {
            return Ok(SearchResult::default());
        }
        let limits = SearchLimits::new(request);
        // What comes of a table file that changes meanwhile is never shown or kept: the search
        // starts again without that file, on the same clock.
        loop {
            let file = self.choose_table_file(position);
            let is_sound = || file.as_ref().is_none_or(|file| file.is_intact());
            let mut sink = |line: &PvLine| match is_sound() {
                true => progress(line),
                false => limits.abandoned.store(true, Relaxed),
            };
            let mut reporter = Reporter::new(&limits, request, &mut sink);
            let outcome = with_game!(position, |game| {
                let (choices, limits, reporter) = (&choices, &limits, &mut reporter);
                self.dispatch(SearchRun { game, request, choices, limits, reporter })
            });
            if is_sound() {
                return outcome.map(|()| reporter.finish());
            }
            self.clear();
            limits.abandoned.store(false, Relaxed);
        }
    }

    pub(super) fn choose_table_file(&mut self, position: &Position) -> Option<Arc<TableFile>> {
        let file = self.tablebases.choose_file(GameId::of(position));
        if let Some(journal) = &mut self.journal {
            journal.table_file = file.clone();
        }
        file
    }

    /// What a search at full strength works with, made ready for the position.
    pub(super) fn ready(
        &mut self,
        position: &Position,
    ) -> Result<(&HashTables, &mut Tablebases, Option<&Journal>, &SolveStatus), SearchError> {
        self.searched = true;
        let hash = prepared(&mut self.hash, position)?;
        hash.tt.begin_search();
        self.tablebases
            .set_memory(self.table_bytes.min(usable_memory().saturating_sub(hash.bytes())));
        Ok((hash, &mut self.tablebases, self.journal.as_ref(), &self.status))
    }

    fn dispatch<'a, G: FastGame>(
        &'a mut self,
        run: SearchRun<'a, '_, G>,
    ) -> Result<(), SearchError> {
        let Request { rating, limits, .. } = run.request;
        if let Some(rating) = rating.filter(|_| !limits.solve) {
            return run.play_handicapped(rating);
        }
        let (hash, tablebases, journal, status) = self.ready(run.request.position())?;
        // A proof has no depth, so under a depth limit it is only tried along the way.
        if limits.solve && limits.depth.is_none() {
            run.solve(hash, tablebases, journal, status)
        } else {
            run.play(hash, tablebases);
            Ok(())
        }
    }
}

/// The hash tables, made ready for the position's game.
fn prepared<'a>(
    hash: &'a mut Option<HashTables>,
    position: &Position,
) -> Result<&'a mut HashTables, SearchError> {
    let hash = match hash {
        Some(hash) => hash,
        None => hash.insert(HashTables::for_play(default_hash_mib())?),
    };
    hash.proofs.prepare(GameId::of(position));
    Ok(hash)
}
