//! What a puzzle is, and its solution.

use std::cmp::Reverse;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::rules::{Game, Move, Position, Rules};

/// A solution ends once it has asked for this many decisions. A forced move is not one.
const MAX_DECISIONS: usize = 4;
/// Or after this many moves of both sides, since a forced line can run on for hundreds.
const MAX_SOLUTION_MOVES: usize = 13;

/// Every move of a position, with the mover's proven final margin after it.
#[derive(Debug)]
pub(super) struct Margins(Vec<(Move, i32)>);

impl Margins {
    /// Sorts them best first, and equal ones by pit, so that the solver's order does not show.
    pub(super) fn new(mut moves: Vec<(Move, i32)>) -> Margins {
        moves.sort_by_key(|&(played, margin)| (Reverse(margin), played.pit()));
        Margins(moves)
    }

    fn best(&self) -> (Move, i32) {
        self.0[0]
    }

    /// The best move, if no other has the same outcome.
    pub(super) fn only_move(&self) -> Option<Move> {
        let (best, margin) = self.best();
        self.0.get(1).is_none_or(|second| second.1.signum() < margin.signum()).then_some(best)
    }
}

impl Serialize for Margins {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().copied())
    }
}

/// The moves that a greedy player may choose: those that leave the fullest store, or the best
/// lead. The two differ only for a move that ends the game.
///
/// Where positions can repeat, only quiet endings can be proven, and there all moves tie. So in
/// those games the greedy player breaks a tie by taking the first pit or the last.
pub(super) fn greedy_moves(position: &Position) -> Vec<Move> {
    let mover = position.mover();
    let gains = |played| {
        let after = position.after(played);
        (played, [after.store(mover) as i32, after.margin(mover)])
    };
    let moves: Vec<_> = position.choices().map(gains).collect();
    let best_by = |measure: usize| {
        let most = moves.iter().map(|(_, gains)| gains[measure]).max();
        let tied = moves.iter().filter(|(_, gains)| Some(gains[measure]) == most);
        let tied: Vec<_> = tied.map(|&(played, _)| played).collect();
        match tied[..] {
            [first, .., last] if position.rules().definition().has_repeating_endings() => {
                vec![first, last]
            }
            _ => tied,
        }
    };
    [best_by(0), best_by(1)].concat()
}

/// The only move, then the best defence and each further only move. It ends with a decision of
/// the solver's side, and early where `prove` gives up.
pub(super) fn solution(
    start: Position,
    first: Move,
    mut prove: impl FnMut(&Game) -> Option<Margins>,
) -> Vec<Move> {
    let mut game = Game::new(start).after(first);
    let (mut decisions, mut length) = (1, 1);
    while decisions < MAX_DECISIONS
        && game.length() < MAX_SOLUTION_MOVES
        && !game.position().is_over()
        && let Some(margins) = prove(&game)
    {
        if game.position().mover() == start.mover() {
            if margins.only_move().is_none() {
                break;
            } else if margins.0.len() > 1 {
                (decisions, length) = (decisions + 1, game.length() + 1);
            }
        }
        game.push(margins.best().0);
    }
    game.moves()[..length].to_vec()
}

/// It serializes as a row of `sower puzzles --json`, and displays as a line of a list of positions.
#[derive(Debug, Serialize)]
pub(crate) struct Puzzle {
    #[serde(rename = "fen", serialize_with = "write_fen")]
    pub(super) position: Position,
    pub(super) solution: Vec<Move>,
    pub(super) difficulty: u32,
    outcome: &'static str,
    margins: Margins,
    /// The best of a greedy player's moves.
    greedy: Move,
    game: u64,
    /// The moves of that game before the position.
    ply: usize,
    pub(crate) rules: Rules,
}

impl Puzzle {
    pub(super) fn new(
        position: Position,
        margins: Margins,
        solution: Vec<Move>,
        difficulty: u32,
        (game, ply): (u64, usize),
    ) -> Puzzle {
        let tempting = greedy_moves(&position);
        let greedy = margins.0.iter().map(|&(played, _)| played).find(|it| tempting.contains(it));
        Puzzle {
            position,
            solution,
            difficulty,
            outcome: if margins.best().1 > 0 { "win" } else { "draw" },
            greedy: greedy.expect("some move gains the most"),
            margins,
            game,
            ply,
            rules: position.rules(),
        }
    }

    /// Whether the solution reaches this position, which would then repeat a part of this puzzle.
    pub(super) fn passes_through(&self, other: &Position) -> bool {
        let mut reached = self.position;
        self.solution.iter().any(|&played| {
            reached = reached.after(played);
            reached.as_written() == *other
        })
    }
}

fn write_fen<S: Serializer>(position: &Position, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(position)
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Puzzle { position, difficulty, outcome, .. } = self;
        write!(f, "{position}  # {} to {outcome}, difficulty {difficulty}:", position.mover())?;
        self.solution.iter().try_for_each(|played| write!(f, " {played}"))
    }
}
