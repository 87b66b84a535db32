//! The layout that PGN and Aualé's files share: tags, a blank line, and the moves in wrapped lines.

use std::fmt;

use crate::rules::{Outcome, printable};

const LINE_WIDTH: usize = 79;

pub(super) fn points(result: Option<Outcome>) -> &'static str {
    match result {
        Some(Outcome::SouthWins) => "1-0",
        Some(Outcome::NorthWins) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}

/// A line may break between two `pieces` of the move text.
pub(super) fn write(
    f: &mut fmt::Formatter<'_>,
    tags: &[(&str, String)],
    pieces: &[String],
) -> fmt::Result {
    for (name, value) in tags {
        let value = printable(value).replace('\\', r"\\").replace('"', "\\\"");
        writeln!(f, "[{name} \"{value}\"]")?;
    }
    let mut column = LINE_WIDTH;
    for piece in pieces {
        let fits = column + 1 + piece.len() <= LINE_WIDTH;
        write!(f, "{}{piece}", if fits { ' ' } else { '\n' })?;
        column = piece.len() + if fits { column + 1 } else { 0 };
    }
    writeln!(f)
}
