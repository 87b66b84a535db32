//! Setting an engine's options, and the rules through them.

use std::fmt::Display;

use super::engine::Engine;
use super::error::ClientError;
use crate::protocol::reply::{OptionKind, OptionSpec};
use crate::rules::{Rules, Variant, excerpt};

impl Engine {
    /// The options that the handshake listed.
    pub fn options(&self) -> &[OptionSpec] {
        &self.options
    }

    /// The listed option of this name, in any letter case.
    pub fn option(&self, name: &str) -> Option<&OptionSpec> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Sends `setoption`, if the option is listed and takes the value. A button's value is ignored.
    ///
    /// It does not wait: [`synchronize`](Engine::synchronize) tells if the engine objected.
    pub fn set_option(&self, name: &str, value: impl Display) -> Result<(), ClientError> {
        let option = self.option(name).ok_or_else(|| ClientError::NoSuchOption(excerpt(name)))?;
        let (name, value) = (&option.name, value.to_string());
        match spelling(&option.kind, &value) {
            Ok(None) => self.send(format_args!("setoption name {name}")),
            Ok(Some(value)) => self.send(format_args!("setoption name {name} value {value}")),
            Err(expected) => {
                Err(ClientError::BadValue { name: name.clone(), value: excerpt(&value), expected })
            }
        }
    }

    /// Sets the rule options that the engine lists, and starts a new game.
    ///
    /// An engine is taken to play any rule that it has no option for. One whose options exclude
    /// these rules is an error.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), ClientError> {
        // The old game's moves might not fit the new rules.
        self.send(format_args!("{}newgame", self.dialect))?;
        for (name, value) in rule_options(rules) {
            if let Some(option) = self.rule_option(name) {
                self.set_option(&option.name, value)?;
            }
        }
        self.new_game()
    }

    /// Fails if this is Sower, started with a rule flag that `rules` would override. Its handshake
    /// lists its flags as the defaults. Those of other engines tell nothing of what the user wants.
    pub(crate) fn check_rule_flags(&self, rules: Rules) -> Result<(), ClientError> {
        let is_sower = self.name().is_some_and(|name| name.starts_with("Sower "));
        let usual = Variant::ALL.into_iter().flat_map(|game| Rules::new(game).options_in_force());
        for (name, usual) in usual.chain(rule_options(Rules::default())).filter(|_| is_sower) {
            let value = match self.rule_option(name).map(|option| &option.kind) {
                Some(OptionKind::Check { default }) => default.to_string(),
                Some(OptionKind::Spin { default, .. }) => default.to_string(),
                // A single choice is what a wrapper can play, and no flag.
                Some(OptionKind::Combo { default, choices }) if choices.len() > 1 => {
                    default.clone()
                }
                _ => continue,
            };
            if value != usual && !rule_options(rules).contains(&(name, value.clone())) {
                return Err(ClientError::RuleFlag { name, value, rules });
            }
        }
        Ok(())
    }

    /// The options for unusual rules that are missing from an engine that lists other rule options.
    pub(crate) fn unlisted_rules(&self, rules: Rules) -> Vec<&'static str> {
        if !self.options.iter().any(|option| is_rule_option(&option.name)) {
            return Vec::new();
        }
        let mut usual = rule_options(Rules::default());
        usual.extend(Rules::new(rules.variant()).options_in_force());
        let unusual = rule_options(rules).into_iter().filter(|option| !usual.contains(option));
        unusual.map(|(name, _)| name).filter(|name| self.rule_option(name).is_none()).collect()
    }

    fn rule_option(&self, name: &str) -> Option<&OptionSpec> {
        self.option(name).or_else(|| self.option("UCI_Variant").filter(|_| name == "Variant"))
    }
}

/// Whether `set_rules` is what sets the option of this name.
pub(crate) fn is_rule_option(name: &str) -> bool {
    let known = Variant::ALL.into_iter().flat_map(|game| rule_options(Rules::new(game)));
    known.map(|(name, _)| name).chain(["UCI_Variant"]).any(|known| known.eq_ignore_ascii_case(name))
}

/// The options that bear on this game, `Variant` first.
fn rule_options(rules: Rules) -> Vec<(&'static str, String)> {
    let variant = ("Variant", rules.variant().to_string());
    std::iter::once(variant).chain(rules.options_in_force()).collect()
}

/// The value as the engine spells it, or else what the option expects.
fn spelling<'a>(kind: &'a OptionKind, value: &'a str) -> Result<Option<&'a str>, String> {
    let is_value = |choice: &&str| choice.eq_ignore_ascii_case(value);
    match kind {
        OptionKind::Button => Ok(None),
        OptionKind::String { .. } => Ok(Some(if value.is_empty() { "<empty>" } else { value })),
        OptionKind::Check { .. } => {
            ["true", "false"].into_iter().find(is_value).map(Some).ok_or("true or false".into())
        }
        OptionKind::Spin { min, max, .. } => match value.parse::<i64>() {
            Ok(number) if (*min..=*max).contains(&number) => Ok(Some(value)),
            _ => Err(format!("{min} to {max}")),
        },
        OptionKind::Combo { choices, .. } if choices.is_empty() => Ok(Some(value)),
        OptionKind::Combo { choices, .. } => {
            let choice = choices.iter().map(String::as_str).find(is_value);
            choice.map(Some).ok_or_else(|| choices.join(" or "))
        }
    }
}
