//! Training samples, and the held-out error on them.

use crate::eval::features::Inputs;
use crate::rules::MAX_PITS;
use crate::rules::fast::Pits;

/// A position and what it should be judged as.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub inputs: Inputs,
    pub moves: Pits,
    /// Each move's share, of 255.
    pub policy: [u8; MAX_PITS],
    /// In seeds, or in an effort network's own unit.
    pub value: f32,
    /// What the second output should be, if not the value's likely error.
    pub spread: Option<f32>,
}

impl Sample {
    /// A sample whose moves share the policy in proportion to their `odds`.
    pub(super) fn new(
        inputs: Inputs,
        value: f32,
        moves: Pits,
        odds: impl Fn(usize) -> f32,
    ) -> Sample {
        let total: f32 = moves.map(&odds).sum();
        let mut policy = [0; MAX_PITS];
        moves.for_each(|pit| policy[pit] = (255.0 * odds(pit) / total + 0.5) as u8);
        Sample { inputs, moves, policy, value, spread: None }
    }
}

/// How well the network judged positions before it had learned from them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HeldOut {
    positions: u32,
    squared_error: f64,
    best_moves: u32,
}

impl HeldOut {
    /// The value's root-mean-square error.
    pub(crate) fn error(self) -> f64 {
        (self.squared_error / f64::from(self.positions.max(1))).sqrt()
    }

    /// How often the policy's best move was the search's choice.
    pub(crate) fn agreement(self) -> f64 {
        f64::from(self.best_moves) / f64::from(self.positions.max(1))
    }

    /// Counts a position whose value was missed by `error`.
    pub(super) fn record(&mut self, error: f32, policy_was_right: bool) {
        let squared_error = f64::from(error).powi(2);
        self.add(HeldOut { positions: 1, squared_error, best_moves: policy_was_right.into() });
    }

    pub(crate) fn add(&mut self, other: HeldOut) {
        self.positions += other.positions;
        self.squared_error += other.squared_error;
        self.best_moves += other.best_moves;
    }
}
