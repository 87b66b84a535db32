//! A game's moves, each against the best that there was.

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::analyst::{Analyst, ScoredMove, as_seeds};
use crate::coach::{Grade, Verdict};
use crate::records::Record;
use crate::referee::forfeit::forfeited_by;
use crate::rules::{Game, Move, Position, Side, as_text};

/// After this many failed proofs in a row, the earlier and harder positions are only estimated.
const FAILED_PROOFS: u32 = 3;

#[derive(Debug, Serialize)]
pub(crate) struct Review {
    pub(super) game: u32,
    /// South, then North.
    pub(super) players: [String; 2],
    #[serde(skip)]
    pub(super) forfeited_by: Option<Side>,
    pub moves: Vec<ReviewedMove>,
}

#[derive(Debug, Serialize)]
pub(crate) struct ReviewedMove {
    /// From 1.
    pub number: usize,
    #[serde(serialize_with = "as_text")]
    pub side: Side,
    /// Before the move.
    #[serde(serialize_with = "as_text")]
    pub fen: Position,
    #[serde(skip)]
    pub(super) before: Game,
    #[serde(flatten)]
    pub line: ScoredMove,
    #[serde(flatten, serialize_with = "in_seeds")]
    pub verdict: Verdict,
    /// Best first.
    pub choices: Vec<ScoredMove>,
}

fn in_seeds<S: Serializer>(verdict: &Verdict, out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields {
        #[serde(serialize_with = "as_seeds")]
        cost: i32,
        cost_proven: bool,
        mistake: bool,
        grade: Option<Grade>,
    }
    let Verdict { cost, proven, grade, .. } = *verdict;
    Fields { cost, cost_proven: proven, mistake: grade.is_some(), grade }.serialize(out)
}

impl Analyst {
    /// Judges a record that was read. A mistake costs at least `threshold`, at 100 a seed.
    pub(crate) fn review(&mut self, record: &Record, threshold: i32) -> Result<Review> {
        let game = record.played_out().expect("a record is replayed when it is read");
        self.begin(&game)?;
        let opening = game.length() - record.moves.len();
        let mut turns: Vec<_> = (1..).zip(game.turns().skip(opening)).collect();
        if self.solve {
            // Proofs are cheapest at the end, and help with the positions before.
            turns.reverse();
        }
        let (mut moves, mut failures) = (Vec::new(), 0);
        for (number, (before, played)) in turns {
            let solve = self.solve && failures < FAILED_PROOFS;
            let reviewed = self.judge(before, number, *played, threshold, solve)?;
            failures = if reviewed.verdict.proven { 0 } else { failures + 1 };
            moves.push(reviewed);
        }
        moves.sort_by_key(|reviewed| reviewed.number);
        let players = record.players.each_ref().map(|player| player.name.clone());
        Ok(Review { game: record.game, players, forfeited_by: forfeited_by(record), moves })
    }

    fn judge(
        &mut self,
        game: &Game,
        number: usize,
        played: Move,
        threshold: i32,
        solve: bool,
    ) -> Result<ReviewedMove> {
        let choices = self.score_all(game, solve)?;
        // A Kiothi setup is seldom among those that the engine found.
        let line = match choices.iter().find(|line| line.played == played) {
            Some(line) => line.clone(),
            None => self.score_move(game, played)?,
        };
        let (fen, scores) =
            (*game.position(), Vec::from_iter(choices.iter().map(ScoredMove::score)));
        let verdict = Verdict::new(&fen, line.score(), &scores, threshold);
        Ok(ReviewedMove {
            number,
            side: fen.mover(),
            fen,
            before: game.clone(),
            line,
            verdict,
            choices,
        })
    }
}
