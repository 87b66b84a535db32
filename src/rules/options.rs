//! Which game is played, at what size and with which options.

use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::games::{Definition, RuleOption};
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

    /// Whether Kalah's capture takes the last seed when the facing pit is empty.
    pub fn empty_capture(self) -> bool {
        self.empty_capture
    }

    /// Whether North may answer the first move of Kalah or Avalanche with `swap`.
    pub fn pie_rule(self) -> bool {
        self.pie_rule
    }

    /// Whether Kiothi's capture takes the last seed too.
    pub fn take_last_seed(self) -> bool {
        self.take_last_seed
    }

    /// The run of moves without a capture that ends a game of Kiothi.
    pub fn no_capture_limit(self) -> u32 {
        self.no_capture_limit.into()
    }

    pub(crate) fn definition(self) -> &'static Definition {
        self.variant.definition()
    }

    /// The options that bear on the game, as the protocol names and writes them.
    pub(crate) fn options_in_force(self) -> impl Iterator<Item = (&'static str, String)> {
        self.definition().options.iter().map(move |option| match option {
            RuleOption::Pits => ("Pits", self.pits.to_string()),
            RuleOption::Seeds => ("Seeds", self.seeds.to_string()),
            RuleOption::PieRule => ("PieRule", self.pie_rule.to_string()),
            RuleOption::EmptyCapture => ("EmptyCapture", self.empty_capture.to_string()),
            RuleOption::TakeLastSeed => ("TakeLastSeed", self.take_last_seed.to_string()),
            RuleOption::NoCaptureLimit => ("NoCaptureLimit", self.no_capture_limit.to_string()),
        })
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

    /// Sets [`empty_capture`](Rules::empty_capture).
    #[must_use]
    pub fn with_empty_capture(mut self, on: bool) -> Rules {
        self.empty_capture = on;
        self
    }

    /// Sets [`pie_rule`](Rules::pie_rule).
    #[must_use]
    pub fn with_pie_rule(mut self, on: bool) -> Rules {
        self.pie_rule = on;
        self
    }

    /// Sets [`take_last_seed`](Rules::take_last_seed).
    #[must_use]
    pub fn with_take_last_seed(mut self, on: bool) -> Rules {
        self.take_last_seed = on;
        self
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

/// Rules as a file gives them. A missing option has its default.
#[derive(Deserialize)]
struct UncheckedRules {
    variant: Variant,
    pits: Option<u32>,
    seeds: Option<u32>,
    #[serde(default)]
    empty_capture: bool,
    #[serde(default)]
    pie_rule: bool,
    #[serde(default)]
    take_last_seed: bool,
    no_capture_limit: Option<u32>,
}

impl TryFrom<UncheckedRules> for Rules {
    type Error = RulesError;

    fn try_from(given: UncheckedRules) -> Result<Rules, RulesError> {
        let default = Rules::new(given.variant);
        default
            .with_empty_capture(given.empty_capture)
            .with_pie_rule(given.pie_rule)
            .with_take_last_seed(given.take_last_seed)
            .with_pits(given.pits.unwrap_or(default.pits()))?
            .with_seeds(given.seeds.unwrap_or(default.seeds()))?
            .with_no_capture_limit(given.no_capture_limit.unwrap_or(default.no_capture_limit()))
    }
}
