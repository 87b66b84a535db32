//! Togyzkumalak: even pits are captured, and each side may win one pit for good, its tuzdyk.

use crate::rules::definition::{Definition, Mark, RuleOption};
use crate::rules::trace::Observer;
use crate::rules::{Pit, Place, Position, Side, Step};

/// The pits in a row.
pub(crate) const PITS: usize = 9;
/// The seeds in the game.
pub(crate) const SEEDS: usize = 162;
/// The store that wins.
pub(crate) const MAJORITY: u32 = SEEDS as u32 / 2 + 1;

pub(super) const DEFINITION: Definition = Definition {
    name: "togyzkumalak",
    title: "Togyzkumalak",
    fixed_row: Some(&[9; PITS]),
    seed_limit: SEEDS as u32,
    options: &[RuleOption::NoCaptureLimit],
    has_no_capture_limit: true,
    ends_on_repetition: false,
    winning_store: Some(MAJORITY),
    has_extra_turns: false,
    has_setup: false,
    mark: Some(Mark::Tuzdyk),
    has_relays: false,
    skips_origin: false,
    sows_origin_first: true,
    must_feed: false,
    ends_on_either_row: false,
    sweeps_to_empty: false,
    has_facing_captures: false,
    has_certificates: false,
    table_builder: None,
};

pub(super) fn sow(position: &mut Position, pit: Pit, observer: &mut impl Observer) -> bool {
    let mover = position.mover;
    // No seed can go round the board past a tuzdyk for ever, so then the game needs no limit.
    position.moves_since_capture += u16::from(position.marks == [0; 2]);
    if let Place::Pit(side, last) = position.lap(mover, pit, observer).last
        && side != mover
        && position.tuzdyk(mover) != Some(last)
    {
        let seeds = position.seeds(side, last);
        if seeds.is_multiple_of(2) {
            position.capture(side, last, observer);
        } else if seeds == 3 && may_make_tuzdyk(position, last) {
            position.capture(side, last, observer);
            position.marks[side.index()] = 1 << last.index();
            observer.step(|| Step::Tuzdyk { pit: Place::Pit(side, last) });
        }
    }
    [mover, !mover].into_iter().for_each(|owner| collect(position, owner, observer));
    false
}

fn may_make_tuzdyk(position: &Position, pit: Pit) -> bool {
    position.tuzdyk(position.mover).is_none()
        && pit.index() != PITS - 1
        && position.tuzdyk(!position.mover) != Some(pit)
}

/// Takes what has fallen in a tuzdyk to its owner's store.
fn collect(position: &mut Position, owner: Side, observer: &mut impl Observer) {
    if let Some(pit) = position.tuzdyk(owner).filter(|&pit| position.seeds(!owner, pit) > 0) {
        let seeds = position.move_to_store(!owner, pit, owner);
        let (from, into) = (Place::Pit(!owner, pit), Place::Store(owner));
        observer.step(|| Step::Collect { from, seeds, into });
    }
}
