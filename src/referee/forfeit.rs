//! What a record says of a forfeit.

use crate::records::{Record, Termination};
use crate::rules::{Outcome, Side};

pub(crate) fn forfeited_by(record: &Record) -> Option<Side> {
    match record.result.filter(|_| record.termination != Termination::Normal)? {
        Outcome::SouthWins => Some(Side::North),
        Outcome::NorthWins => Some(Side::South),
        Outcome::Draw => None,
    }
}
