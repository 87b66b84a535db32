//! The games. Each has a file of its own, and an arm in each `match` here.

mod avalanche;
mod kalah;
mod kiothi;
mod mangala;
mod oware;
pub(super) mod togyzkumalak;

pub(crate) use kiothi::LAP_LIMIT as KIOTHI_LAP_LIMIT;
pub(crate) use mangala::{PITS as MANGALA_PITS, SEEDS as MANGALA_SEEDS};
pub(crate) use oware::{PITS as OWARE_PITS, SEEDS as OWARE_SEEDS};

use super::trace::Observer;
use super::{Definition, Pit, Position, Variant};

impl Variant {
    pub(crate) const fn definition(self) -> &'static Definition {
        match self {
            Variant::Kalah => &kalah::DEFINITION,
            Variant::Avalanche => &avalanche::DEFINITION,
            Variant::Kiothi => &kiothi::DEFINITION,
            Variant::Oware => &oware::DEFINITION,
            Variant::Togyzkumalak => &togyzkumalak::DEFINITION,
            Variant::Mangala => &mangala::DEFINITION,
        }
    }

    /// Sows a pit seed by seed. Returns whether that earns an extra turn.
    pub(super) fn sow(
        self,
        position: &mut Position,
        pit: Pit,
        observer: &mut impl Observer,
    ) -> bool {
        match self {
            Variant::Kalah => kalah::sow(position, pit, observer),
            Variant::Avalanche => avalanche::sow(position, pit, observer),
            Variant::Kiothi => kiothi::sow(position, pit, observer),
            Variant::Oware => oware::sow(position, pit, observer),
            Variant::Togyzkumalak => togyzkumalak::sow(position, pit, observer),
            Variant::Mangala => mangala::sow(position, pit, observer),
        }
    }

    /// Whether a legal move would capture all of the opponent's seeds, and so captures none.
    pub(crate) fn is_grand_slam(self, position: &Position, pit: Pit) -> bool {
        match self {
            Variant::Oware => oware::is_grand_slam(*position, pit),
            Variant::Kalah
            | Variant::Avalanche
            | Variant::Kiothi
            | Variant::Togyzkumalak
            | Variant::Mangala => false,
        }
    }
}

/// Evaluates `$body` with `$game` bound to the fastest game that can hold `$position`.
macro_rules! with_game {
    ($position:expr, |$game:ident| $body:expr) => {{
        use $crate::rules::fast::{Kiothi, Mangala, Narrow, Oware, Togyzkumalak, Wide};
        use $crate::rules::{Position, Variant};
        let position: &Position = $position;
        let narrow = $crate::rules::fast::fits_narrow(position);
        match position.rules().variant() {
            Variant::Kalah if narrow && position.width() == 6 => {
                let $game = &Narrow::<false, 6>::new(position);
                $body
            }
            Variant::Kalah if narrow => {
                let $game = &Narrow::<false>::new(position);
                $body
            }
            Variant::Avalanche if narrow => {
                let $game = &Narrow::<true>::new(position);
                $body
            }
            Variant::Kalah | Variant::Avalanche => {
                let $game = &Wide::new(position.rules(), position.width());
                $body
            }
            Variant::Kiothi => {
                let $game = &Kiothi::new(position.rules());
                $body
            }
            Variant::Oware => {
                let $game = &Oware::new();
                $body
            }
            Variant::Togyzkumalak => {
                let $game = &Togyzkumalak::new(position.rules());
                $body
            }
            Variant::Mangala => {
                let $game = &Mangala::new(position.rules());
                $body
            }
        }
    }};
}
pub(crate) use with_game;
