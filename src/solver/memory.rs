//! How the solver's memory is shared out.

use super::forecast_cache::ForecastCache;
use super::proof_table::ProofTable;
use crate::platform::{OutOfMemory, memory_limit, usable_memory};
use crate::rules::{GameId, Position};
use crate::search::{EvalCache, TranspositionTable};
use crate::tables::narrow;
use crate::tables::rank::MAX_SEEDS;

/// The most that a size in MiB can be.
pub(crate) const MAX_MIB: usize = 1 << 20;

/// A larger cache of evaluations would not stay in the processor's own, and would cost as much as it saves.
const MOST_EVAL_CACHE_BYTES: usize = 256 << 10;

/// The defaults leave room for one another in a small container.
pub(crate) fn default_hash_mib() -> usize {
    mib_within(usable_memory() / 4, 64).max(1)
}

pub(crate) fn default_table_mib() -> usize {
    mib_within(usable_memory() / 4 * 3, 2048)
}

/// For a process that only solves.
pub(crate) fn default_solving_mib() -> usize {
    mib_within(memory_limit() / 2, 8192)
}

fn mib_within(bytes: u64, most: usize) -> usize {
    usize::try_from(bytes >> 20).map_or(most, |mib| mib.min(most))
}

pub(super) fn mebibytes(mib: usize) -> u64 {
    (mib as u64).saturating_mul(1 << 20)
}

/// The hash tables of the playing search and of the solver.
pub(super) struct HashTables {
    pub tt: TranspositionTable,
    pub proofs: ProofTable,
    pub forecasts: ForecastCache,
    /// Only for play.
    pub eval_cache: Option<EvalCache>,
}

impl HashTables {
    /// About half for each.
    pub(super) fn for_play(mib: usize) -> Result<HashTables, OutOfMemory> {
        let bytes = mebibytes(mib.max(1));
        let both = |bytes: usize| {
            let proofs = ProofTable::new(bytes / 2).ok()?;
            let eval_cache = EvalCache::new((bytes / 8).min(MOST_EVAL_CACHE_BYTES)).ok()?;
            let forecasts = ForecastCache::new(proofs.bytes() / 64).ok()?;
            let rest = bytes - proofs.bytes() - forecasts.bytes() - eval_cache.bytes();
            let tt = TranspositionTable::new(rest).ok()?;
            Some(HashTables { tt, proofs, forecasts, eval_cache: Some(eval_cache) })
        };
        let granted = usize::try_from(bytes).ok().filter(|_| bytes <= usable_memory());
        granted.and_then(both).ok_or(OutOfMemory(bytes))
    }

    /// As much of `bytes` as suits solving such a position. The rest is for the endgame table.
    pub(super) fn for_solving(
        bytes: u64,
        position: &Position,
        threads: usize,
    ) -> Result<HashTables, OutOfMemory> {
        let (game_id, seeds) = (GameId::of(position), position.seeds_in_play());
        let (share, spare_bits) = if game_id.definition().has_no_capture_limit {
            (bytes / 4, 4)
        } else {
            // Few of these games' proofs are shared, and one more layer is worth more than a large hash.
            let least =
                (ProofTable::bytes_to_number(game_id, seeds) / 8 * 9).clamp(bytes / 48, bytes / 4);
            let tables = (0..=seeds.min(MAX_SEEDS)).map(|it| game_id.build_bytes(it, threads));
            let table = tables.take_while(|&table| table <= bytes - least).last().unwrap_or(0);
            (((bytes - table) * 8 / 9).min(bytes / 4), if game_id.width() > 6 { 3 } else { 1 })
        };
        // A table larger than the proof only costs page faults and cache misses.
        let bits = spare_bits + seeds * narrow::<_, u32>(game_id.width().min(6)) * 5 / 72;
        let useful = 1 << bits.clamp(20, usize::BITS - 2);
        let numbering = Some(ProofTable::bytes_to_number(game_id, seeds)).filter(|&it| it <= share);
        let wanted = share.min(numbering.unwrap_or(0).max(useful));
        let proofs = ProofTable::new(usize::try_from(wanted).unwrap_or(usize::MAX / 4))?;
        let small = (proofs.bytes() / 16).clamp(64 << 10, 64 << 20);
        let (tt, forecasts) = (TranspositionTable::new(small)?, ForecastCache::new(small)?);
        Ok(HashTables { tt, proofs, forecasts, eval_cache: None })
    }

    pub(super) fn begin_search(&mut self, position: &Position) {
        self.proofs.prepare(position);
        self.tt.begin_search();
    }

    pub(super) fn clear(&mut self) {
        self.tt.clear();
        self.proofs.clear();
        self.forecasts.clear();
        self.eval_cache.iter_mut().for_each(EvalCache::clear);
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.tt.bytes()
            + self.proofs.bytes()
            + self.forecasts.bytes()
            + self.eval_cache.as_ref().map_or(0, EvalCache::bytes)) as u64
    }
}
