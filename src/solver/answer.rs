//! What the solver finds out at each node.

use std::hint::select_unpredictable;

use crate::eval::Question;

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
