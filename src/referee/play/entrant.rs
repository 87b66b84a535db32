//! An engine as it is entered in a match.

use crate::protocol::{ClientError, Engine, Launch, OptionKind};
use crate::records::Player;
use crate::referee::limits::EngineLimits;
use crate::rules::Rules;

/// Why an engine cannot play at all.
#[derive(Debug, thiserror::Error)]
#[error("engine '{command}': {cause}")]
pub(crate) struct EntrantError {
    pub command: String,
    pub cause: ClientError,
}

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
    /// False once the engine has said that it plays only from the start position.
    pub takes_openings: bool,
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

    pub(super) fn failed(&self, cause: ClientError) -> EntrantError {
        EntrantError { command: self.command.clone(), cause }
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
    engine.set_rules(rules)?;
    Ok(engine)
}

/// Whether an engine can take over a game in any position. One that cannot lists the option
/// `Openings` with the one value `false`.
pub(crate) fn takes_openings(engine: &Engine) -> bool {
    let kind = engine.option("Openings").map(|option| &option.kind);
    !matches!(kind, Some(OptionKind::Combo { choices, .. }) if choices[..] == ["false"])
}

/// Names each entrant that has no name: as the engine calls itself if that tells it from the
/// others, or else by its command, with a number if even that is shared.
pub(super) fn name_all(entrants: &mut [Entrant], own_names: &[Option<&str>]) {
    let printable = |name: &str| name.chars().filter(|c| !c.is_control()).take(100).collect();
    for index in 0..entrants.len() {
        let (entrant, own) = (&entrants[index], own_names[index]);
        if !entrant.name.is_empty() {
            continue;
        }
        let mut others = entrants.iter().zip(own_names);
        let shared = others.any(|(other, name)| *name == own && other.command != entrant.command);
        let base: String =
            printable(own.filter(|own| !shared && !own.is_empty()).unwrap_or(&entrant.command));
        let mut name = base.clone();
        for number in 2.. {
            if entrants.iter().all(|other| other.name != name) {
                break;
            }
            name = format!("{base} ({number})");
        }
        entrants[index].name = name;
    }
}
