//! What `sower.evaluate` shares with `sower match --scale`.

use pyo3::prelude::*;
use sower::scale;

use crate::state::GameState;

/// The first openings of `sower match --seed`, under the rules of `start`.
#[pyfunction]
pub fn openings(
    py: Python<'_>,
    start: &GameState,
    seed: u64,
    count: usize,
) -> PyResult<Vec<GameState>> {
    let mut openings = scale::openings(start.game.position().rules(), seed);
    let next = |_| {
        let opening = py.detach(|| openings.next())?;
        Some(py.check_signals().map(|()| opening.repeatable_part().into()))
    };
    (0..count).map_while(next).collect()
}

/// The rating, the ends of its interval and whether it is unbounded, from pairs of games: each is
/// the opponent's rating and the player's half points.
#[pyfunction]
pub fn rate(pairs: Vec<(u32, u8)>) -> Option<(f64, f64, f64, bool)> {
    scale::rate(pairs).map(|it| (it.elo, it.elo_low, it.elo_high, it.unbounded))
}
