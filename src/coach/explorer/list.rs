//! The turns of a position, with their values.

use std::cmp::Reverse;

use serde::{Serialize, Serializer};

use super::analyst::{Analyst, ScoredLine, Search, proven_outcomes};
use super::line::by_turns;
use super::traps::Lure;
use crate::coach::review::{MoveScore, Outlook};
use crate::rules::{Game, Move, Phase, Position, Side};
use crate::search::Level;

/// The length of a list, unless the user sets another. A position of Avalanche can have millions of turns.
pub(crate) const USUAL_TURNS: usize = 100;

/// The moves that a side makes in a row, or the first of them if it stands for all the turns that
/// begin so.
pub(crate) struct ListedTurn {
    pub moves: Vec<Move>,
    /// Whether the other side is then to move, or the game is over.
    pub is_whole: bool,
    pub after: Game,
    /// For the side that plays it, with the best play after it.
    pub score: MoveScore,
    /// That play, as far as the search gave it.
    pub line: Vec<Move>,
    lure: Lure,
}

impl ListedTurn {
    /// `None` for an estimate.
    pub(crate) fn outcome(&self) -> Option<Outlook> {
        self.score.proven.then(|| Outlook::of(self.score, None))
    }

    /// The weak levels that it traps, from the weakest. Most turns are no trap, and have none.
    pub(crate) fn traps(&self) -> Vec<Level> {
        self.lure.trapped()
    }

    /// The turn, one move longer, for each of its next moves.
    fn branches(&self, lines: Vec<ScoredLine>) -> Vec<ListedTurn> {
        let mover = self.after.position().mover();
        let lures = self.lure.after_each(&self.after, &lines);
        let branch = |(ScoredLine { score, moves: mut line }, lure): (ScoredLine, Lure)| {
            let next = line.remove(0);
            let (moves, after) = ([&self.moves[..], &[next]].concat(), self.after.after(next));
            let is_whole = !is_to_move(mover, after.position());
            ListedTurn { moves, is_whole, after, score, line, lure }
        };
        lines.into_iter().zip(lures).map(branch).collect()
    }
}

impl Serialize for ListedTurn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            moves: &'a [Move],
            whole: bool,
            fen: String,
            margin: Option<i32>,
            outcome: Option<Outlook>,
            estimate: Option<f64>,
            traps: Vec<Level>,
            line: Vec<Vec<Move>>,
        }
        let MoveScore { centiseeds, proven } = self.score;
        let fields = Fields {
            moves: &self.moves,
            whole: self.is_whole,
            fen: self.after.position().to_string(),
            margin: proven.then_some(centiseeds / 100),
            outcome: self.outcome(),
            estimate: (!proven).then(|| f64::from(centiseeds) / 100.0),
            traps: self.traps(),
            line: by_turns(&self.after, &self.line),
        };
        fields.serialize(serializer)
    }
}

/// Whether a side's turn goes on.
pub(super) fn is_to_move(side: Side, position: &Position) -> bool {
    position.mover() == side && !position.is_over()
}

/// Why a position has no list of turns, if it has none.
pub(crate) fn check_explorable(position: &Position) -> Result<(), &'static str> {
    match position.phase() {
        Phase::Setup => Err("the setup has too many moves to list"),
        _ if position.is_over() => Err("the game is over"),
        _ => Ok(()),
    }
}

/// The turns of an [explorable](check_explorable) game, the best first.
///
/// Each legal turn is listed, or begins with just one entry that is not whole. An entry is left so
/// when its branches would make the list longer than `most`, the worst entries first, or would put
/// estimates in the place of a proof. Every first move is listed, whatever `most` is.
pub(crate) async fn list_turns<A: Analyst>(
    analyst: &mut A,
    game: &Game,
    most: usize,
) -> Result<Vec<ListedTurn>, A::Error> {
    let start = ListedTurn {
        moves: Vec::new(),
        is_whole: false,
        after: game.clone(),
        score: MoveScore { centiseeds: 0, proven: false },
        line: Vec::new(),
        lure: Lure::new(),
    };
    let mut open = start.branches(analyst.search(game, Search::ProveAll).await?);
    let (mut listed, mut has_proof_failed) = (Vec::new(), false);
    // Of equal entries the longest goes first, so that a best turn is followed to its end.
    let priority = |turn: &ListedTurn| (turn.score.centiseeds, turn.moves.len());
    while let Some(index) = (0..open.len()).max_by_key(|&index| priority(&open[index])) {
        let turn = open.swap_remove(index);
        let length = listed.len() + open.len() + turn.after.position().choices().count();
        // A proof that fails takes all of its time, and its neighbours would too.
        if turn.is_whole || length > most || (turn.score.proven && has_proof_failed) {
            listed.push(turn);
            continue;
        }
        let search = if turn.score.proven { Search::ProveAll } else { Search::EstimateAll };
        let lines = analyst.search(&turn.after, search).await?;
        if turn.score.proven && proven_outcomes(&turn.after, &lines).is_none() {
            has_proof_failed = true;
            listed.push(turn);
        } else {
            open.extend(turn.branches(lines));
        }
    }
    listed.sort_by_cached_key(|turn| {
        let pits: Vec<_> = turn.moves.iter().map(|played| played.pit()).collect();
        (Reverse(turn.score.centiseeds), pits)
    });
    Ok(listed)
}
