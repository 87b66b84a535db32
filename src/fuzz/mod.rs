//! Every parser as a function of bytes, for `tests/fuzz` and for a quick seeded test.
//!
//! A target goes on to use what it has parsed, and panics where that breaks a promise.

mod games;
mod messages;
mod stored;
#[cfg(test)]
mod tests;
mod text;

pub use games::GAMES;
pub use messages::{BROWSER, COMMANDS, KGP, MANKALAH, REPLIES};
pub use stored::{BOOKS, JOURNALS, NETWORKS, RECORDS, TABLES};
pub use text::{FENS, LINES, OPENINGS, POSITIONS, ROSTERS};

/// One parser.
pub struct Target {
    /// Inputs that it accepts, to start from.
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Whether an input got through it.
    pub accepts: fn(&[u8]) -> bool,
}

fn owned(samples: &[&str]) -> Vec<Vec<u8>> {
    samples.iter().map(|&sample| sample.into()).collect()
}
