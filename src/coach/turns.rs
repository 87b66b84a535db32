//! A line of play as whole turns, each with all its extra moves.

use std::fmt;

use crate::rules::{Game, Move, Place, Side, Step};

/// The moves that one side makes in a row, and what they win.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub side: Side,
    pub moves: Vec<Move>,
    pub captured: u32,
    /// The seeds that it sows into its own store.
    stored: u32,
    /// The seeds that fall in its own tuzdyk, and in the opponent's.
    collected: [u32; 2],
    makes_tuzdyk: bool,
    ends_game: bool,
}

impl Turn {
    pub(crate) fn new(side: Side) -> Turn {
        Turn {
            side,
            moves: Vec::new(),
            captured: 0,
            stored: 0,
            collected: [0; 2],
            makes_tuzdyk: false,
            ends_game: false,
        }
    }

    /// Plays a legal move in `game` as part of this turn.
    pub(crate) fn play(&mut self, game: &mut Game, legal: Move) {
        for step in game.trace(legal).map(|trace| trace.steps).unwrap_or_default() {
            match step {
                Step::Capture { seeds, .. } => self.captured += seeds,
                Step::Sow { into } => {
                    let store = Place::Store(self.side);
                    self.stored += into.iter().filter(|&&place| place == store).count() as u32;
                }
                Step::Tuzdyk { .. } => self.makes_tuzdyk = true,
                Step::Collect { seeds, into, .. } => {
                    self.collected[usize::from(into != Place::Store(self.side))] += seeds;
                }
                Step::End { .. } => self.ends_game = true,
                _ => {}
            }
        }
        self.moves.push(legal);
        game.push(legal);
    }
}

impl fmt::Display for Turn {
    /// Such as `South 3 6 (sows 2 into the store, captures 5)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.side)?;
        self.moves.iter().try_for_each(|played| write!(f, " {played}"))?;
        let [kept, given] = self.collected;
        let effects = [
            (self.stored > 0).then(|| format!("sows {} into the store", self.stored)),
            (self.captured > 0).then(|| format!("captures {}", self.captured)),
            self.makes_tuzdyk.then(|| "makes a tuzdyk".into()),
            (kept > 0).then(|| format!("sows {kept} into the tuzdyk")),
            (given > 0).then(|| format!("sows {given} into {}'s tuzdyk", !self.side)),
            self.ends_game.then(|| "ends the game".into()),
        ];
        let effects: Vec<_> = effects.into_iter().flatten().collect();
        if effects.is_empty() { Ok(()) } else { write!(f, " ({})", effects.join(", ")) }
    }
}
