//! The top of a solve that is shared out: the results of its work units, and what follows from them.

use std::collections::{HashMap, HashSet};

use crate::rules::{Move, Position};

/// No unit lies more moves than this below the root.
pub(crate) const LONGEST_PATH: usize = 200;

/// Results that cannot all be true.
#[derive(Debug, thiserror::Error)]
#[error(
    "the results contradict each other: the margin of '{}' would be at least {} and at most {}",
    .0, .1[0], .1[1]
)]
pub(crate) struct Contradiction(String, [i32; 2]);

pub(crate) struct ProofTree {
    pub root: Position,
    /// The least and the most that the mover's margin can be.
    bounds: HashMap<Position, [i32; 2]>,
    /// The positions on the way to each result, and those of the results themselves.
    visited: HashSet<Position>,
    /// The same, each with the margin that was asked of it.
    asked: HashSet<(Position, i32)>,
    /// The moves from the root to each result.
    depths: Vec<usize>,
}

/// The margin to ask of `after`, to learn whether the move to it gives at least `target`. It works
/// backwards too.
pub(super) fn target_after(before: &Position, after: &Position, target: i32) -> i32 {
    if before.mover() == after.mover() { target } else { 1 - target }
}

fn narrower(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0].max(b[0]), a[1].min(b[1])]
}

impl ProofTree {
    pub(crate) fn new(root: Position) -> ProofTree {
        let (bounds, visited, asked, depths) = Default::default();
        ProofTree { root, bounds, visited, asked, depths }
    }

    /// Takes the result for the last position of `path`, which starts with the root.
    pub(crate) fn add(&mut self, path: &[Position], mut target: i32, bounds: [i32; 2]) {
        let mut below = &path[path.len() - 1];
        self.bounds.insert(*below, narrower(self.bounds(below), bounds));
        self.depths.push(path.len() - 1);
        for position in path.iter().rev() {
            target = target_after(position, std::mem::replace(&mut below, position), target);
            self.visited.insert(*position);
            self.asked.insert((*position, target));
        }
    }

    /// Carries all that was added up to the root, by minimax.
    pub(crate) fn back_up(&mut self) -> Result<(), Contradiction> {
        // A stack, since transpositions can join paths into one of any length.
        let (mut stack, mut entered) = (vec![(self.root, false)], HashSet::new());
        while let Some((position, has_children)) = stack.pop() {
            if has_children {
                let by_move = position.choices().map(|choice| self.move_bounds(&position, choice));
                let best = by_move.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]);
                let bounds = best.into_iter().fold(self.bounds(&position), narrower);
                if bounds[0] > bounds[1] {
                    return Err(Contradiction(position.to_string(), bounds));
                }
                self.bounds.insert(position, bounds);
            } else if self.visited.contains(&position) && entered.insert(position) {
                stack.push((position, true));
                stack.extend(position.choices().map(|choice| (position.after(choice), false)));
            }
        }
        Ok(())
    }

    pub(crate) fn bounds(&self, position: &Position) -> [i32; 2] {
        self.bounds.get(position).copied().unwrap_or_else(|| position.possible_margins())
    }

    fn move_bounds(&self, position: &Position, choice: Move) -> [i32; 2] {
        let after = position.after(choice);
        let [at_least, at_most] = self.bounds(&after);
        if after.mover() == position.mover() { [at_least, at_most] } else { [-at_most, -at_least] }
    }

    /// Perfect play from a root that is settled, as far as the results show it.
    pub(crate) fn line(&self) -> Vec<Move> {
        let (mut position, mut line) = (self.root, Vec::new());
        let mut margin = self.bounds(&position)[0];
        while let Some(best) =
            position.choices().find(|&choice| self.move_bounds(&position, choice)[0] == margin)
        {
            let after = position.after(best);
            margin *= if after.mover() == position.mover() { 1 } else { -1 };
            position = after;
            line.push(best);
        }
        line
    }

    /// Whether the margin is at least `target`, if that is proven.
    pub(super) fn answer(&self, position: &Position, target: i32) -> Option<bool> {
        let [at_least, at_most] = self.bounds(position);
        (at_least >= target || at_most < target).then_some(at_least >= target)
    }

    /// Whether some work has gone into this question.
    pub(super) fn was_asked(&self, position: &Position, target: i32) -> bool {
        self.asked.contains(&(*position, target))
    }

    pub(super) fn mean_depth(&self) -> Option<usize> {
        self.depths.iter().sum::<usize>().checked_div(self.depths.len())
    }
}
