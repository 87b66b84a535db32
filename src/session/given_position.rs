//! The current position, and how it was given.

use crate::protocol::command::MoveList;
use crate::rules::{Position, Rules, excerpt};

/// A position together with its source, which is read again when the rules change.
#[derive(Debug)]
pub(super) struct GivenPosition {
    fen: Option<String>,
    moves: MoveList,
    position: Position,
}

impl GivenPosition {
    pub(super) fn start(rules: Rules) -> GivenPosition {
        GivenPosition { fen: None, moves: MoveList::default(), position: Position::start(rules) }
    }

    /// With no FEN, the moves are played from the start position.
    pub(super) fn new(
        fen: Option<String>,
        moves: MoveList,
        rules: Rules,
    ) -> Result<GivenPosition, String> {
        let mut position = match &fen {
            Some(fen) => Position::from_fen(fen, rules).map_err(|error| error.to_string())?,
            None => Position::start(rules),
        };
        play(&mut position, &moves)?;
        Ok(GivenPosition { fen, moves, position })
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
        GivenPosition::new(self.fen, self.moves, rules)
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
