//! Why text is no position, and what would have been one.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::rules::{FenError, FlagError, Game, IllegalMove, Move, ParseMoveError, Rules, excerpt};

/// A notation's answer: the game with a name for its form, or `None` for text in another form.
pub(super) type Attempt = Result<Option<(Game, String)>, Unreadable>;

/// Returns an error with this message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::notation::error::Unreadable::Other(format!($($message)*)))
    };
}
pub(super) use refuse;

/// Why text is no position. Unless the rules are at fault, its message shows the right form.
#[derive(Debug, thiserror::Error)]
#[error("{cause}{}", self.advice())]
pub(crate) struct PositionError {
    pub(super) cause: Unreadable,
    pub(super) rules: Rules,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Malformed(#[from] ParseMoveError),
    #[error("move {number}, {played}, is illegal: {cause}")]
    Illegal { number: usize, played: Move, cause: IllegalMove },
    /// Each reading comes with the way to write it that has no other.
    #[error("this can be read in two ways: for {0}; for {1}")]
    Ambiguous(String, String),
    #[error(transparent)]
    Flag(#[from] FlagError),
    #[error("it is for {named}, but the options say {options}")]
    OtherRules { named: Rules, options: Rules },
    #[error("'{}' is neither a board nor moves: if it is a heading, put # before it", excerpt(.0.trim()))]
    Heading(String),
    #[error("{0}")]
    Other(String),
}

/// Plays the next move of a list, or says which one is illegal.
pub(super) fn play(game: &mut Game, played: Move) -> Result<(), Unreadable> {
    let number = game.length() + 1;
    game.play(played).map_err(|cause| Unreadable::Illegal { number, played, cause })
}

/// A game in the usual notation, cut to keep a message to a line or two.
pub(super) fn shortened(game: &Game) -> String {
    const SHOWN: usize = 200;
    let text = game.to_string();
    let text = text.strip_prefix("fen ").unwrap_or(&text);
    if text.len() > SHOWN { format!("{}...", &text[..SHOWN]) } else { text.into() }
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
        use Unreadable::{Ambiguous, Flag, OtherRules};
        if matches!(self.cause, Ambiguous(..) | Flag(_) | OtherRules { .. }) {
            return String::new();
        }
        let (mut game, mut rng) = (Game::start(self.rules), Xoshiro256PlusPlus::seed_from_u64(1));
        game.position().random_move(&mut rng).into_iter().for_each(|first| game.push(first));
        format!("; a position is written like '{}' or '{game}'", game.first_position())
    }
}
