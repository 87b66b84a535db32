//! What a player can learn from a reviewed game: its costliest and its deciding mistakes.

use std::cmp::Reverse;

use anyhow::Result;

use super::analyst::Analyst;
use super::review::{Review, ReviewedMove};
use crate::coach::{Outlook, Turn};
use crate::rules::{Game, Move, Side};

/// So many of the opponent's turns are searched for the capture that punishes a mistake.
const PUNISHING_TURNS: usize = 3;

/// The two lines that explain a mistake.
pub(crate) struct Lesson {
    /// The best move, and the rest of its turn.
    pub better: Turn,
    /// Best play from the mistake on: until the opponent's captures account for half its cost.
    /// Failing that, to the opponent's first capture, or else to its first reply.
    pub punishment: Vec<Turn>,
}

impl ReviewedMove {
    /// The mover's outlook with the best move and with this one, if this mistake made it worse.
    pub(crate) fn outcome_change(&self) -> Option<[Outlook; 2]> {
        let change = [self.choices[0].outlook(), self.line.outlook()];
        self.verdict.grade.and((change[1] < change[0]).then_some(change))
    }
}

impl Review {
    /// The earliest, if several cost the same.
    pub(crate) fn costliest_mistake(&self, side: Side) -> Option<&ReviewedMove> {
        let mistakes = self.moves.iter().filter(|it| it.side == side && it.verdict.grade.is_some());
        mistakes.min_by_key(|mistake| Reverse(mistake.verdict.cost))
    }
}

impl Analyst {
    pub(crate) fn lesson(&mut self, mistake: &ReviewedMove) -> Result<Lesson> {
        let game = &mistake.before;
        let better = self.turns(game, &mistake.choices[0].pv, 1)?.remove(0);
        let mut punishment = self.turns(game, &mistake.line.pv, 2 * PUNISHING_TURNS)?;
        let taken = punishment.iter().scan(0, |taken, turn| {
            *taken += if turn.side == mistake.side { 0 } else { turn.captured };
            Some(*taken)
        });
        let reaching = |seeds| taken.clone().position(|taken| taken >= seeds);
        // A captured seed moves the margin by two.
        let enough = mistake.verdict.cost.unsigned_abs().div_ceil(400).max(1);
        let last = reaching(enough).or_else(|| reaching(1)).unwrap_or(1);
        punishment.truncate(last + 1);
        Ok(Lesson { better, punishment })
    }

    /// So many whole turns from `game`. They follow `line` as far as it goes, and then a new search's.
    fn turns(&mut self, game: &Game, line: &[Move], count: usize) -> Result<Vec<Turn>> {
        let (mut game, mut line, mut turns) = (game.clone(), line.to_vec(), Vec::new());
        while turns.len() < count && !game.position().is_over() {
            let mut turn = Turn::new(game.position().mover());
            while game.position().mover() == turn.side && !game.position().is_over() {
                if line.first().is_none_or(|&next| game.position().check(next).is_err()) {
                    line = self.score_all(&game, false)?.swap_remove(0).pv;
                }
                turn.play(&mut game, line.remove(0));
            }
            turns.push(turn);
        }
        Ok(turns)
    }
}
