//! The value of an `--option` flag.

use anyhow::ensure;

use crate::protocol::is_rule_option;

/// Reads `NAME=VALUE`, or a button's `NAME`.
pub(super) fn name_and_value(text: &str) -> (&str, &str) {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    (name.trim(), value.trim())
}

/// An option for an engine whose rules come from the rule flags.
pub(super) fn option(text: &str) -> anyhow::Result<(String, String)> {
    let (name, value) = name_and_value(text);
    ensure!(
        !is_rule_option(name),
        "--option {name} is one of the rules: use the rule flags (see --help)"
    );
    Ok((name.into(), value.into()))
}
