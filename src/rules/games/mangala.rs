//! Mangala: Kalah's board, with even pits captured, and the last seeds won by running out.

use crate::rules::definition::{Definition, RuleOption, TableBuilder};
use crate::rules::trace::Observer;
use crate::rules::{Pit, Place, Position};

/// The pits in a row.
pub(crate) const PITS: usize = 6;
/// The seeds in the game.
pub(crate) const SEEDS: usize = 48;

pub(super) const DEFINITION: Definition = Definition {
    name: "mangala",
    title: "Mangala",
    fixed_row: Some(&[4; PITS]),
    seed_limit: SEEDS as u32,
    options: &[RuleOption::SweepToMover],
    has_no_capture_limit: false,
    ends_on_repetition: false,
    winning_store: None,
    has_extra_turns: true,
    has_setup: false,
    mark: None,
    has_relays: false,
    skips_origin: false,
    sows_origin_first: true,
    must_feed: false,
    ends_on_either_row: true,
    sweeps_to_empty: true,
    has_facing_captures: false,
    has_certificates: true,
    table_builder: Some(TableBuilder::MangalaByRow),
};

pub(super) fn sow(position: &mut Position, pit: Pit, observer: &mut impl Observer) -> bool {
    let mover = position.mover;
    let Place::Pit(side, last) = position.lap(mover, pit, observer).last else {
        return true;
    };
    let (seeds, facing) = (position.seeds(side, last), position.facing(last));
    if side != mover && seeds.is_multiple_of(2) {
        position.capture(side, last, observer);
    } else if side == mover && seeds == 1 && position.seeds(!mover, facing) > 0 {
        position.capture(!mover, facing, observer);
        position.capture(mover, last, observer);
    }
    if position.rules.sweep_to_mover() && position.is_row_empty(!mover) {
        position.sweep(|_| mover, observer);
    }
    false
}
