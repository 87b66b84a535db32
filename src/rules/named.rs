//! Games and their options by name, for a program that keeps no list of its own.

use super::{RuleOption, Rules, RulesError, StatedRules, Variant, excerpt, one_of};

/// Why an option, a game's text or an observation was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(pub(crate) String);

impl Variant {
    /// Every game.
    pub fn all() -> impl Iterator<Item = Variant> {
        Variant::ALL.into_iter()
    }
}

impl Rules {
    /// The options that the game has, with their values, both as the protocol writes them.
    pub fn options(self) -> impl Iterator<Item = (&'static str, String)> {
        self.options_in_force()
    }

    /// Sets one of the game's [`options`](Rules::options). Case and punctuation do not count in its name.
    ///
    /// ```
    /// use sower::rules::Rules;
    ///
    /// assert!(Rules::default().with_option("pie_rule", "true")?.pie_rule());
    /// assert!(Rules::default().with_option("TakeLastSeed", "true").is_err());
    /// # Ok::<(), sower::rules::ReadError>(())
    /// ```
    pub fn with_option(mut self, name: &str, value: &str) -> Result<Rules, ReadError> {
        let (variant, name) = (self.variant(), excerpt(name));
        let option = StatedRules::option_named(&name).ok_or_else(|| self.unknown(&name))?;
        if !variant.has_option(option) {
            return Err(inapplicable(&name, variant, option));
        }
        let (number, expected) = match self.switch(option) {
            Some(_) => (value.parse::<bool>().ok().map(u32::from), "true or false"),
            None => (value.parse().ok(), "a count"),
        };
        let refusal = || ReadError(format!("{name} is '{}', expected {expected}", excerpt(value)));
        self.with_value(option, number.ok_or_else(refusal)?).map_err(ReadError::from)
    }

    fn unknown(self, name: &str) -> ReadError {
        let names: Vec<_> = self.options().map(|(name, _)| name).collect();
        let known = if names.is_empty() { "none".into() } else { one_of(&names) };
        ReadError(format!("'{name}' is no option: {} takes {known}", self.variant()))
    }
}

fn inapplicable(name: &str, variant: Variant, option: RuleOption) -> ReadError {
    let games = Variant::names_where(|game| game.has_option(option));
    ReadError(format!("{name} does not apply to {variant}, only to {games}"))
}

impl From<RulesError> for ReadError {
    fn from(error: RulesError) -> ReadError {
        ReadError(error.to_string())
    }
}
