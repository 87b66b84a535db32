//! What the solver asks at each node, and how the question changes with a move.

use std::hint::select_unpredictable;

use crate::rules::fast::Played;

/// Whether the mover takes `need` of the `total` seeds in play, where `0 < need <= total`.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub need: u32,
    pub total: u32,
}

impl Question {
    /// The question to put after a move that gains less than is needed.
    #[inline(always)]
    pub(crate) fn after<B>(self, played: &Played<B>) -> Question {
        let need =
            select_unpredictable(played.again, self.need - played.gain, self.total + 1 - self.need);
        Question { need, total: self.total - played.gain }
    }

    /// The margin that lies between yes and no.
    #[inline(always)]
    pub(crate) fn break_even(self) -> i32 {
        2 * self.need as i32 - 1 - self.total as i32
    }

    /// What the mover takes if whoever moves next takes `next`.
    #[inline(always)]
    pub(crate) fn take<B>(self, played: &Played<B>, next: u32) -> u32 {
        select_unpredictable(played.again, played.gain + next, self.total - next)
    }
}

/// The part that the mover has in a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The answer is expected to be yes.
    Prover,
    /// The answer is expected to be no.
    Refuter,
}

impl Role {
    #[inline(always)]
    pub(crate) fn after<B>(self, played: &Played<B>) -> Role {
        if (self == Role::Prover) == played.again { Role::Prover } else { Role::Refuter }
    }
}
