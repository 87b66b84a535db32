//! Avalanche: Kalah's board, with relays and no captures.

use crate::rules::definition::{Definition, RuleOption, TableBuilder};
use crate::rules::trace::Observer;
use crate::rules::{Pit, Place, Position};

pub(super) const DEFINITION: Definition = Definition {
    name: "avalanche",
    title: "Avalanche",
    fixed_row: None,
    seed_limit: 1000,
    options: &[RuleOption::Pits, RuleOption::Seeds, RuleOption::PieRule],
    has_no_capture_limit: false,
    ends_on_repetition: false,
    winning_store: None,
    has_extra_turns: true,
    has_setup: false,
    mark: None,
    has_relays: true,
    skips_origin: false,
    sows_origin_first: false,
    must_feed: false,
    ends_on_either_row: true,
    sweeps_to_empty: false,
    has_facing_captures: false,
    has_certificates: true,
    table_builder: Some(TableBuilder::AvalancheByPosition),
};

pub(super) fn sow(position: &mut Position, pit: Pit, observer: &mut impl Observer) -> bool {
    let mut last = position.lap(position.mover, pit, observer).last;
    while let Place::Pit(side, pit) = last {
        if position.seeds(side, pit) == 1 {
            return false;
        }
        last = position.lap(side, pit, observer).last;
    }
    true
}
