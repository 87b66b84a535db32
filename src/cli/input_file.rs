//! The files that subcommands read: lists of positions, and games.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

use crate::files::Lines;
use crate::records::LINE_LIMIT;
use crate::rules::printable;

/// Whether an argument that is no position was meant as a file, even one that is missing.
pub(super) fn is_file(argument: &str) -> bool {
    let extension = Path::new(argument).extension().and_then(|extension| extension.to_str());
    let is_named = |name: &str| !name.is_empty() && name.chars().all(char::is_alphabetic);
    argument == "-" || Path::new(argument).exists() || extension.is_some_and(is_named)
}

/// The lines of a file, or of stdin for `-`, with the name to give it in a message.
pub(super) fn open(path: &Path) -> anyhow::Result<(String, Lines<'static>)> {
    open_with_limit(path, LINE_LIMIT)
}

/// The same for lines of up to `limit` bytes.
pub(super) fn open_with_limit(
    path: &Path,
    limit: usize,
) -> anyhow::Result<(String, Lines<'static>)> {
    if path == Path::new("-") {
        return Ok(("stdin".into(), Lines::new(io::stdin(), limit)));
    }
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| name.clone())?;
    Ok((name, Lines::new(file, limit)))
}

/// Writes a note or a warning to stderr, as one line.
pub(super) fn say(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}
