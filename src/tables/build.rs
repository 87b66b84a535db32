//! Growing a table a layer at a time, on several threads.

use std::sync::Mutex;
use std::time::Duration;

use super::rank::{MAX_SEEDS, spreads};
use super::{OutOfMemory, Table, avalanche, kalah, kiothi, prefer_huge_pages, zeroed_pages};
use crate::eval::Cpu;
use crate::rules::GameId;
use crate::rules::TableBuilder;

/// Smaller layers are those of timed play, which cannot wait for huge pages.
const HUGE_LAYER_BYTES: u64 = 12 << 20;

/// Who builds, and when they give up.
#[derive(Clone, Copy)]
pub(crate) struct Crew<'a> {
    pub threads: usize,
    pub cpu: Cpu,
    /// Asked every millisecond or so. Once true, it must stay true.
    pub stopped: &'a (dyn Fn() -> bool + Sync),
}

impl Crew<'_> {
    pub(crate) fn unstoppable(threads: usize) -> Crew<'static> {
        Crew { threads, cpu: Cpu::best(), stopped: &|| false }
    }

    /// Does every job, in order of arrival. Each thread has its own `Scratch`.
    pub(crate) fn share<Job: Send, Scratch: Default, E: Send>(
        self,
        jobs: Vec<Job>,
        work: impl Fn(Job, &mut Scratch) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let helpers = self.threads.min(jobs.len()).saturating_sub(1);
        let jobs = Mutex::new(jobs.into_iter());
        let next = || jobs.lock().expect("taking a job cannot panic").next();
        let run = || {
            let mut scratch = Scratch::default();
            std::iter::from_fn(next).try_for_each(|job| work(job, &mut scratch))
        };
        std::thread::scope(|scope| {
            // A thread that cannot start leaves its share to the others.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, run).ok();
            let helpers: Vec<_> = (0..helpers).filter_map(spawn).collect();
            run()?;
            helpers.into_iter().try_for_each(|helper| helper.join().expect("a builder panicked"))
        })
    }

    /// Touches fresh memory a little at a time. A pass that strides across it all would wait for
    /// every page before it could stop.
    pub(super) fn bring_in(self, fresh: &mut [u8]) -> Result<(), Halt> {
        fresh.chunks_mut(256 << 10).try_for_each(|stretch| {
            stretch.iter_mut().step_by(4096).for_each(|byte| *byte = 0);
            self.go_on()
        })
    }

    pub(crate) fn go_on(self) -> Result<(), Halt> {
        if (self.stopped)() { Err(Halt::Stopped) } else { Ok(()) }
    }
}

/// Why a layer was not finished.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Halt {
    #[error("the build was stopped")]
    Stopped,
    #[error("{0} has no endgame tables")]
    NoBuilder(GameId),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

/// The two matrices of a layer that lead to one another by moves that score nothing.
pub(super) struct Pair<'a> {
    /// The seeds on the two rows, `few <= many`.
    pub few: u32,
    pub many: u32,
    /// The positions in which the row of `many` seeds is to move.
    pub many_to_move: &'a mut [u8],
    /// `None` when the rows hold the same number, and the matrix is its own partner.
    pub few_to_move: Option<&'a mut [u8]>,
}

/// A table in the making, with what its next layers can reuse.
pub(crate) struct Builder {
    table: Table,
    rows: Vec<kalah::Rows>,
}

impl Builder {
    pub(crate) fn new(table: Table) -> Builder {
        Builder { table, rows: Vec::new() }
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// Frees what only further layers would need. They can still be built.
    pub(crate) fn rest(&mut self) {
        self.rows = Vec::new();
    }

    /// Adds the next layer. If it halts, the table stays as it was.
    pub(crate) fn grow(&mut self, crew: Crew) -> Result<(), Halt> {
        let (game_id, seeds) = (self.table.game_id, self.table.layers());
        let bytes = if seeds <= MAX_SEEDS { game_id.layer_bytes(seeds) } else { u64::MAX };
        let mut layer = table_pages(bytes)?;
        let done = self.table.whole();
        match game_id.definition().table_builder {
            Some(TableBuilder::ByRow) => {
                kalah::list_rows(&mut self.rows, game_id, seeds, crew)?;
                kalah::fill(pairs(game_id, seeds, &mut layer), &self.rows, done, crew)?;
            }
            Some(TableBuilder::ByPosition) => {
                avalanche::fill(pairs(game_id, seeds, &mut layer), game_id, done, crew)?
            }
            Some(TableBuilder::ByMovesLeft) => kiothi::fill(&mut layer, game_id, done, crew)?,
            None => return Err(Halt::NoBuilder(game_id)),
        }
        self.table.push(layer.make_read_only().map_err(|_| OutOfMemory(bytes))?);
        Ok(())
    }
}

pub(super) fn table_pages(bytes: u64) -> Result<memmap2::MmapMut, OutOfMemory> {
    let pages = zeroed_pages(bytes)?;
    if bytes > HUGE_LAYER_BYTES {
        prefer_huge_pages(&pages);
    }
    Ok(pages)
}

/// Fills in the finished games of a layer, and splits the rest into pairs, the largest first.
fn pairs(game_id: GameId, seeds: u32, mut layer: &mut [u8]) -> Vec<Pair<'_>> {
    let mut matrices = Vec::new();
    for mine in 0..=seeds {
        let matrix;
        (matrix, layer) = layer.split_at_mut(game_id.matrix_bytes(mine, seeds - mine) as usize);
        matrices.push(Some(matrix));
    }
    let mut matrix = |mine: u32| matrices[mine as usize].take();
    matrix(seeds).into_iter().for_each(|all_mine| all_mine.fill(seeds as u8));
    let pair = |few| {
        let many = seeds - few;
        Some(Pair { few, many, many_to_move: matrix(many)?, few_to_move: matrix(few) })
    };
    (1..=seeds / 2).rev().filter_map(pair).collect()
}

impl GameId {
    /// Roughly how long one thread takes over a layer. It is a fixed formula, not a measurement,
    /// so that what follows from it is the same on every machine.
    pub(crate) fn layer_cost(self, seeds: u32) -> Duration {
        let (per_byte, per_row) = match self.definition().table_builder {
            Some(TableBuilder::ByRow) => (3, 50 * self.width() as u64),
            Some(TableBuilder::ByPosition) => (40, 0),
            Some(TableBuilder::ByMovesLeft) => (4, 0),
            None => return Duration::MAX,
        };
        let listing = spreads(self.width(), seeds).saturating_mul(per_row);
        Duration::from_nanos(
            self.layer_bytes(seeds).saturating_mul(per_byte).saturating_add(listing),
        )
    }

    /// The memory that building up to `seeds` needs at its peak, the table included.
    pub(crate) fn build_bytes(self, seeds: u32, threads: usize) -> u64 {
        let working = match self.definition().table_builder {
            Some(TableBuilder::ByRow) => kalah::working_bytes(self, seeds, threads),
            Some(TableBuilder::ByPosition) => 0,
            Some(TableBuilder::ByMovesLeft) => kiothi::working_bytes(seeds),
            None => u64::MAX,
        };
        self.table_bytes(seeds).saturating_add(working)
    }
}
