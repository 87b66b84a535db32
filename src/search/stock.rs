//! The endgame tables that a searcher holds, and how much of them each search may use.

use std::path::Path;
use std::time::Duration;

use super::watch::Watch;
use super::{DEFAULT_TABLE_MIB, SettingError};
use crate::eval::Cpu;
use crate::rules::GameId;
use crate::tables::file::{self, TableFile};
use crate::tables::rank::MAX_SEEDS;
use crate::tables::{Builder, Crew, Halt, Table, TableView};

/// The table that needs no set-up is the largest within both of these.
const SMALL_TABLE_BYTES: u64 = 20 << 20;
const SMALL_TABLE_COST: Duration = Duration::from_millis(80);
/// A timed search spends at most this fraction of its time on that table.
const BUILD_SHARE: u32 = 3;

pub(super) struct Stock {
    /// The table made in memory, for the game last searched.
    made: Option<Builder>,
    files: Vec<TableFile>,
    /// Whether `files` was named as one file, which is then meant for whatever is searched.
    single_file: bool,
    memory: u64,
    /// The solver's work on the present table, over all positions, which earns the next layer.
    pub nodes_since_growth: u64,
}

impl Default for Stock {
    fn default() -> Stock {
        Stock {
            made: None,
            files: Vec::new(),
            single_file: false,
            nodes_since_growth: 0,
            memory: (DEFAULT_TABLE_MIB as u64) << 20,
        }
    }
}

impl Stock {
    pub(super) fn set_memory(&mut self, bytes: u64) {
        self.memory = bytes;
        self.made.take_if(|made| made.table().bytes() > bytes);
    }

    pub(super) fn open(&mut self, path: Option<&Path>) -> Result<(), SettingError> {
        self.files = path.map(file::open_all).transpose()?.unwrap_or_default();
        self.single_file = path.is_some_and(|path| !path.is_dir());
        Ok(())
    }

    /// Why the file that was named cannot serve this game, if it cannot.
    pub(super) fn misfit(&self, game_id: GameId) -> Option<SettingError> {
        let file = self.files.first().filter(|_| self.single_file)?;
        file.check_game(game_id).err().map(SettingError::from)
    }

    /// The small table, or a file's. An untimed search gets all of it, so that it repeats, and a
    /// timed one what there is after a fair share of its time.
    pub(super) fn for_play(&mut self, game_id: GameId, seeds: u32, watch: &Watch) -> TableView<'_> {
        let memory = self.memory.min(SMALL_TABLE_BYTES);
        let cost = |layers| {
            (0..layers)
                .map(|layer| game_id.layer_cost(layer))
                .fold(Duration::ZERO, Duration::saturating_add)
        };
        let small = |&layer: &u32| {
            game_id.build_bytes(layer, 1) <= memory && cost(layer + 1) <= SMALL_TABLE_COST
        };
        let layers = (0..=seeds.min(MAX_SEEDS)).take_while(small).count() as u32;
        if self.file_for(game_id).is_some_and(|table| table.layers() >= layers) {
            return self.largest(game_id);
        }
        let time =
            watch.allowance().map_or(Duration::MAX, |allowance| allowance.expected() / BUILD_SHARE);
        // A build that runs well over its estimate is dropped, to leave time for the search.
        let stopped = || watch.is_expired() || watch.elapsed() > time.saturating_add(time / 2);
        let crew = Crew { threads: 1, cpu: Cpu::best(), stopped: &stopped };
        let made = self.made_for(game_id);
        while made.table().layers() < layers {
            if watch.elapsed() + game_id.layer_cost(made.table().layers()) > time
                || made.grow(crew).is_err()
            {
                return made.table().whole();
            }
        }
        made.rest();
        made.table().whole().first(layers)
    }

    /// The largest table at hand.
    pub(super) fn largest(&self, game_id: GameId) -> TableView<'_> {
        let made =
            self.made.as_ref().map(Builder::table).filter(|table| table.game_id() == game_id);
        made.into_iter()
            .chain(self.file_for(game_id))
            .max_by_key(|table| table.layers())
            .map(Table::whole)
            .unwrap_or_default()
    }

    /// What it would cost to have one layer more than [`largest`](Self::largest), if memory allows.
    pub(super) fn growth_cost(&mut self, game_id: GameId, threads: usize) -> Option<Duration> {
        let next = self.largest(game_id).layers();
        let missing = self.made_for(game_id).table().layers()..=next;
        (next <= MAX_SEEDS && game_id.build_bytes(next, threads) <= self.memory)
            .then(|| missing.map(|layer| game_id.layer_cost(layer)).sum())
    }

    pub(super) fn grow(&mut self, game_id: GameId, crew: Crew) -> Result<(), Halt> {
        self.nodes_since_growth = 0;
        let next = self.largest(game_id).layers();
        let made = self.made_for(game_id);
        (made.table().layers()..=next).try_for_each(|_| made.grow(crew))
    }

    fn made_for(&mut self, game_id: GameId) -> &mut Builder {
        self.made.take_if(|made| made.table().game_id() != game_id);
        self.made.get_or_insert_with(|| Builder::new(Table::empty(game_id)))
    }

    fn file_for(&self, game_id: GameId) -> Option<&Table> {
        let tables = self.files.iter().map(TableFile::table);
        tables.filter(|table| table.game_id() == game_id).max_by_key(|table| table.layers())
    }
}
