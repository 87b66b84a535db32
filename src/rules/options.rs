//! Which game is played, at what size and with which options.

use std::ops::{Not, RangeInclusive};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::definition::{Definition, RuleOption};
use super::{MAX_PITS, Variant, excerpt};

impl FromStr for Variant {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Variant, RulesError> {
        Variant::ALL
            .into_iter()
            .find(|variant| variant.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| RulesError::UnknownVariant(excerpt(text)))
    }
}

/// Why a set of rules cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// No game has this name.
    #[error("unknown variant '{0}', expected {names}", names = Variant::names_where(|_| true))]
    UnknownVariant(String),
    /// A size or limit is past its range.
    #[error("{what} is {value}, expected {} to {}", range.start(), range.end())]
    OutOfRange {
        /// The setting's name.
        what: &'static str,
        /// The refused value.
        value: u32,
        /// The values allowed.
        range: RangeInclusive<u32>,
    },
}

/// A game with its options, always within their ranges. Options of other games have no effect.
///
/// The default is Kalah with 6 pits and 4 seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "UncheckedRules")]
pub struct Rules {
    variant: Variant,
    pits: u8,
    seeds: u8,
    empty_capture: bool,
    pie_rule: bool,
    take_last_seed: bool,
    no_capture_limit: u16,
    #[serde(skip_serializing_if = "Not::not")]
    no_captures: bool,
    #[serde(skip_serializing_if = "Not::not")]
    end_on_mover_empty: bool,
    #[serde(skip_serializing_if = "Not::not")]
    sweep_to_empty: bool,
    #[serde(skip_serializing_if = "Not::not")]
    sweep_to_mover: bool,
    #[serde(skip_serializing_if = "Not::not")]
    play_on_while_empty: bool,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::new(Variant::Kalah)
    }
}

impl Rules {
    pub(crate) const PITS: RangeInclusive<u32> = 1..=MAX_PITS as u32;
    pub(crate) const SEEDS: RangeInclusive<u32> = 1..=30;
    pub(crate) const NO_CAPTURE_LIMITS: RangeInclusive<u32> = 20..=10_000;

    /// `variant` with every option at its default.
    pub fn new(variant: Variant) -> Rules {
        Rules {
            variant,
            pits: 6,
            seeds: 4,
            empty_capture: false,
            pie_rule: false,
            take_last_seed: false,
            no_capture_limit: 300,
            no_captures: false,
            end_on_mover_empty: false,
            sweep_to_empty: false,
            sweep_to_mover: false,
            play_on_while_empty: false,
        }
    }

    /// The game.
    pub fn variant(self) -> Variant {
        self.variant
    }

    /// Pits a side in the start position of Kalah and Avalanche.
    pub fn pits(self) -> u32 {
        self.pits.into()
    }

    /// Seeds a pit in the start position of Kalah and Avalanche.
    pub fn seeds(self) -> u32 {
        self.seeds.into()
    }

    /// The run of moves without a capture that ends a game of Kiothi, or of Togyzkumalak with no tuzdyk.
    pub fn no_capture_limit(self) -> u32 {
        self.no_capture_limit.into()
    }

    pub(crate) fn definition(self) -> &'static Definition {
        self.variant.definition()
    }

    /// Whether the game has the option, and it is on.
    pub(crate) fn is_on(mut self, option: RuleOption) -> bool {
        self.switch(option).is_some_and(|on| *on) && self.variant.has_option(option)
    }

    /// Whether the seeds left at the end go to the player who ran out, by the game's rule or an option.
    pub(crate) fn sweeps_to_empty(self) -> bool {
        self.definition().sweeps_to_empty || self.is_on(RuleOption::SweepToEmpty)
    }

    /// An option as a number. A switch is 0 or 1.
    pub(super) fn value(self, option: RuleOption) -> u32 {
        match option {
            RuleOption::Pits => self.pits(),
            RuleOption::Seeds => self.seeds(),
            RuleOption::NoCaptureLimit => self.no_capture_limit(),
            switch => self.is_on(switch).into(),
        }
    }

    pub(super) fn with_value(mut self, option: RuleOption, to: u32) -> Result<Rules, RulesError> {
        match option {
            RuleOption::Pits => self.with_pits(to),
            RuleOption::Seeds => self.with_seeds(to),
            RuleOption::NoCaptureLimit => self.with_no_capture_limit(to),
            switch => {
                self.switch(switch).into_iter().for_each(|on| *on = to != 0);
                Ok(self)
            }
        }
    }

    /// The same options for another game.
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Rules {
        Rules { variant, ..self }
    }

    /// Sets [`pits`](Rules::pits), from 1 to 16.
    pub fn with_pits(self, pits: u32) -> Result<Rules, RulesError> {
        let pits = within("the number of pits", pits, Rules::PITS)? as u8;
        Ok(Rules { pits, ..self })
    }

    /// Sets [`seeds`](Rules::seeds), from 1 to 30.
    pub fn with_seeds(self, seeds: u32) -> Result<Rules, RulesError> {
        let seeds = within("the number of seeds a pit", seeds, Rules::SEEDS)? as u8;
        Ok(Rules { seeds, ..self })
    }

    /// Sets [`no_capture_limit`](Rules::no_capture_limit), from 20 to 10,000.
    pub fn with_no_capture_limit(mut self, moves: u32) -> Result<Rules, RulesError> {
        self.no_capture_limit =
            within("the no-capture limit", moves, Rules::NO_CAPTURE_LIMITS)? as u16;
        Ok(self)
    }
}

