//! What a solve aims at, and what it proves.

use std::cmp::Ordering;

use crate::rules::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The exact final margin.
    Margin,
    /// Only who wins, which is faster.
    Outcome,
}

/// What is proven of the mover's final margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Margin(i32),
    /// How it compares with 0.
    Outcome(Ordering),
    /// The least and the most that it can be.
    Bounds([i32; 2]),
}

impl Goal {
    /// The value that these bounds prove, if they are close enough for this goal.
    pub(crate) fn value_within(self, [at_least, at_most]: [i32; 2]) -> Option<Value> {
        match self {
            Goal::Margin => (at_least == at_most).then_some(Value::Margin(at_least)),
            Goal::Outcome => {
                (at_least.signum() == at_most.signum()).then_some(Value::Outcome(at_least.cmp(&0)))
            }
        }
    }
}

/// Proven bounds on the mover's final margin after a choice at the root.
#[derive(Clone, Debug)]
pub(crate) struct MoveBounds {
    pub at_least: i32,
    pub at_most: i32,
    /// The margin to test first.
    pub(super) guess: i32,
    /// Starts with a move that reaches `at_least`.
    pub moves: Vec<Move>,
}

impl MoveBounds {
    pub(crate) fn bounds(&self) -> [i32; 2] {
        [self.at_least, self.at_most]
    }

    /// The bounds on the best of these moves, if there are any.
    pub(crate) fn of_best(moves: &[MoveBounds]) -> Option<[i32; 2]> {
        moves.iter().map(MoveBounds::bounds).reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])])
    }
}
