//! What the explorer asks of an engine.

use crate::coach::review::{MoveScore, Outlook};
use crate::rules::{Game, Move};

/// A turn can need dozens of estimates, so each is short.
pub(crate) const ESTIMATE_NODES: u32 = 50_000;

/// A search at full strength.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Search {
    /// Of every move, with the time for a proof.
    ProveAll,
    /// Of the best move, with the time for a proof.
    ProveBest,
    /// Of every move, in [`ESTIMATE_NODES`].
    EstimateAll,
}

/// A move's score, with the play that is expected from the move itself on.
pub(crate) struct ScoredLine {
    pub score: MoveScore,
    /// Legal, and never empty.
    pub moves: Vec<Move>,
}

impl ScoredLine {
    /// `None` for an estimate.
    pub(super) fn outcome(&self) -> Option<Outlook> {
        self.score.proven.then(|| Outlook::of(self.score, None))
    }
}

/// An engine. The board's is shared, so a search may have to wait for it.
pub(crate) trait Analyst {
    type Error;

    /// The lines of a game that is not over, the best first.
    async fn search(&mut self, game: &Game, search: Search)
    -> Result<Vec<ScoredLine>, Self::Error>;
}

/// The outcome of each line, if they prove every move of the game.
pub(super) fn proven_outcomes(game: &Game, lines: &[ScoredLine]) -> Option<Vec<Outlook>> {
    let is_complete = lines.len() == game.position().choices().count();
    lines.iter().map(ScoredLine::outcome).collect::<Option<_>>().filter(|_| is_complete)
}
