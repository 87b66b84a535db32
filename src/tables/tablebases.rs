//! The endgame tables that a searcher holds, and how much of them each search may use.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::builder::Builder;
use super::file::TableFileError;
use super::mapped::{TableFile, open_all};
use super::narrow::narrow;
use super::pool::{BuildError, BuildPool};
use super::rank::MAX_SEEDS;
use super::table::{Table, TableView};
use crate::platform::Instant;
use crate::rules::GameId;

/// The table that needs no set-up is the largest within both of these.
const SMALL_TABLE_BYTES: u64 = 20 << 20;
const SMALL_TABLE_COST: Duration = Duration::from_millis(80);

pub(crate) struct Tablebases {
    /// The table made in memory, for the game last searched.
    made: Option<Builder>,
    files: Vec<Arc<TableFile>>,
    /// The one of them that the present search uses.
    in_use: Option<Arc<TableFile>>,
    /// Whether `files` was named as one file, which is then meant for whatever is searched.
    single_file: bool,
    memory: u64,
    /// Nodes searched in the game of the table that is being made. A layer is added when they outweigh its cost.
    pub nodes_searched: u64,
}

impl Tablebases {
    /// No tables yet, and so many bytes to make them in.
    pub(crate) fn new(memory: u64) -> Tablebases {
        Tablebases {
            made: None,
            files: Vec::new(),
            in_use: None,
            single_file: false,
            memory,
            nodes_searched: 0,
        }
    }

    pub(crate) fn set_memory(&mut self, bytes: u64) {
        self.memory = bytes;
        self.made.take_if(|made| made.table().bytes() > bytes);
    }

    pub(crate) fn open(&mut self, path: Option<&Path>) -> Result<(), TableFileError> {
        let files = path.map(open_all).transpose()?.unwrap_or_default();
        (self.files, self.in_use) = (files.into_iter().map(Arc::new).collect(), None);
        self.single_file = path.is_some_and(|path| !path.is_dir());
        Ok(())
    }

    /// Why a file that is meant for this game cannot serve it, if one cannot.
    pub(crate) fn mismatch(&self, game_id: GameId) -> Option<TableFileError> {
        let is_meant =
            |file: &&Arc<TableFile>| self.single_file || file.header().game_id == game_id;
        self.files.iter().filter(is_meant).find_map(|file| file.check(game_id).err())
    }

    /// Chooses the file for a search: the largest of the game's that has not changed. What the
    /// search finds holds only while that file [is intact](TableFile::is_intact).
    pub(crate) fn choose_file(&mut self, game_id: GameId) -> Option<Arc<TableFile>> {
        let usable = |file: &&Arc<TableFile>| file.header().game_id == game_id && file.is_intact();
        self.in_use =
            self.files.iter().filter(usable).max_by_key(|file| file.header().seeds).cloned();
        self.in_use.clone()
    }

    /// The small table, or a file's. An untimed search gets all of it, so that it repeats, and a
    /// timed one what can be built in `time`.
    pub(crate) fn for_play(
        &mut self,
        game_id: GameId,
        seeds: u32,
        time: Duration,
        stopped: &(dyn Fn() -> bool + Sync),
    ) -> TableView<'_> {
        let memory = self.memory.min(SMALL_TABLE_BYTES);
        let cost = |layers| {
            (0..layers)
                .map(|layer| game_id.layer_cost(layer))
                .fold(Duration::ZERO, Duration::saturating_add)
        };
        let small = |&layer: &u32| {
            game_id.build_bytes(layer, 1) <= memory && cost(layer + 1) <= SMALL_TABLE_COST
        };
        let layers: u32 = narrow((0..=seeds.min(MAX_SEEDS)).take_while(small).count());
        if self.file_for(game_id).is_some_and(|table| table.layers() >= layers) {
            return self.largest(game_id);
        }
        let started = Instant::now();
        // A build that runs well over its estimate is dropped, to leave time for the search.
        let stopped = || stopped() || started.elapsed() > time.saturating_add(time / 2);
        let pool = &BuildPool { stopped: &stopped, ..BuildPool::new(1) };
        let made = self.made_for(game_id);
        while made.table().layers() < layers {
            if started.elapsed().saturating_add(game_id.layer_cost(made.table().layers())) > time
                || made.grow(pool).is_err()
            {
                return made.table().whole();
            }
        }
        made.rest();
        made.table().whole().first(layers)
    }

    /// The largest table at hand.
    pub(crate) fn largest(&self, game_id: GameId) -> TableView<'_> {
        let made =
            self.made.as_ref().map(Builder::table).filter(|table| table.game_id() == game_id);
        made.into_iter()
            .chain(self.file_for(game_id))
            .max_by_key(|table| table.layers())
            .map(Table::whole)
            .unwrap_or_default()
    }

    /// What it would cost to have one layer more than [`largest`](Self::largest), if memory allows.
    pub(crate) fn growth_cost(&mut self, game_id: GameId, threads: usize) -> Option<Duration> {
        let next = self.largest(game_id).layers();
        let missing = self.made_for(game_id).table().layers()..=next;
        self.has_room(game_id, next, threads)
            .then(|| missing.map(|layer| game_id.layer_cost(layer)).sum())
    }

    pub(crate) fn has_room(&self, game_id: GameId, seeds: u32, threads: usize) -> bool {
        seeds <= MAX_SEEDS && game_id.build_bytes(seeds, threads) <= self.memory
    }

    pub(crate) fn grow(&mut self, game_id: GameId, pool: &BuildPool) -> Result<(), BuildError> {
        let next = self.largest(game_id).layers();
        let made = self.made_for(game_id);
        (made.table().layers()..=next).try_for_each(|_| made.grow(pool))
    }

    fn made_for(&mut self, game_id: GameId) -> &mut Builder {
        if self.made.take_if(|made| made.table().game_id() != game_id).is_some() {
            self.nodes_searched = 0;
        }
        self.made.get_or_insert_with(|| Builder::new(game_id))
    }

    fn file_for(&self, game_id: GameId) -> Option<&Table> {
        self.in_use.as_ref().map(|file| file.table()).filter(|table| table.game_id() == game_id)
    }
}
