//! Game records: JSON Lines, one whole game a line, so that files can be joined, cut and filtered.
//! Games in other forms are read as records, and records are written as PGN or for Aualé.

mod games;
mod ogn;
mod pgn;
mod read;
mod record;
mod settings;
#[cfg(feature = "cli")]
mod store;
mod tagged;

pub(crate) use games::Games;
pub(crate) use ogn::{NotOware, Ogn};
pub(crate) use pgn::Pgn;
pub(crate) use read::{LINE_LIMIT, ReadError, Records};
pub(crate) use record::{ForfeitCause, ImpossibleGame, Player, Record, Termination, write_moves};
pub(crate) use settings::{Format, MAX_GAMES, Settings, Shard, Sprt, Tournament, TournamentEntry};
#[cfg(feature = "cli")]
pub(crate) use store::Store;
