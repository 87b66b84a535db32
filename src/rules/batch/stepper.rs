//! What a batch asks of its games, however they are stored.

use crate::rules::{Encoding, Game};

/// A batch after a step, game by game. One that has just ended is shown at its new start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatchStep {
    /// What the side to move sees: [`Encoding::features`] numbers a game.
    pub observations: Vec<i16>,
    /// Which actions are legal: [`Encoding::actions`] a game.
    pub masks: Vec<bool>,
    /// The side to move: 0 for South and 1 for North.
    pub turns: Vec<i8>,
    /// Whether the move ended the game.
    pub dones: Vec<bool>,
    /// If so, the final store difference for the side that made it. Otherwise 0.
    pub margins: Vec<i16>,
}

impl BatchStep {
    pub(super) fn new(size: usize, encoding: Encoding) -> BatchStep {
        BatchStep {
            observations: vec![0; size * encoding.features()],
            masks: vec![false; size * encoding.actions()],
            turns: vec![0; size],
            dones: vec![false; size],
            margins: vec![0; size],
        }
    }
}

pub(super) trait Stepper: Send + Sync {
    fn reset(&mut self);

    /// Plays legal actions, and starts again each game that ends. Fills in `dones` and `margins`,
    /// and gives each game's next legal actions as bits.
    fn play(&mut self, actions: &[i64], legal: &mut [u32], step: &mut BatchStep);

    /// Fills in `observations` and `turns`.
    fn observe(&self, step: &mut BatchStep);

    fn game(&self, index: usize) -> Game;
}
