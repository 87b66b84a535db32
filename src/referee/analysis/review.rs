//! A game's moves, each against the best that there was.

use serde::Serialize;

use super::{AnalysisError, Analyst, ScoredMove, as_seeds, as_text};
use crate::referee::path::Path;
use crate::referee::records::Record;
use crate::rules::{Move, Position, Side};

#[derive(Debug, Serialize)]
pub(crate) struct Review {
    pub(super) game: u32,
    /// South, then North.
    pub(super) players: [String; 2],
    #[serde(skip)]
    pub(super) headline: String,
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
        if let Some((start, _)) = record.turns().next() {
            let opening = Path::parse(&record.opening, record.rules).ok();
            let opening = opening.filter(|opening| *opening.position() == start);
            let mut path = opening.unwrap_or_else(|| Path::from_position(start));
            for (number, &played) in (1..).zip(&record.moves) {
                moves.push(self.judge(&path, number, played, threshold)?);
                path.push(played);
            }
        }
        let players = record.players.each_ref().map(|player| player.name.clone());
        Ok(Review { game: record.game, players, headline: record.headline(), moves })
    }

    fn judge(
        &mut self,
        path: &Path,
        number: usize,
        played: Move,
        threshold: i32,
    ) -> Result<ReviewedMove, AnalysisError> {
        let choices = self.score_all(path)?;
        // A Kiothi setup is seldom among those that the engine found.
        let line = match choices.iter().find(|line| line.played == played) {
            Some(line) => line.clone(),
            None => self.score_move(path, played)?,
        };
        let cost = choices[0].centiseeds.saturating_sub(line.centiseeds).max(0);
        let fen = *path.position();
        Ok(ReviewedMove {
            number,
            side: fen.mover(),
            fen,
            line,
            cost,
            mistake: cost >= threshold,
            choices,
        })
    }
}
