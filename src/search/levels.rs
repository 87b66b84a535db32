//! The levels below wise: a short look ahead, and a misjudgement of each move.
//!
//! Their limits are depths and nodes, never time, so a faster machine makes them no stronger.
//! They err most between moves that look alike, and miss what lies past their horizon, as people do.

use std::cmp::Reverse;

use rand::{Rng, RngExt};

use super::request::Evaluation;
use super::root::RootScore;
use crate::eval::SEED;
use crate::protocol::Level;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Handicap {
    pub depth: u32,
    pub nodes: u64,
    pub evaluation: Evaluation,
    /// The usual size of a misjudgement, in 32nds of a seed.
    noise: i32,
}

impl Level {
    /// `None` at full strength.
    pub(crate) fn handicap(self) -> Option<Handicap> {
        let (depth, evaluation, noise) = match self {
            Level::Foolish => (1, Evaluation::Material, 5 * SEED),
            Level::Novice => (2, Evaluation::Material, 3 * SEED / 2),
            Level::Capable => (4, Evaluation::Material, SEED / 2),
            Level::Clever => (4, Evaluation::Network, 3 * SEED / 4),
            Level::Wise => return None,
        };
        Some(Handicap { depth, nodes: 100_000, evaluation, noise })
    }
}

impl Handicap {
    /// Replaces each value with what the player takes it to be, and ranks by that.
    pub(crate) fn misjudge(self, scores: &mut [RootScore], rng: &mut impl Rng) {
        for score in scores.iter_mut() {
            // Three uniform draws make a bell curve whose standard deviation is their half-width.
            score.value += (0..3).map(|_| rng.random_range(-self.noise..=self.noise)).sum::<i32>();
        }
        scores.sort_by_key(|score| Reverse(score.value));
    }
}
