//! What a side can capture: with one move, and over a whole turn with its extra turns. And the tuzdyk that it can make.

use std::collections::HashSet;

use crate::rules::{Mark, Move, Pit, Place, Position, Step};

/// Bounds the search of a turn: chains of extra turns can be huge, and advice must not delay `stop`.
const MAX_POSITIONS: usize = 300;

/// What one move captures.
#[derive(Clone, Copy, Default)]
pub(super) struct Capture {
    pub seeds: u32,
    /// How many of the opponent's pits they come from.
    pub pits: usize,
}

pub(super) fn captured(position: &Position, played: Move) -> Capture {
    let steps = position.trace(played).map(|trace| trace.steps).unwrap_or_default();
    steps.iter().fold(Capture::default(), |total, step| match *step {
        Step::Capture { from: Place::Pit(side, _), seeds, .. } => Capture {
            seeds: total.seeds + seeds,
            pits: total.pits + usize::from(side != position.mover()),
        },
        _ => total,
    })
}

/// The most seeds that the mover can capture in this turn, which a capture ends. `None` if there
/// are too many ways to play it.
pub(super) fn best_capture(position: &Position) -> Option<u32> {
    let (mut most, mut open, mut seen) = (0, vec![*position], HashSet::new());
    while let Some(reached) = open.pop() {
        for choice in reached.choices() {
            most = most.max(captured(&reached, choice).seeds);
            let after = reached.after(choice);
            if after.mover() == position.mover() && seen.insert(after) {
                open.push(after);
            }
        }
        if seen.len() > MAX_POSITIONS {
            return None;
        }
    }
    Some(most)
}

/// What the side that is not to move could capture if it were.
pub(super) fn threat_against_mover(position: &Position) -> Option<u32> {
    best_capture(&position.with_turn_passed())
}

/// The opponent's pit that this move makes a tuzdyk.
pub(super) fn tuzdyk_made(position: &Position, played: Move) -> Option<Pit> {
    let mover = position.mover();
    let may_make = position.rules().definition().mark == Some(Mark::Tuzdyk);
    (may_make && position.tuzdyk(mover).is_none()).then(|| position.after(played).tuzdyk(mover))?
}

/// The first tuzdyk that any move makes.
pub(super) fn tuzdyk_on_offer(position: &Position) -> Option<Pit> {
    position.choices().find_map(|choice| tuzdyk_made(position, choice))
}
