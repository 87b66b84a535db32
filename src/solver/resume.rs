//! The bounds on the root's moves, carried from one solve to the next by the journal.
//!
//! The search journals only costly proofs, and the last step to a bound may be cheap. Without these
//! records a short run could say less than the one before it.

use super::job::Job;
use super::oracle::margin_for;
use super::proof_table::{Key, Proof};
use super::value::MoveBounds;
use crate::rules::fast::FastGame;
use crate::rules::{Phase, Position};

/// The position after a move of the root, and what the proof table holds of it.
fn proof_after<G: FastGame>(job: Job, game: &G, it: &MoveBounds) -> Option<(Position, Key, Proof)> {
    // In a setup one candidate stands for every placement of its pit.
    (job.request.position().phase() != Phase::Setup).then_some(())?;
    let after = *job.request.game.after(it.moves[0]).position();
    (after.phase() == Phase::Play).then_some(())?;
    let key = job.hash.proofs.key(game, &game.board(&after), after.seeds_in_play())?;
    Some((after, key, job.hash.proofs.probe(key)?))
}

/// Narrows each move's bounds to what the journal has restored.
pub(super) fn recall_bounds<G: FastGame>(job: Job, game: &G, moves: &mut [MoveBounds]) {
    for it in moves.iter_mut().filter(|_| job.journal.is_some()) {
        let Some((after, _, proof)) = proof_after(job, game, it) else { continue };
        let seeds = after.seeds_in_play() as i32;
        let [least, most] = [proof.at_least, proof.at_most]
            .map(|score| margin_for(&after, i32::from(score).min(seeds)));
        let [at_least, at_most] = match after.mover() == job.request.position().mover() {
            true => [least, most],
            false => [-most, -least],
        };
        (it.at_least, it.at_most) = (it.at_least.max(at_least), it.at_most.min(at_most));
    }
}

/// Journals the bounds that are closer than those `recalled`, each at the cost of the whole solve.
pub(super) fn note_bounds<G: FastGame>(
    job: Job,
    game: &G,
    moves: &[MoveBounds],
    recalled: &[MoveBounds],
) {
    let Some(journal) = job.journal else { return };
    let work = u8::try_from(job.control.nodes().max(1).ilog2() + 1).unwrap_or(u8::MAX);
    for it in moves {
        let is_same = |old: &MoveBounds| old.moves[0] == it.moves[0] && old.bounds() == it.bounds();
        if !recalled.iter().any(is_same)
            && let Some((_, key, proof)) = proof_after(job, game, it)
        {
            journal.note(key, Proof { work: work.max(proof.work), ..proof }, job.guard);
        }
    }
}
