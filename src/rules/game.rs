//! A game in progress: a position together with the moves that led to it.

use std::fmt;
use std::iter::successors;
use std::sync::Arc;

use super::trace::Observer;
use super::{IllegalMove, Move, Position, Rules, Trace, excerpt};

/// A start and the legal moves since. Unlike a bare [`Position`] it sees a repetition, which ends a
/// game of Oware. It displays as the arguments of a `position` command.
///
/// Clones share their past, so cloning and branching cost the same in a game of any length.
///
/// ```
/// use sower::rules::{Game, Position, Rules, Variant};
///
/// let fen = "0,0,0,0,0,1/0,0,0,0,0,1 23 23 s";
/// let mut game = Game::new(Position::from_fen(fen, Rules::new(Variant::Oware))?);
/// for pit in "6 6 1 1 2 2 3 3 4 4 5 5".split(' ') {
///     game.play(pit.parse()?)?;
/// }
/// assert!(game.position().is_over());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    position: Position,
    /// The game before its last move, and that move.
    last_turn: Option<Arc<(Game, Move)>>,
    length: usize,
}

impl From<Position> for Game {
    fn from(position: Position) -> Game {
        Game::new(position)
    }
}

impl Game {
    /// A game that begins at `position`.
    pub fn new(position: Position) -> Game {
        Game { position: position.as_written(), last_turn: None, length: 0 }
    }

    /// A game from the usual start.
    pub fn start(rules: Rules) -> Game {
        Game::new(Position::start(rules))
    }

    /// Where the moves lead.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Where the game began.
    pub fn first_position(&self) -> &Position {
        self.backwards().last().map_or(&self.position, |(before, _)| &before.position)
    }

    /// The number of moves.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The moves, in order.
    pub fn moves(&self) -> Vec<Move> {
        self.turns().map(|&(_, played)| played).collect()
    }

    /// Plays a move. An illegal one leaves the game as it was.
    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        self.position.check(chosen).map(|()| self.push(chosen))
    }

    /// The game after a move. It forgets the moves that no repetition can go back to, so that a
    /// long game stays small. In most games that is all of them.
    pub fn successor(&self, chosen: Move) -> Result<Game, IllegalMove> {
        self.position.check(chosen)?;
        if !self.position.rules().definition().ends_on_repetition {
            return Ok(Game::new(self.position.after(chosen)));
        }
        let after = self.after(chosen);
        Ok(if after.position.moves_since_capture == 0 { Game::new(after.position) } else { after })
    }

    /// Takes the last move back, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let (before, played) = self.last_turn()?.clone();
        *self = before;
        Some(played)
    }

    /// Tells what a move would do, without playing it.
    pub fn trace(&self, played: Move) -> Result<Trace, IllegalMove> {
        self.position.check(played)?;
        let mut steps = Vec::new();
        let after = self.apply(played, &mut steps);
        Ok(Trace { played, steps, after })
    }

    /// Plays a user's list of moves. The error names the first that is illegal.
    pub(crate) fn play_list(
        &mut self,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<(), String> {
        (1..).zip(moves).try_for_each(|(number, played)| {
            let text = || excerpt(&played.to_string());
            let refuse =
                |why| format!("'{}', move {number} of the list, is illegal: {why}", text());
            self.play(played).map_err(refuse)
        })
    }

    /// Plays a move that is known to be legal.
    pub(crate) fn push(&mut self, legal: Move) {
        *self = self.after(legal);
    }

    /// The game after a move that is known to be legal.
    pub(crate) fn after(&self, legal: Move) -> Game {
        debug_assert_eq!(self.position.check(legal), Ok(()));
        Game {
            position: self.apply(legal, &mut ()),
            last_turn: Some(Arc::new((self.clone(), legal))),
            length: self.length + 1,
        }
    }

    /// The game before its last move, and that move.
    pub(crate) fn last_turn(&self) -> Option<&(Game, Move)> {
        self.last_turn.as_deref()
    }

    /// Each move, in order, with the game as it stood before it.
    pub(crate) fn turns(&self) -> impl DoubleEndedIterator<Item = &(Game, Move)> {
        self.backwards().collect::<Vec<_>>().into_iter().rev()
    }

    /// The shortest game with the same future: it begins at the oldest position that could yet be
    /// repeated.
    pub fn repeatable_part(&self) -> Game {
        let moves = match self.position.rules().definition().ends_on_repetition {
            true => self.position.moves_since_capture.into(),
            false => 0,
        };
        let turns: Vec<_> = self.backwards().take(moves).collect();
        let oldest = turns.last().map_or(self.position, |(before, _)| before.position);
        turns.iter().rev().fold(Game::new(oldest), |game, &&(_, played)| game.after(played))
    }

    /// The earlier positions since the last capture, the latest first.
    pub(crate) fn repeatable_positions(&self) -> impl Iterator<Item = &Position> {
        self.backwards().take(self.position.moves_since_capture.into()).map(|(it, _)| &it.position)
    }

    fn backwards(&self) -> impl Iterator<Item = &(Game, Move)> {
        successors(self.last_turn(), |(before, _)| before.last_turn())
    }

    fn apply(&self, legal: Move, observer: &mut impl Observer) -> Position {
        let earlier = self.backwards().map(|(before, _)| &before.position);
        let mut after = self.position;
        after.apply(legal, [&self.position].into_iter().chain(earlier), observer);
        after
    }
}

impl Drop for Game {
    /// In a loop, since recursion would overflow the stack on a long game.
    fn drop(&mut self) {
        let mut turn = self.last_turn.take();
        while let Some((mut before, _)) = turn.and_then(Arc::into_inner) {
            turn = before.last_turn.take();
        }
    }
}

impl fmt::Display for Game {
    /// With `startpos` where that will do: not every engine reads FENs.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self.first_position() {
            first if first == Position::start(first.rules()) => f.write_str("startpos")?,
            first => write!(f, "fen {first}")?,
        }
        if self.length > 0 {
            f.write_str(" moves")?;
        }
        self.turns().try_for_each(|(_, played)| write!(f, " {played}"))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({self})")
    }
}
