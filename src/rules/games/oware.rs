//! Oware by the Abapa rules: twos and threes are captured, and an empty row must be fed.

use std::ops::Range;

use crate::rules::definition::{Definition, RuleOption, TableBuilder};
use crate::rules::trace::Observer;
use crate::rules::{Pit, Place, Position};

/// The pits in a row.
pub(crate) const PITS: usize = 6;
/// The seeds in the game.
pub(crate) const SEEDS: usize = 48;

pub(super) const DEFINITION: Definition = Definition {
    name: "oware",
    title: "Oware",
    fixed_row: Some(&[4; PITS]),
    seed_limit: SEEDS as u32,
    options: &[RuleOption::PlayOnWhileEmpty],
    has_no_capture_limit: false,
    ends_on_repetition: true,
    winning_store: Some(SEEDS as u32 / 2 + 1),
    has_extra_turns: false,
    has_setup: false,
    mark: None,
    has_relays: false,
    skips_origin: true,
    sows_origin_first: false,
    must_feed: true,
    ends_on_either_row: false,
    sweeps_to_empty: false,
    has_facing_captures: false,
    has_certificates: false,
    table_builder: Some(TableBuilder::OwareByFixedPoint),
};

pub(super) fn sow(position: &mut Position, pit: Pit, observer: &mut impl Observer) -> bool {
    let last = position.lap(position.mover, pit, observer).last;
    let run = run_ending_at(position, last);
    // A grand slam, which would leave the opponent no seed, takes nothing.
    if !holds_every_seed(position, &run) {
        for index in run.rev() {
            position.capture(!position.mover, Pit::from_index(index), observer);
        }
    }
    false
}

pub(super) fn is_grand_slam(mut position: Position, pit: Pit) -> bool {
    let last = position.lap(position.mover, pit, &mut ()).last;
    let run = run_ending_at(&position, last);
    !run.is_empty() && holds_every_seed(&position, &run)
}

/// The opponent's unbroken twos and threes, up to where the last seed fell.
fn run_ending_at(position: &Position, last: Place) -> Range<usize> {
    match last {
        Place::Pit(side, last) if side != position.mover => {
            let reached = &position.row(side)[..=last.index()];
            let length = reached.iter().rev().take_while(|seeds| (2..=3).contains(*seeds)).count();
            reached.len() - length..reached.len()
        }
        _ => 0..0,
    }
}

fn holds_every_seed(position: &Position, run: &Range<usize>) -> bool {
    let row = position.row(!position.mover);
    row[..run.start].iter().chain(&row[run.end..]).all(|&seeds| seeds == 0)
}
