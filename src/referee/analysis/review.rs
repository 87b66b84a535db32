//! A game's moves, each against the best that there was.

use serde::Serialize;

use super::{AnalysisError, Analyst, ScoredMove, as_seeds, as_text};
use crate::records::Record;
use crate::referee::forfeit::forfeited_by;
use crate::rules::{Game, Move, Position, Side};

/// After so many in a row, the earlier and harder positions of a game are not given to the solver.
const FAILED_PROOFS: u32 = 3;

#[derive(Debug, Serialize)]
pub(crate) struct Review {
    pub(super) game: u32,
    /// South, then North.
    pub(super) players: [String; 2],
    #[serde(skip)]
    pub(super) headline: String,
    #[serde(skip)]
    pub(super) forfeited_by: Option<Side>,
    pub(super) moves: Vec<ReviewedMove>,
}

#[derive(Debug, Serialize)]
pub(super) struct ReviewedMove {
    /// From 1.
    pub number: usize,
    #[serde(serialize_with = "as_text")]
    pub side: Side,
    /// Before the move.
    #[serde(serialize_with = "as_text")]
    pub fen: Position,
    #[serde(flatten)]
    pub line: ScoredMove,
    /// What the first of `choices` is worth more, at 100 a seed.
    #[serde(serialize_with = "as_seeds")]
    pub cost: i32,
    /// Every choice is proven, so the cost is exact.
    pub cost_proven: bool,
    pub mistake: bool,
    pub choices: Vec<ScoredMove>,
}

impl Analyst {
    /// Judges a record that was read. A mistake costs at least `threshold`, at 100 a seed.
    pub(crate) fn review(
        &mut self,
        record: &Record,
        threshold: i32,
    ) -> Result<Review, AnalysisError> {
        self.begin(record.rules)?;
        let mut moves = Vec::new();
        if let Ok(opening) = record.start() {
            // The solver starts from the end, where proofs are cheap and help with those before.
            let (mut failures, count) = (0, record.moves.len());
            for step in 0..count {
                let index = if self.solve { count - 1 - step } else { step };
                let mut path = opening.clone();
                record.moves[..index].iter().for_each(|&earlier| path.push(earlier));
                let solve = self.solve && failures < FAILED_PROOFS;
                let reviewed =
                    self.judge(&path, index + 1, record.moves[index], threshold, solve)?;
                failures = if reviewed.cost_proven { 0 } else { failures + 1 };
                moves.push(reviewed);
            }
            moves.sort_by_key(|reviewed| reviewed.number);
        }
        let players = record.players.each_ref().map(|player| player.name.clone());
        Ok(Review {
            game: record.game,
            players,
            headline: record.headline(),
            forfeited_by: forfeited_by(record),
            moves,
        })
    }

    fn judge(
        &mut self,
        path: &Game,
        number: usize,
        played: Move,
        threshold: i32,
        solve: bool,
    ) -> Result<ReviewedMove, AnalysisError> {
        let choices = self.score_all(path, solve)?;
        // A Kiothi setup is seldom among those that the engine found.
        let line = match choices.iter().find(|line| line.played == played) {
            Some(line) => line.clone(),
            None => self.score_move(path, played)?,
        };
        let cost = choices[0].centiseeds.saturating_sub(line.centiseeds).max(0);
        let cost_proven = line.proven && choices.iter().all(|choice| choice.proven);
        let fen = *path.position();
        Ok(ReviewedMove {
            number,
            side: fen.mover(),
            fen,
            line,
            cost,
            cost_proven,
            mistake: cost >= threshold,
            choices,
        })
    }
}
