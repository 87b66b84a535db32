//! What a record says of a forfeit.

use crate::records::Record;
use crate::rules::{Outcome, Side};

pub(crate) fn forfeited_by(record: &Record) -> Option<Side> {
    match record.result.filter(|_| record.termination.is_forfeit())? {
        Outcome::SouthWins => Some(Side::North),
        Outcome::NorthWins => Some(Side::South),
        Outcome::Draw => None,
    }
}

/// An engine's last lines without its handshake, which says nothing of a fault.
pub(crate) fn without_handshake(lines: &[String]) -> Vec<&str> {
    const HANDSHAKE: [&str; 5] = ["id", "option", "ugiok", "uciok", "readyok"];
    let tells =
        |line: &&str| line.split_whitespace().next().is_some_and(|word| !HANDSHAKE.contains(&word));
    lines.iter().map(String::as_str).filter(tells).collect()
}
