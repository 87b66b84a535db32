//! What can go wrong with an engine process.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use crate::rules::Rules;

/// Why an engine could not be started, or cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// The command is empty, or a shell could not split it.
    #[error("'{0}' is not a command, expected a program and its arguments, with quotes closed")]
    BadCommand(String),
    /// The process could not be started.
    #[error("cannot run '{program}': {cause}")]
    #[non_exhaustive]
    Spawn {
        /// The command's first word.
        program: String,
        /// The system's reason.
        cause: io::Error,
    },
    /// The engine has gone.
    #[error("the engine {}", ending(*.status, .last_error.as_deref()))]
    #[non_exhaustive]
    Exited {
        /// `None` if it closed its output and had to be killed.
        status: Option<ExitStatus>,
        /// The last line of its stderr.
        last_error: Option<String>,
    },
    /// An answer did not come in time.
    #[error("the engine sent no {expected} within {} ms", waited.as_millis())]
    #[non_exhaustive]
    Silent {
        /// The answer.
        expected: &'static str,
        /// The time allowed.
        waited: Duration,
    },
    /// The engine's input is full or closed.
    #[error("the engine is not reading its input")]
    NotReading,
    /// The text to send would be more than one command.
    #[error("'{0}' has a line break, expected one line")]
    NotOneLine(String),
    /// The engine answered with `info string error:`.
    #[error("the engine reports an error: {0}")]
    Refused(String),
    /// Sower was started with a rule flag that the game does not have.
    #[error(
        "the engine's own flags set {name} to {value}, but the game is {rules}: give rule flags to the command, outside --engine"
    )]
    #[non_exhaustive]
    RuleFlag {
        /// The option that the flag sets.
        name: &'static str,
        /// The flag's value.
        value: String,
        /// The game's rules.
        rules: Rules,
    },
    /// The handshake did not list the option.
    #[error("the engine has no option '{0}'")]
    NoSuchOption(String),
    /// The option, as the handshake listed it, does not take the value.
    #[error("the engine's option {name} cannot be '{value}', expected {expected}")]
    #[non_exhaustive]
    BadValue {
        /// The option.
        name: String,
        /// The refused value.
        value: String,
        /// What it takes.
        expected: String,
    },
}

fn ending(status: Option<ExitStatus>, last_error: Option<&str>) -> String {
    let how = status.map_or("closed its output".into(), |status| format!("ended ({status})"));
    // A clean exit leaves no other clue.
    let advice = match status.is_some_and(|status| status.success()) {
        true => "; it must read commands until quit, as sower.run_agent does in Python",
        false => "",
    };
    match last_error {
        Some(line) => format!("{how} after writing: {line}{advice}"),
        None => how + advice,
    }
}
