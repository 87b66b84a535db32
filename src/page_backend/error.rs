//! Why a request failed, in words for the page.

use crate::notation::PositionError;
use crate::protocol::ClientError;
use crate::records::{ImpossibleGame, NotOware};
use crate::rules::{IllegalMove, Move};

#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
    /// The engine refused, and is ready for the next request.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Engine(#[from] ClientError),
    #[error("the engine's answer cannot be read: {0}")]
    Unreadable(String),
    #[error("the engine gave no move")]
    NoMove,
    #[error("the engine chose the illegal move {0}")]
    IllegalChoice(Move),
    #[error("'{0}' is illegal: {1}")]
    Illegal(Move, IllegalMove),
    #[error("{0}")]
    Unexplorable(&'static str),
    #[error("the game is over")]
    GameOver,
    #[error("the server was started without --engine")]
    NoGuest,
    #[error(transparent)]
    Record(#[from] ImpossibleGame),
    #[error(transparent)]
    Ogn(#[from] NotOware),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("the work was given up")]
    Abandoned,
}
