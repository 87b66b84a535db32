//! A cache of evaluations. Each depth meets most boards of the last one again, and reading one back
//! takes a fraction of an inference.
//!
//! An entry also holds the result of a shallow search, which would otherwise cost a second cache miss.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::transposition::TtEntry;
use crate::eval::{Assessment, Evaluator};
use crate::platform::{AtomicPages, OutOfMemory};
use crate::rules::MAX_PITS;
use crate::rules::fast::FastGame;

/// The unit of a move's cost: it is e times less likely than the policy's best move.
pub(super) const LOGIT: i32 = 16;
/// A packed [`TtEntry`] leaves these bits for the value and the spread.
const SPREAD_BITS: u32 = 14;
const EVAL_BITS: u64 = (1 << (16 + SPREAD_BITS)) - 1;

/// An [`Assessment`] as the search keeps it.
#[derive(Clone, Copy)]
pub(super) struct StaticEval {
    /// The value, the spread, and the entry of a shallow search if there has been one.
    scalars: u64,
    /// How far each legal move is behind the policy's best move.
    pub costs: [u8; MAX_PITS],
}

impl StaticEval {
    #[inline(always)]
    pub(super) fn of<G: FastGame>(evaluator: &Evaluator, game: &G, board: &G::Board) -> StaticEval {
        let Assessment { value, spread, policy } = evaluator.assess(game, board);
        let first = G::moves(board).map(|pit| policy[pit]).max().unwrap_or(0);
        let mut costs = [0; MAX_PITS];
        for (cost, odds) in costs.iter_mut().zip(policy) {
            *cost = ((first - odds) >> (Assessment::LOGIT / LOGIT).ilog2()).clamp(0, 255) as u8;
        }
        let spread = spread.min((1 << SPREAD_BITS) - 1) as u64;
        StaticEval { scalars: u64::from(value as u16) | spread << 16, costs }
    }

    #[inline(always)]
    pub(super) fn value(&self) -> i32 {
        (self.scalars as i16).into()
    }

    #[inline(always)]
    pub(super) fn spread(&self) -> i32 {
        ((self.scalars & EVAL_BITS) >> 16) as i32
    }

    #[inline(always)]
    pub(super) fn searched(&self) -> Option<TtEntry> {
        (self.scalars > EVAL_BITS).then(|| TtEntry::unpack(self.scalars))
    }

    #[inline(always)]
    pub(super) fn with_search(self, entry: TtEntry) -> StaticEval {
        StaticEval { scalars: self.scalars & EVAL_BITS | entry.pack(0, 0), ..self }
    }
}

/// An entry's first word is the key mixed with the rest, so that one torn by two threads is missed.
pub(crate) struct EvalCache(AtomicPages);

impl EvalCache {
    pub(crate) fn new(bytes: usize) -> Result<EvalCache, OutOfMemory> {
        AtomicPages::zeroed(bytes).map(EvalCache)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.0.lines())
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    fn entry(&self, key: u64) -> &[AtomicU64; 4] {
        let entries = self.0.lines().as_flattened().as_chunks().0;
        &entries[((u128::from(key) * entries.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<StaticEval> {
        let [check, scalars, low, high] = self.entry(key);
        let [scalars, low, high] = [scalars.load(Relaxed), low.load(Relaxed), high.load(Relaxed)];
        (check.load(Relaxed) ^ scalars ^ low ^ high == key)
            .then(|| StaticEval { scalars, costs: bytemuck::must_cast([low, high]) })
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, StaticEval { scalars, costs }: StaticEval) {
        let [low, high]: [u64; 2] = bytemuck::must_cast(costs);
        for (slot, word) in
            self.entry(key).iter().zip([key ^ scalars ^ low ^ high, scalars, low, high])
        {
            slot.store(word, Relaxed);
        }
    }
}
