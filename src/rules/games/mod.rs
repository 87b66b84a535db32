//! The games. Each has a file of its own, and is registered here and nowhere else.

mod avalanche;
mod definition;
mod kalah;
mod kiothi;
mod oware;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(super) use avalanche::DEFINITION as AVALANCHE;
pub(crate) use definition::{Definition, RuleOption, TableBuilder};
pub(super) use kalah::DEFINITION as KALAH;
pub(super) use kiothi::DEFINITION as KIOTHI;
pub(crate) use kiothi::{LAP_LIMIT as KIOTHI_LAP_LIMIT, PITS as KIOTHI_PITS};
pub(super) use oware::DEFINITION as OWARE;
pub(crate) use oware::{PITS as OWARE_PITS, SEEDS as OWARE_SEEDS};

use super::trace::Observer;
use super::{Pit, Position};

/// Makes [`Variant`] from a list of games, each with the file that has its `DEFINITION` and `sow`.
macro_rules! variants {
    ($($(#[$attribute:meta])* $variant:ident in $file:ident,)*) => {
        /// A game of the mancala family.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        #[non_exhaustive]
        pub enum Variant {
            $($(#[$attribute])* $variant,)*
        }

        impl Variant {
            pub(crate) const ALL: [Variant; [$(Variant::$variant),*].len()] =
                [$(Variant::$variant),*];

            pub(crate) const fn definition(self) -> &'static Definition {
                match self {
                    $(Variant::$variant => &$file::DEFINITION,)*
                }
            }

            /// Sows a pit seed by seed. Returns whether that earns an extra turn.
            pub(super) fn sow(self, at: &mut Position, pit: Pit, by: &mut impl Observer) -> bool {
                match self {
                    $(Variant::$variant => $file::sow(at, pit, by),)*
                }
            }
        }
    };
}

// Files store a game as its place in this list, so a new one goes last.
variants! {
    /// One lap a move, with extra turns and captures.
    #[default]
    Kalah in kalah,
    /// Kalah's board with relay sowing and no captures.
    Avalanche in avalanche,
    /// The relay game of the Meru people of Kenya.
    Kiothi in kiothi,
    /// The West African game, by the Abapa rules of its tournaments.
    Oware in oware,
}

impl Variant {
    pub(crate) const NAMES: [&str; Variant::ALL.len()] = {
        let (mut names, mut index) = ([""; _], 0);
        while index < names.len() {
            names[index] = Variant::ALL[index].definition().name;
            index += 1;
        }
        names
    };

    /// Whether a legal move would capture all of the opponent's seeds, and so captures none.
    pub(crate) fn is_grand_slam(self, position: &Position, pit: Pit) -> bool {
        self.definition().grand_slam.is_some_and(|is_one| is_one(*position, pit))
    }

    /// The name that the protocol and the command line use.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    pub(crate) fn has_option(self, option: RuleOption) -> bool {
        self.definition().options.contains(&option)
    }

    /// The names of the games that pass a test, for a message: `kalah or avalanche`.
    pub(crate) fn names_where(test: impl Fn(Variant) -> bool) -> String {
        let games = Variant::ALL.into_iter().filter(|&variant| test(variant));
        super::one_of(&games.map(Variant::name).collect::<Vec<_>>())
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Evaluates `$body` with `$game` bound to the fastest game that can hold `$position`.
macro_rules! with_game {
    ($position:expr, |$game:ident| $body:expr) => {{
        use $crate::rules::fast::{Kiothi, Narrow, Oware, Wide};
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
        }
    }};
}
pub(crate) use with_game;
