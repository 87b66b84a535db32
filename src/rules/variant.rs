//! The names of the games. `games/` has their rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::definition::RuleOption;

/// Makes [`Variant`] and its list together, so that no game can be left out of the list.
macro_rules! variants {
    ($($(#[$attribute:meta])* $variant:ident,)*) => {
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
        }
    };
}

// Files store a game as its place in this list, so a new one goes last.
variants! {
    /// One lap a move, with extra turns and captures.
    #[default]
    Kalah,
    /// Kalah's board with relay sowing and no captures.
    Avalanche,
    /// The relay game of the Meru people of Kenya.
    Kiothi,
    /// The West African game, by the Abapa rules of its tournaments.
    Oware,
    /// The game of Kazakhstan and Kyrgyzstan, on nine pits of nine seeds.
    Togyzkumalak,
    /// The Turkish tournament game.
    Mangala,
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
