//! A small search on the store difference, to throw out lopsided openings.
//!
//! It is the referee's own, so that no engine in the match has a say in the openings.

use crate::rules::{MAX_PITS, Phase, Position};

/// Seeds moved in one estimate, roughly: the positions visited times the seeds in play.
const WORK: u32 = 200_000;
const MAX_DEPTH: u32 = 40;

/// How many seeds one side is ahead by, as far as the search sees.
pub(super) fn imbalance(position: &Position) -> u32 {
    if position.phase() == Phase::Setup {
        return 0;
    }
    let mut positions_left = WORK / position.seeds_in_play().max(48);
    let mut last_two = [position.margin(position.mover()); 2];
    for depth in 1..=MAX_DEPTH {
        match value(position, depth, -i32::MAX, i32::MAX, &mut positions_left) {
            Some(found) => last_two = [last_two[1], found],
            None => break,
        }
    }
    // Each depth flatters whoever moved last, so two are averaged.
    (last_two[0] + last_two[1]).unsigned_abs().div_ceil(2)
}

/// The mover's margin by alpha-beta, or `None` once the positions allowed are used up.
fn value(
    position: &Position,
    depth: u32,
    mut alpha: i32,
    beta: i32,
    left: &mut u32,
) -> Option<i32> {
    *left = left.checked_sub(1)?;
    if depth == 0 || position.is_over() {
        return Some(position.margin(position.mover()));
    }
    // Pits near the store come first: they give most extra turns.
    let mut choices = [None; MAX_PITS + 1];
    choices.iter_mut().zip(position.choices()).for_each(|(slot, choice)| *slot = Some(choice));
    for choice in choices.into_iter().rev().flatten() {
        let next = position.after(choice);
        let found = if next.mover() == position.mover() {
            value(&next, depth - 1, alpha, beta, left)?
        } else {
            -value(&next, depth - 1, -beta, -alpha, left)?
        };
        alpha = alpha.max(found);
        if alpha >= beta {
            break;
        }
    }
    Some(alpha)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn a_capture_to_come_counts_as_much_as_seeds_in_store() {
        let of = |fen| imbalance(&Position::from_fen(fen, Rules::default()).unwrap());
        assert_eq!(of("1,0,0/0,9,0 0 0 s"), 10);
        assert_eq!(of("1,0,0/0,9,0 0 10 s"), 0);
    }
}
