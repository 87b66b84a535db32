//! Narrowing a margin's bounds from the outside in, so that a solve that is cut short has proven something.
//!
//! MTD(f) starts with the dearest tests, those next to the value. A test far from the value is
//! cheap, and its proofs help with the next.

use super::error::Halt;
use super::mtdf::Mtdf;
use super::oracle::Oracle;
use super::parallel::ParallelSearch;
use super::value::{Goal, MoveBounds};
use crate::rules::fast::FastGame;
use crate::search::{Aborted, Request};

/// A step closes one part in so many of the way to the guess. An upper bound must refute every move,
/// so its cost rises sooner.
const STEPS: [i32; 2] = [2, 3];
/// From bounds this close, MTD(f) is no slower.
const CLOSE: i32 = 4;

/// Steps the cheaper bound towards the guess each time, until the two are close or the search halts.
pub(super) fn bracket<G: FastGame>(
    mtdf: &mut Mtdf,
    search: &mut ParallelSearch<G>,
) -> Result<(), Halt> {
    let mut costs = [0, 0];
    while let Some(bounds @ [at_least, at_most]) = MoveBounds::of_best(&mtdf.candidates)
        && at_most - at_least > CLOSE
        && mtdf.goal.value_within(bounds).is_none()
    {
        let guess = mtdf.candidates.iter().map(|it| it.guess).fold(at_least, i32::max).min(at_most);
        let is_upper = at_least == guess || at_most > guess && costs[1] < costs[0];
        let target = match is_upper {
            false => at_least + ((guess - at_least) / STEPS[0]).max(1),
            true => at_most - (at_most - guess) / STEPS[1],
        };
        // The outcome needs no bound beyond a draw.
        let target = match mtdf.goal {
            Goal::Outcome if is_upper => target.max(0),
            Goal::Outcome => target.min(1),
            Goal::Margin => target,
        };
        let before = search.nodes();
        mtdf.test_best(search, 0..mtdf.candidates.len(), target.clamp(at_least + 1, at_most))?;
        costs[usize::from(is_upper)] = search.nodes() - before;
    }
    Ok(())
}

/// For an ending whose value turns on how a cycle ends: takes each move's bounds from the table, and
/// steps those of the best inwards while a search can. `None` if the table does not have the position.
pub(super) fn bound_ending<G: FastGame>(
    mtdf: &mut Mtdf,
    search: &mut ParallelSearch<G>,
    request: &Request,
) -> Option<Result<(), Halt>> {
    for candidate in &mut mtdf.candidates {
        let next = request.game.after(candidate.moves[0]);
        let (after, mover) = (next.position(), request.position().mover());
        let theirs = if after.is_over() { [0, 0] } else { search.table().score_range(&next)? };
        let most = after.margin(mover) + after.seeds_in_play() as i32;
        let [at_most, at_least] = theirs.map(|theirs| most - 2 * theirs as i32);
        candidate.at_least = candidate.at_least.max(at_least);
        candidate.at_most = candidate.at_most.min(at_most);
    }
    Some(step_inwards(mtdf, search, request.lines))
}

fn step_inwards(mtdf: &mut Mtdf, oracle: &mut dyn Oracle, lines: usize) -> Result<(), Halt> {
    let is_answered = |outcome: Result<(), Halt>| match outcome {
        Err(halt) if halt.is_out_of_reach() => Ok(false),
        other => other.map(|()| true),
    };
    for is_upper in [false, true] {
        while let Some(bounds @ [at_least, at_most]) = MoveBounds::of_best(&mtdf.candidates)
            && mtdf.goal.value_within(bounds).is_none()
            && let target = if is_upper { at_most } else { at_least + 1 }
            && is_answered(mtdf.test_best(oracle, 0..mtdf.candidates.len(), target))?
        {}
    }
    let bounds = MoveBounds::of_best(&mtdf.candidates);
    let is_known = bounds.is_some_and(|bounds| mtdf.goal.value_within(bounds).is_some());
    match is_known && is_answered(mtdf.settle(oracle, lines))? {
        true => Ok(()),
        false => Err(Aborted::Budget.into()),
    }
}
