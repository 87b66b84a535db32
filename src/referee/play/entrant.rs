//! An engine as it is entered in a match.

use crate::protocol::{ClientError, Engine, Launch, OptionKind};
use crate::records::Player;
use crate::referee::limits::EngineLimits;
use crate::rules::Rules;

#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    /// Empty until the engine has told it, unless the user gave one.
    pub name: String,
    pub command: String,
    pub launch: Launch,
    /// Sent in this order.
    pub options: Vec<(String, String)>,
    pub limits: EngineLimits,
    /// If it cannot start, the others play without it.
    pub optional: bool,
    /// It is a Sower that the user gave no name, so its name changes with its version.
    pub is_unnamed_sower: bool,
    /// False once the engine has said that it plays only from the start position.
    pub takes_openings: bool,
    /// What the user should know of its handshake, each worded to follow its name.
    pub warnings: Vec<String>,
}

impl Entrant {
    pub(crate) fn player(&self) -> Player {
        Player {
            name: self.name.clone(),
            command: self.command.clone(),
            options: self.options.iter().cloned().collect(),
            limits: self.limits.to_string(),
        }
    }

    pub(super) fn failed(&self, cause: impl ToString) -> anyhow::Error {
        anyhow::anyhow!("engine '{}': {}", self.command, cause.to_string())
    }
}

/// Starts an engine, and sets it up for a game.
pub(crate) fn start_engine(
    launch: &Launch,
    options: &[(String, String)],
    rules: Rules,
) -> Result<Engine, ClientError> {
    let mut engine = Engine::start(launch)?;
    options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
    engine.check_rule_flags(rules)?;
    engine.set_rules(rules)?;
    Ok(engine)
}

/// Whether an engine can take over a game in any position. One that cannot lists the option
/// `Openings` with the one value `false`.
pub(crate) fn takes_openings(engine: &Engine) -> bool {
    choices(engine, "Openings").is_none_or(|choices| choices != ["false"])
}

/// Whether an engine obeys `movetime`, `tc`, `depth` or `nodes`. One that does not obey them all
/// lists those that it does as the values of the option `GoLimits`.
pub(crate) fn obeys_limit(engine: &Engine, limit: &str) -> bool {
    choices(engine, "GoLimits").is_none_or(|choices| choices.iter().any(|it| it == limit))
}

fn choices<'a>(engine: &'a Engine, option: &str) -> Option<&'a [String]> {
    match &engine.option(option)?.kind {
        OptionKind::Combo { choices, .. } => Some(choices),
        _ => None,
    }
}
