//! The one game that an adapter plays and the limits that it obeys, so that it can refuse the rest.

use crate::protocol::command::Go;
use crate::rules::{Rules, excerpt};

pub(crate) struct Capabilities {
    /// Each rule option with its only value, and the other value that it was last set to, if any.
    rules: Vec<(&'static str, String, Option<String>)>,
    /// The values of the option `GoLimits`.
    limits: &'static [&'static str],
}

impl Capabilities {
    pub(crate) fn new(rules: Rules, limits: &'static [&'static str]) -> Capabilities {
        let options = [("Variant", rules.variant().to_string())].into_iter();
        let options = options.chain(rules.options_in_force());
        Capabilities { rules: options.map(|(name, value)| (name, value, None)).collect(), limits }
    }

    /// The `option` lines from which a referee learns them.
    pub(crate) fn option_lines(&self) -> String {
        let line = |name: &str, values: &[&str]| {
            let (default, choices) = (values[0], values.join(" var "));
            format!("option name {name} type combo default {default} var {choices}")
        };
        let rules = self.rules.iter().map(|(name, value, _)| line(name, &[value]));
        rules.chain([line("GoLimits", self.limits)]).collect::<Vec<_>>().join("\n")
    }

    /// An option that has no bearing on this game is ignored, since front ends send them all.
    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let name = if name.eq_ignore_ascii_case("UCI_Variant") { "Variant" } else { name };
        let option = self.rules.iter_mut().find(|(known, ..)| known.eq_ignore_ascii_case(name));
        let Some((_, only, other)) = option else { return Ok(()) };
        *other = (!only.eq_ignore_ascii_case(value.trim())).then(|| excerpt(value));
        if other.is_some() { self.check_rules() } else { Ok(()) }
    }

    /// Fails while the front end believes that other rules are in force.
    pub(crate) fn check_rules(&self) -> Result<(), String> {
        self.rules.iter().try_for_each(|(name, only, other)| match other {
            Some(other) => Err(format!("{name} cannot be '{other}', expected {only}")),
            None => Ok(()),
        })
    }

    /// Times always pass, since the front end's own clock enforces them.
    pub(crate) fn check_go(&self, go: &Go) -> Result<(), String> {
        self.check_rules()?;
        let limits = [
            ("depth", go.depth.is_some()),
            ("nodes", go.nodes.is_some()),
            ("mate", go.mate.is_some()),
            ("solve", go.solve),
            ("searchmoves", go.search_moves.iter().next().is_some()),
        ];
        match limits.into_iter().find(|(name, is_given)| *is_given && !self.limits.contains(name)) {
            Some((name, _)) => Err(format!("the wrapped program has no 'go {name}'")),
            None => Ok(()),
        }
    }
}
