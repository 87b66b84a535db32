//! The current position, and how it was given.

use crate::protocol::GameHistory;
use crate::protocol::command::MoveList;
use crate::rules::{Position, Rules, excerpt};

/// A position together with its source, which is read again when the rules change.
#[derive(Debug)]
pub(super) struct GivenPosition {
    start: Option<String>,
    moves: MoveList,
    position: Position,
}

impl GivenPosition {
    pub(super) fn start(rules: Rules) -> GivenPosition {
        GivenPosition { start: None, moves: MoveList::default(), position: Position::start(rules) }
    }

    /// With no `start`, the moves are played from the start position. One in an unusual form comes
    /// back with a note of how it was read.
    pub(super) fn new(
        start: Option<String>,
        moves: MoveList,
        rules: Rules,
    ) -> Result<(GivenPosition, Option<String>), String> {
        let (mut position, mut note) = (Position::start(rules), None);
        if let Some(text) = &start {
            let reading = GameHistory::read(text, rules);
            let reading = reading.map_err(|error| error.brief())?;
            (position, note) = (*reading.game.position(), reading.note);
        }
        play(&mut position, &moves)?;
        Ok((GivenPosition { start, moves, position }, note))
    }

    pub(super) fn position(&self) -> Position {
        self.position
    }

    pub(super) fn play_on(mut self, moves: &MoveList) -> Result<GivenPosition, String> {
        play(&mut self.position, moves)?;
        self.moves.append(moves);
        Ok(self)
    }

    pub(super) fn under(self, rules: Rules) -> Result<GivenPosition, String> {
        GivenPosition::new(self.start, self.moves, rules).map(|(given, _)| given)
    }
}

fn play(position: &mut Position, moves: &MoveList) -> Result<(), String> {
    for (number, played) in (1..).zip(moves.iter()) {
        position.play(played).map_err(|cause| {
            format!(
                "'{}', move {number} of the list, is illegal: {cause}",
                excerpt(&played.to_string())
            )
        })?;
    }
    Ok(())
}
