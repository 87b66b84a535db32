//! The null window of a node, and the bound that searching it proves.
//!
//! A *score* here is the seeds that the mover takes of those in play, with perfect play.

use std::hint::select_unpredictable;

use crate::rules::fast::Played;

/// Whether the mover scores `threshold` of the `total` seeds in play, where `0 < threshold <= total`.
#[derive(Clone, Copy)]
pub(crate) struct NullWindow {
    pub threshold: u32,
    pub total: u32,
}

impl NullWindow {
    /// The window after a move that gains less than the threshold.
    #[inline(always)]
    pub(crate) fn after<B>(self, played: &Played<B>) -> NullWindow {
        let (own, other) = (self.threshold - played.gain, self.total + 1 - self.threshold);
        let threshold = select_unpredictable(played.again, own, other);
        NullWindow { threshold, total: self.total - played.gain }
    }

    /// The margin that lies between failing high and failing low.
    #[inline(always)]
    pub(crate) fn break_even(self) -> i32 {
        2 * self.threshold as i32 - 1 - self.total as i32
    }

    /// The mover's score if whoever moves next scores `next`.
    #[inline(always)]
    pub(crate) fn score<B>(self, played: &Played<B>, next: u32) -> u32 {
        select_unpredictable(played.again, played.gain + next, self.total - next)
    }
}

/// How a node is expected to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeType {
    /// It fails high, for which one good move is enough. Its mover is the *prover*.
    Cut,
    /// It fails low, so all of its moves must be searched. Its mover is the *refuter*.
    All,
}

impl NodeType {
    #[inline(always)]
    pub(crate) fn after<B>(self, played: &Played<B>) -> NodeType {
        if (self == NodeType::Cut) == played.again { NodeType::Cut } else { NodeType::All }
    }
}

/// A fail-soft result. If `score` reaches the threshold it is a lower bound, and `pit` gets there.
/// Otherwise it is an upper bound.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ScoreBound {
    pub score: u32,
    pub pit: u8,
}

impl ScoreBound {
    /// Counts in one more move's bound.
    #[inline(always)]
    pub(super) fn raise(&mut self, score: u32, pit: usize) {
        self.raise_if(true, score, pit);
    }

    #[inline(always)]
    pub(super) fn raise_if(&mut self, condition: bool, score: u32, pit: usize) {
        let raised = ScoreBound { score, pit: pit_byte(pit) };
        *self = select_unpredictable(condition & (score >= self.score), raised, *self);
    }

    #[inline(always)]
    pub(super) fn fails_high(self, window: NullWindow) -> bool {
        self.score >= window.threshold
    }
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "a row has at most 16 pits")]
pub(super) fn pit_byte(pit: usize) -> u8 {
    pit as u8
}
