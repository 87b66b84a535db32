//! Kalah: one lap a move, with extra turns and captures.

use crate::rules::definition::{Definition, RuleOption, TableBuilder};
use crate::rules::trace::Observer;
use crate::rules::{Pit, Place, Position};

pub(super) const DEFINITION: Definition = Definition {
    name: "kalah",
    title: "Kalah",
    fixed_row: None,
    seed_limit: 1000,
    options: &[
        RuleOption::Pits,
        RuleOption::Seeds,
        RuleOption::PieRule,
        RuleOption::EmptyCapture,
        RuleOption::NoCaptures,
        RuleOption::EndOnMoverEmpty,
        RuleOption::SweepToEmpty,
    ],
    has_no_capture_limit: false,
    ends_on_repetition: false,
    winning_store: None,
    has_extra_turns: true,
    has_setup: false,
    mark: None,
    has_relays: false,
    skips_origin: false,
    sows_origin_first: false,
    must_feed: false,
    ends_on_either_row: true,
    sweeps_to_empty: false,
    has_facing_captures: true,
    has_certificates: true,
    table_builder: Some(TableBuilder::KalahByRow),
};

pub(super) fn sow(position: &mut Position, pit: Pit, observer: &mut impl Observer) -> bool {
    let Place::Pit(side, last) = position.lap(position.mover, pit, observer).last else {
        return true;
    };
    if side == position.mover && position.seeds(side, last) == 1 && !position.rules.no_captures() {
        let facing = position.facing(last);
        let takes_facing = position.seeds(!side, facing) > 0;
        if takes_facing {
            position.capture(!side, facing, observer);
        }
        if takes_facing || position.rules.empty_capture() {
            position.capture(side, last, observer);
        }
    }
    false
}
