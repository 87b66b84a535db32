//! Why text is no position, and what would have been one.

use super::Game;
use crate::rules::{FenError, IllegalMove, Move, ParseMoveError, Phase, Position, Rules, Setup};

/// Why text is no position. Its message always shows the right form.
#[derive(Debug, thiserror::Error)]
#[error("{cause}{}", self.advice())]
pub(crate) struct PositionError {
    pub(super) cause: Unreadable,
    pub(super) rules: Rules,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Unreadable {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Malformed(#[from] ParseMoveError),
    #[error("move {number}, {played}, is illegal: {cause}")]
    Illegal { number: usize, played: Move, cause: IllegalMove },
    #[error("this can be read in two ways: for {}; for {}", .0[0], .0[1])]
    Ambiguous(Box<[Meaning; 2]>),
    #[error("{0}")]
    Other(String),
}

/// One way to read a text, and how to write it so that it has no other.
#[derive(Debug, thiserror::Error)]
#[error("{description}, write '{written}'")]
pub(super) struct Meaning {
    pub description: String,
    pub written: String,
}

impl Unreadable {
    pub(super) fn ambiguous(one: Meaning, other: Meaning) -> Unreadable {
        Unreadable::Ambiguous(Box::new([one, other]))
    }
}

impl PositionError {
    /// With no example after a mistake in a FEN, which a program wrote and knows the form of.
    pub(crate) fn brief(&self) -> String {
        match &self.cause {
            Unreadable::Fen(cause) => cause.to_string(),
            _ => self.to_string(),
        }
    }

    fn advice(&self) -> String {
        if matches!(self.cause, Unreadable::Ambiguous(_)) {
            return String::new();
        }
        let (start, game) = (Position::start(self.rules), example_game(self.rules));
        format!("; a position is written like '{start}' or '{game}'")
    }
}

/// Two moves that are legal under these rules, if the game lasts so long.
fn example_game(rules: Rules) -> Game {
    let mut game = Game::start(rules);
    for _ in 0..2 {
        let position = *game.position();
        let Some(pit) = position.choices().filter_map(|choice| choice.pit()).take(3).last() else {
            break;
        };
        let seeds = u32::from(position.row(position.mover())[pit.index()]);
        let setup = Setup::new(pit, 1..=seeds).filter(|_| position.phase() == Phase::Setup);
        game.push(setup.map_or(Move::Sow(pit), Move::Setup));
    }
    game
}
