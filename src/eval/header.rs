//! What a network was trained for.

use crate::rules::{GameId, Position, Rules, Variant};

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
    /// It serves every width and every option of its variant, which are among its inputs.
    pub any_size: bool,
}

impl NetworkHeader {
    pub(crate) fn of(position: &Position, purpose: Purpose) -> NetworkHeader {
        let exact = GameId::of(position);
        let game_id = GameId::new(exact.variant(), exact.width(), exact.switches(), None);
        NetworkHeader {
            purpose,
            game_id: game_id.unwrap_or(exact),
            seeds: position.seeds_in_play(),
            any_size: false,
        }
    }

    pub(crate) fn of_any_size(variant: Variant) -> NetworkHeader {
        let usual = NetworkHeader::of(&Position::start(Rules::new(variant)), Purpose::Play);
        NetworkHeader { seeds: variant.definition().seed_limit, any_size: true, ..usual }
    }

    /// Whether the network can judge the boards of `wanted`. Taking the last seed or not, and
    /// sweeping to the mover or not, make too little difference to count.
    pub(crate) fn fits(self, wanted: NetworkHeader) -> bool {
        let rules = |it: NetworkHeader| {
            let rules = it.game_id.rules().with_sweep_to_mover(false);
            rules.with_empty_capture(false).with_take_last_seed(false)
        };
        (self.purpose, self.game_id.variant()) == (wanted.purpose, wanted.game_id.variant())
            && (self.any_size || rules(self) == rules(wanted))
    }
}

impl std::fmt::Display for NetworkHeader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.any_size {
            true => write!(f, "{} of any size", self.game_id.variant()),
            false => self.game_id.fmt(f),
        }
    }
}
