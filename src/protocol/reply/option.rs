//! The `option` line: a setting that an engine offers.

use std::fmt;

/// An option as the handshake lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionSpec {
    /// The name, which may hold spaces. Letter case does not count.
    pub name: String,
    /// The values that it takes.
    pub kind: OptionKind,
}

/// An option's type, default and range.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`.
    Check {
        /// The starting value.
        default: bool,
    },
    /// A whole number.
    Spin {
        /// The starting value.
        default: i64,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// One of a list.
    Combo {
        /// The starting value.
        default: String,
        /// The list.
        choices: Vec<String>,
    },
    /// An action, with no value.
    Button,
    /// Any text.
    String {
        /// The starting value. An empty one is written `<empty>`.
        default: String,
    },
}

impl fmt::Display for OptionSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.name)?;
        match &self.kind {
            OptionKind::Check { default } => write!(f, "check default {default}"),
            OptionKind::Spin { default, min, max } => {
                write!(f, "spin default {default} min {min} max {max}")
            }
            OptionKind::Combo { default, choices } => {
                write!(f, "combo default {default}")?;
                choices.iter().try_for_each(|choice| write!(f, " var {choice}"))
            }
            OptionKind::Button => f.write_str("button"),
            OptionKind::String { default } if default.is_empty() => {
                f.write_str("string default <empty>")
            }
            OptionKind::String { default } => write!(f, "string default {default}"),
        }
    }
}
