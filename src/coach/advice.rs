//! Advice: a line for each legal move, and the reason for the one that is chosen.

use super::reasons::{Reason, explain};
use crate::engine::{PvLine, Request};
use crate::rules::{Game, Move};

/// Whether the search adds random noise to its scores, as the weaker levels do. Such a score picks
/// a move. It must not be shown as the position's value or turned into a WDL.
pub(crate) fn is_noisy(request: &Request) -> bool {
    request.rating.is_some() && !request.limits.solve
}

/// Collects the lines of a search that scores every move.
pub(crate) struct Advice {
    game: Game,
    is_noisy: bool,
    lines: Vec<PvLine>,
}

impl Advice {
    pub(crate) fn new(request: &Request) -> Advice {
        Advice { game: request.game.clone(), is_noisy: is_noisy(request), lines: Vec::new() }
    }

    /// Replaces the earlier line for the same move, or in Kiothi's setup for the same pit.
    pub(crate) fn update(&mut self, line: PvLine) {
        self.lines.retain(|older| older.moves[0].pit() != line.moves[0].pit());
        self.lines.insert((line.rank - 1).min(self.lines.len()), line);
    }

    /// The latest line for each move, best first.
    pub(crate) fn lines(&self) -> &[PvLine] {
        &self.lines
    }

    pub(crate) fn reason(&self, advised: Move) -> Reason {
        explain(&self.game, advised, &self.lines, self.is_noisy)
    }
}
