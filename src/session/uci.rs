//! UCI's leniency: unknown words and options are skipped, where UGI refuses them.

use super::options::Setting;
use crate::protocol::command::{Command, FilteredLine, Refusal};
use crate::rules::excerpt;

/// A line's command, and a note of anything skipped. `None` for a blank line or a comment.
pub(super) fn parse(
    line: &str,
    skips_unknown: bool,
) -> Option<(Result<Command, Refusal>, Option<String>)> {
    let mut command = Command::parse(line).transpose()?;
    let mut note = None;
    if skips_unknown && command.is_err() {
        let FilteredLine { known, skipped } = FilteredLine::new(line);
        command = Command::parse(&known).map(|command| command.unwrap_or(Command::NoEffect));
        note = (!skipped.is_empty()).then(|| format!("skipped '{}'", excerpt(skipped.trim())));
    }
    if let Ok(Command::SetOption { name, .. }) = &command
        && !Setting::exists(name)
    {
        if name.to_ascii_uppercase().starts_with("UCI_") {
            command = Ok(Command::NoEffect);
        } else if skips_unknown {
            note = Some(format!("skipped the unknown option '{}'", excerpt(name)));
            command = Ok(Command::NoEffect);
        }
    }
    Some((command, note))
}
