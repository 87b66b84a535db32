//! What the solver asks at each node, and how the question changes with a move.

use std::hint::select_unpredictable;

use crate::rules::fast::Played;

/// Whether the mover takes `need` of the `total` seeds in play, where `0 < need <= total`.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub need: u32,
    pub total: u32,
}

impl Question {
    /// The question to put after a move that gains less than is needed.
    #[inline(always)]
    pub(super) fn after<B>(self, played: &Played<B>) -> Question {
        let need =
            select_unpredictable(played.again, self.need - played.gain, self.total + 1 - self.need);
        Question { need, total: self.total - played.gain }
    }

    /// What the mover takes if whoever moves next takes `next`.
    #[inline(always)]
    pub(super) fn take<B>(self, played: &Played<B>, next: u32) -> u32 {
        select_unpredictable(played.again, played.gain + next, self.total - next)
    }
}

/// A bound on the seeds that the mover takes. It is a lower bound if it reaches the number asked
/// for, and `pit` then gets there; otherwise it is an upper bound.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Answer {
    pub take: u32,
    pub pit: u8,
}

impl Answer {
    /// Counts in one more move's bound.
    #[inline(always)]
    pub(super) fn raise(&mut self, take: u32, pit: u8) {
        *self = select_unpredictable(take >= self.take, Answer { take, pit }, *self);
    }

    #[inline(always)]
    pub(super) fn is_yes(self, question: Question) -> bool {
        self.take >= question.need
    }
}
