//! The library's way in to the notations.

use super::position::read_pasted;
use crate::rules::{Game, ReadError, Rules};

impl Game {
    /// Reads what a `Game` or a `Position` displays, or a board or a game as people and other
    /// programs write them. A board gives its own size. Text that names other rules is refused.
    ///
    /// ```
    /// use sower::rules::{Game, Rules};
    ///
    /// let game = Game::read("3, 6", Rules::default())?;
    /// assert_eq!(game.to_string(), "startpos moves 3 6");
    /// # Ok::<(), sower::rules::ReadError>(())
    /// ```
    pub fn read(text: &str, rules: Rules) -> Result<Game, ReadError> {
        read_pasted(text, rules).map(|it| it.game).map_err(|error| ReadError(error.to_string()))
    }
}
