//! Kiothi: relays, chains of captures, and pits that are safe from them.

use crate::rules::definition::{Definition, Mark, RuleOption, TableBuilder};
use crate::rules::trace::Observer;
use crate::rules::{KIOTHI_PITS, Pit, Place, Position};

/// A move stops after this many laps, because some relays never end.
pub(crate) const LAP_LIMIT: u32 = 1000;
const START: [u16; KIOTHI_PITS] = [0, 0, 0, 0, 0, 6, 6, 6, 6, 6];

pub(super) const DEFINITION: Definition = Definition {
    name: "kiothi",
    title: "Kiothi",
    fixed_row: Some(&START),
    seed_limit: 250,
    options: &[RuleOption::TakeLastSeed, RuleOption::NoCaptureLimit],
    has_no_capture_limit: true,
    ends_on_repetition: false,
    winning_store: None,
    has_extra_turns: false,
    has_setup: true,
    mark: Some(Mark::Nki),
    has_relays: true,
    skips_origin: false,
    sows_origin_first: false,
    must_feed: false,
    ends_on_either_row: false,
    sweeps_to_empty: false,
    has_facing_captures: false,
    has_certificates: false,
    table_builder: Some(TableBuilder::KiothiByMovesLeft),
};

pub(super) fn sow(position: &mut Position, first: Pit, observer: &mut impl Observer) -> bool {
    position.moves_since_capture += 1;
    let (mut side, mut pit, mut crossed) = (position.mover, first, false);
    for _ in 0..LAP_LIMIT {
        let lap = position.lap(side, pit, observer);
        crossed |= lap.reached_opponent;
        if let Place::Pit(last_side, last_pit) = lap.last {
            (side, pit) = (last_side, last_pit);
        }
        if position.seeds(side, pit) == 1 {
            if side == position.mover && crossed {
                capture_chain(position, pit, observer);
            }
            break;
        }
    }
    false
}

fn capture_chain(position: &mut Position, last: Pit, observer: &mut impl Observer) {
    let (opponent, facing) = (!position.mover, position.facing(last).index());
    let chain_end = if last.index() == 0 { 0 } else { facing };
    for pit in (chain_end..=facing).rev().map(Pit::from_index) {
        if position.seeds(opponent, pit) == 0 || position.is_nki(opponent, pit) {
            break;
        }
        position.capture(opponent, pit, observer);
    }
    if position.rules.take_last_seed() {
        position.capture(position.mover, last, observer);
    }
}
