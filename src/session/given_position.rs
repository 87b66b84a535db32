//! The current position, and how it was given.

use crate::notation;
use crate::protocol::command::MoveList;
use crate::rules::{Game, Rules};

/// A position together with its source, which is read again when the rules change.
#[derive(Debug)]
pub(super) struct GivenPosition {
    start: Option<String>,
    moves: MoveList,
    game: Game,
}

impl GivenPosition {
    pub(super) fn start(rules: Rules) -> GivenPosition {
        GivenPosition { start: None, moves: MoveList::default(), game: Game::start(rules) }
    }

    /// With no `start`, the moves are played from the start position. One in an unusual form comes
    /// back with a note of how it was read.
    pub(super) fn new(
        start: Option<String>,
        moves: MoveList,
        rules: Rules,
    ) -> Result<(GivenPosition, Option<String>), String> {
        let (mut game, mut note) = (Game::start(rules), None);
        if let Some(text) = &start {
            let reading = notation::read(text, rules).map_err(|error| error.brief())?;
            (game, note) = (reading.game, reading.note);
        }
        game.play_list(moves.iter())?;
        Ok((GivenPosition { start, moves, game }, note))
    }

    pub(super) fn game(&self) -> Game {
        self.game.clone()
    }

    pub(super) fn play_on(mut self, moves: &MoveList) -> Result<GivenPosition, String> {
        self.game.play_list(moves.iter())?;
        self.moves.append(moves);
        Ok(self)
    }

    pub(super) fn under(self, rules: Rules) -> Result<GivenPosition, String> {
        GivenPosition::new(self.start, self.moves, rules).map(|(given, _)| given)
    }
}
