//! What a network was trained for.

use crate::rules::{GameId, Position};

/// What a network's value and policy are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The margin, and the best move.
    Play,
    /// The size of a proof, and the move with the smallest.
    Effort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NetworkHeader {
    pub purpose: Purpose,
    /// A network serves every no-capture limit, so that is at its default.
    pub game_id: GameId,
    /// The most seeds in play that it saw.
    pub seeds: u32,
}

impl NetworkHeader {
    pub(crate) fn of(position: &Position, purpose: Purpose) -> NetworkHeader {
        let exact = GameId::of(position);
        let game_id = GameId::new(exact.variant(), exact.width(), exact.special_capture(), None);
        NetworkHeader {
            purpose,
            game_id: game_id.unwrap_or(exact),
            seeds: position.seeds_in_play(),
        }
    }

    /// Whether the network can judge the boards of `wanted`, under either capture rule.
    pub(super) fn fits(self, wanted: NetworkHeader) -> bool {
        let kind = |it: NetworkHeader| (it.purpose, it.game_id.variant(), it.game_id.width());
        kind(self) == kind(wanted)
    }
}
