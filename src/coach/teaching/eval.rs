//! `query eval`: what the evaluation sees, from South's side.

use serde::Serialize;

use super::sides::BySide;
use crate::eval::Networks;
use crate::rules::{Pit, Position, Side};

#[derive(Debug, Serialize)]
pub(crate) struct EvalReport {
    stores: i32,
    estimate: i32,
    /// What one seed in each pit adds to the estimate.
    pits: BySide<Vec<Option<i32>>>,
}

impl EvalReport {
    pub(crate) fn of(position: &Position, networks: &Networks) -> EvalReport {
        let for_south = |position: &Position| match position.mover() {
            _ if position.is_over() => 100 * position.margin(Side::South),
            Side::South => networks.estimate(position),
            Side::North => -networks.estimate(position),
        };
        let estimate = for_south(position);
        let seed_worth = |side, index| {
            let without = position.with_seed_removed(side, Pit::from_index(index))?;
            Some(estimate - for_south(&without))
        };
        let row = |side| (0..position.width()).map(|index| seed_worth(side, index)).collect();
        EvalReport { stores: position.margin(Side::South), estimate, pits: BySide::new(row) }
    }
}
