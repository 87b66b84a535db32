//! The weaker levels, which search to a fixed depth and add random noise to each move's score.
//!
//! Their limits are depths and nodes, never time, so a faster machine makes them no stronger. They
//! err most between moves that look alike, and miss what lies past their horizon, as people do.

use rand::{Rng, RngExt};

use super::games::GameTuning;
use super::level::{ELO, Level};
use crate::eval::{Evaluation, SEED};
use crate::rules::Position;

/// No new depth starts after this many nodes.
pub(crate) const HANDICAP_NODES: u64 = 100_000;

/// Ratings on Kalah(6,4), from the matches of `tests/measure/scale.py`.
const SCALE: [(u32, Handicap); 10] = [
    (Level::Foolish.elo(), Handicap::new(1, Evaluation::Material, 5 * SEED)),
    (930, Handicap::new(2, Evaluation::Material, 7 * SEED / 2)),
    (Level::Novice.elo(), Handicap::new(2, Evaluation::Material, 3 * SEED / 2)),
    (1340, Handicap::new(3, Evaluation::Material, SEED)),
    (Level::Capable.elo(), Handicap::new(4, Evaluation::Material, SEED / 2)),
    (1830, Handicap::new(4, Evaluation::Network, 3 * SEED / 2)),
    (Level::Clever.elo(), Handicap::new(4, Evaluation::Network, 3 * SEED / 4)),
    (2050, Handicap::new(6, Evaluation::Network, SEED / 2)),
    (2120, Handicap::new(10, Evaluation::Network, SEED / 4)),
    (Level::Wise.elo(), Handicap::new(20, Evaluation::Network, 0)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handicap {
    pub depth: u32,
    pub evaluation: Evaluation,
    /// The standard deviation of the noise, in 32nds of a seed.
    noise: i32,
}

impl Handicap {
    const fn new(depth: u32, evaluation: Evaluation, noise: i32) -> Handicap {
        Handicap { depth, evaluation, noise }
    }

    /// What is added to one move's score.
    pub(crate) fn draw_noise(self, rng: &mut impl Rng) -> i32 {
        // Three uniform draws make a bell curve whose standard deviation is their half-width.
        (0..3).map(|_| rng.random_range(-self.noise..=self.noise)).sum()
    }
}

/// A rating below the top of the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rating(u32);

impl Rating {
    /// `None` at full strength.
    pub(crate) fn new(elo: u32) -> Option<Rating> {
        (elo < *ELO.end()).then_some(Rating(elo.max(*ELO.start())))
    }

    /// The points of the scale on either side.
    fn neighbours(self) -> [(u32, Handicap); 2] {
        let above = SCALE.partition_point(|point| point.0 <= self.0);
        [SCALE[above - 1], SCALE[above]]
    }

    #[cfg(js_worker)]
    pub(crate) fn may_use_network(self) -> bool {
        let [below, above] = self.neighbours();
        (if self.0 == below.0 { below } else { above }).1.evaluation == Evaluation::Network
    }

    /// The handicap for one move. Between two points, it sees as far as one or the other.
    pub(crate) fn handicap(self, position: &Position, rng: &mut impl Rng) -> Handicap {
        let [(low, weaker), (high, stronger)] = self.neighbours();
        let (done, span) = (self.0 - low, high - low);
        let drawn = if done > 0 && rng.random_ratio(done, span) { stronger } else { weaker };
        let noise = weaker.noise + (stronger.noise - weaker.noise) * done as i32 / span as i32;
        // The two evaluations need different amounts of noise to be as strong.
        let noise = if weaker.evaluation == stronger.evaluation { noise } else { drawn.noise };
        let percent = match drawn.evaluation {
            Evaluation::Network => GameTuning::of(position.rules().variant()).network_noise,
            Evaluation::Material => 100,
        };
        Handicap { noise: noise * percent / 100, ..drawn }
    }
}
