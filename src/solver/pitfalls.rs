//! Choosing, of several perfect moves, the one that leaves the opponent the most ways to go wrong.

use super::error::{Halt, SearchError};
use super::oracle::Oracle;
use crate::rules::{Game, Move, Side};

/// Chains of extra turns can have thousands of equal orders, so only this many ends are compared.
const MOST_TURNS: u32 = 48;

/// Of the opponent's next moves: those that lose seeds, and those that also worsen the outcome.
type Pitfalls = (u32, u32);

/// `margin` is the position's exact value. The lowest pit wins a tie, so that the choice does not
/// depend on what was proven first.
pub(super) fn trickiest(oracle: &mut dyn Oracle, root: &Game, margin: i32) -> Result<Move, Halt> {
    let mut count = PitfallCount { oracle, side: root.position().mover(), margin, turns: 0 };
    let rivals = count.perfect_moves(root)?;
    let mut best = ((0, 0), *rivals.first().ok_or(SearchError::Contradiction)?);
    for &rival in rivals.iter().filter(|_| rivals.len() > 1) {
        let pitfalls = count.after(&root.after(rival))?;
        if pitfalls > best.0 {
            best = (pitfalls, rival);
        }
    }
    Ok(best.1)
}

struct PitfallCount<'a> {
    oracle: &'a mut dyn Oracle,
    side: Side,
    margin: i32,
    turns: u32,
}

impl PitfallCount<'_> {
    fn reaches(&mut self, game: &Game, choice: Move, target: i32) -> Result<bool, Halt> {
        Ok(self.oracle.choice_reaches(game, choice, target)?.margin >= target)
    }

    fn perfect_moves(&mut self, game: &Game) -> Result<Vec<Move>, Halt> {
        let mut perfect = Vec::new();
        for choice in game.position().choices() {
            perfect.extend(self.reaches(game, choice, self.margin)?.then_some(choice));
        }
        Ok(perfect)
    }

    /// The most that any perfect end of this turn leaves.
    fn after(&mut self, game: &Game) -> Result<Pitfalls, Halt> {
        let (position, mut found) = (game.position(), (0, 0));
        if position.is_over() || self.turns >= MOST_TURNS {
            return Ok(found);
        }
        if position.mover() == self.side {
            for next in self.perfect_moves(game)? {
                found = found.max(self.after(&game.after(next))?);
            }
            return Ok(found);
        }
        self.turns += 1;
        let theirs = -self.margin;
        for reply in position.choices() {
            if !self.reaches(game, reply, theirs)? {
                let spoils = theirs >= 0 && !self.reaches(game, reply, theirs.min(1))?;
                found = (found.0 + 1, found.1 + u32::from(spoils));
            }
        }
        Ok(found)
    }
}