fn within(what: &'static str, value: u32, range: RangeInclusive<u32>) -> Result<u32, RulesError> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(RulesError::OutOfRange { what, value, range })
    }
}

/// Writes all that is the same for each option that is on or off.
macro_rules! switches {
    ($($(#[$doc:meta])* $option:ident: $field:ident, $setter:ident;)*) => {
        impl Rules {
            $(
                $(#[$doc])*
                pub fn $field(self) -> bool {
                    self.$field
                }

                #[doc = concat!("Sets [`Rules::", stringify!($field), "`].")]
                #[must_use]
                pub fn $setter(self, on: bool) -> Rules {
                    Rules { $field: on, ..self }
                }
            )*

            /// Where the rules keep an option that is on or off.
            pub(super) fn switch(&mut self, option: RuleOption) -> Option<&mut bool> {
                match option {
                    $(RuleOption::$option => Some(&mut self.$field),)*
                    RuleOption::Pits | RuleOption::Seeds | RuleOption::NoCaptureLimit => None,
                }
            }

            /// The options that bear on the game, as the protocol names and writes them.
            pub(crate) fn options_in_force(self) -> impl Iterator<Item = (&'static str, String)> {
                self.definition().options.iter().map(move |option| match option {
                    RuleOption::Pits => ("Pits", self.pits.to_string()),
                    RuleOption::Seeds => ("Seeds", self.seeds.to_string()),
                    RuleOption::NoCaptureLimit => ("NoCaptureLimit", self.no_capture_limit.to_string()),
                    $(RuleOption::$option => (stringify!($option), self.$field.to_string()),)*
                })
            }
        }

        /// Rules as a file gives them. A missing option has its default.
        #[derive(Deserialize)]
        struct UncheckedRules {
            variant: Variant,
            pits: Option<u32>,
            seeds: Option<u32>,
            no_capture_limit: Option<u32>,
            $(#[serde(default)] $field: bool,)*
        }

        impl TryFrom<UncheckedRules> for Rules {
            type Error = RulesError;

            fn try_from(given: UncheckedRules) -> Result<Rules, RulesError> {
                let rules = Rules { $($field: given.$field,)* ..Rules::new(given.variant) };
                rules
                    .with_pits(given.pits.unwrap_or(rules.pits()))?
                    .with_seeds(given.seeds.unwrap_or(rules.seeds()))?
                    .with_no_capture_limit(given.no_capture_limit.unwrap_or(rules.no_capture_limit()))
            }
        }
    };
}

switches! {
    /// Whether Kalah's capture takes the last seed when the facing pit is empty.
    EmptyCapture: empty_capture, with_empty_capture;
    /// Whether Kalah is played without captures.
    NoCaptures: no_captures, with_no_captures;
    /// Whether Kalah goes on until the side to move has no seeds, and not until either side has none.
    EndOnMoverEmpty: end_on_mover_empty, with_end_on_mover_empty;
    /// Whether the seeds left at the end of Kalah go to the player who ran out.
    SweepToEmpty: sweep_to_empty, with_sweep_to_empty;
    /// Whether the seeds left at the end of Mangala go to the player who moved last.
    SweepToMover: sweep_to_mover, with_sweep_to_mover;
    /// Whether Oware goes on after a repetition while a row is empty.
    PlayOnWhileEmpty: play_on_while_empty, with_play_on_while_empty;
    /// Whether North may answer the first move of Kalah or Avalanche with `swap`.
    PieRule: pie_rule, with_pie_rule;
    /// Whether Kiothi's capture takes the last seed too.
    TakeLastSeed: take_last_seed, with_take_last_seed;
}
