//! What the solver keeps from one call to the next: its hash tables, endgame tables and journal.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use super::error::SearchError;
use super::job::Job;
use super::journal::Journal;
use super::memory::{
    HashTables, default_hash_mib, default_solving_mib, default_table_mib, mebibytes,
};
use super::table_guard::TableGuard;
use crate::platform::usable_memory;
use crate::rules::{GameId, Position};
use crate::search::{Request, SearchControl};
use crate::tables::Tablebases;

/// Solves positions of any game. It takes no memory until it is used.
pub(crate) struct Solver {
    /// Of the default size when first needed, unless one was set.
    hash: Option<HashTables>,
    tablebases: Tablebases,
    /// What the endgame tables may take, if the hash tables leave that much.
    pub(super) table_bytes: u64,
    journal: Option<Journal>,
    /// The most seeds in play that [`provide`](Solver::provide) has laid the memory out for.
    provided_for: Option<u32>,
    /// Whether there is anything to forget.
    searched: bool,
}

/// The resources of a process that does nothing but solve.
#[derive(Clone, Copy)]
pub(crate) struct Provision<'a> {
    /// For the endgame table and the hash tables together, if not the default.
    pub mib: Option<usize>,
    pub threads: usize,
    /// Where the costly proofs are kept.
    pub journal: Option<&'a Path>,
}

impl Default for Solver {
    fn default() -> Solver {
        let table_bytes = mebibytes(default_table_mib());
        Solver {
            hash: None,
            tablebases: Tablebases::new(table_bytes),
            table_bytes,
            journal: None,
            provided_for: None,
            searched: false,
        }
    }
}

impl Solver {
    pub(crate) fn set_hash(&mut self, mib: usize) -> Result<(), SearchError> {
        self.hash = Some(HashTables::for_play(mib)?);
        Ok(())
    }

    pub(crate) fn set_table_memory(&mut self, mib: usize) {
        self.table_bytes = mebibytes(mib);
        self.tablebases.set_memory(self.table_bytes);
    }

    pub(crate) fn set_table_path(&mut self, path: Option<&Path>) -> Result<(), SearchError> {
        Ok(self.tablebases.open(path)?)
    }

    /// Forgets earlier searches.
    pub(crate) fn clear(&mut self) {
        if let Some(hash) = self.hash.as_mut().filter(|_| std::mem::take(&mut self.searched)) {
            hash.clear();
        }
    }

    /// Fails if the table file that was named is of no use for this position. A search does without it.
    pub(crate) fn check_table(&self, position: &Position) -> Result<(), SearchError> {
        Ok(self.tablebases.mismatch(GameId::of(position)).map_or(Ok(()), Err)?)
    }

    /// Lays out the memory for a position, unless it has been for one as large, and opens the
    /// journal. Returns how many proofs that restored.
    pub(crate) fn provide(
        &mut self,
        position: &Position,
        Provision { mib, threads, journal }: Provision,
    ) -> Result<u64, SearchError> {
        let (game_id, seeds) = (GameId::of(position), position.seeds_in_play());
        self.check_table(position)?;
        if let Some(journal) = self.journal.as_ref().filter(|_| !position.is_over()) {
            journal.check(game_id)?;
        }
        if self.provided_for >= Some(seeds) {
            return Ok(0);
        }
        // If what follows fails, the next position must open the journal again.
        (self.provided_for, self.journal) = (None, None);
        let bytes = mebibytes(mib.unwrap_or_else(default_solving_mib)).min(usable_memory());
        let hash = self.hash.insert(HashTables::for_solving(bytes, position, threads)?);
        self.table_bytes = bytes.saturating_sub(hash.bytes());
        hash.proofs.prepare(position);
        self.journal =
            journal.map(|path| Journal::open(path, game_id, &hash.proofs)).transpose()?;
        self.provided_for = Some(seeds);
        Ok(self.journal.as_ref().map_or(0, |journal| journal.restored))
    }

    /// Does `work` with the tables made ready for the request, and again if a table file changed
    /// meanwhile: see [`TableGuard`].
    pub(super) fn run<T>(
        &mut self,
        request: &Request,
        mut work: impl FnMut(Job, &mut Tablebases) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        let (position, control) = (request.position(), &SearchControl::new(request));
        loop {
            let hash = match &mut self.hash {
                Some(hash) => hash,
                none => none.insert(HashTables::for_play(default_hash_mib())?),
            };
            self.searched = true;
            hash.begin_search(position);
            let spare = usable_memory().saturating_sub(hash.bytes());
            self.tablebases.set_memory(self.table_bytes.min(spare));
            let file = self.tablebases.choose_file(GameId::of(position));
            let guard = TableGuard { file: file.as_deref(), control };
            let job = Job { request, control, hash, journal: self.journal.as_ref(), guard };
            let outcome = work(job, &mut self.tablebases);
            if guard.is_sound() {
                return outcome;
            }
            self.clear();
            control.abandoned.store(false, Relaxed);
        }
    }
}
