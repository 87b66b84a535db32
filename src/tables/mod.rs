//! Endgame tables: the exact value of every position with few seeds in play.

mod builder;
mod by_moves_left;
mod by_position;
mod by_row;
pub(crate) mod file;
mod layout;
mod mapped;
mod pair;
mod pool;
pub(crate) mod rank;
mod table;
mod tablebases;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
pub(crate) mod values;
#[cfg(feature = "cli")]
pub(crate) mod write;

pub(crate) use builder::Builder;
pub(crate) use mapped::TableFile;
pub(crate) use pool::{BuildError, BuildPool};
pub(crate) use table::TableView;
pub(crate) use tablebases::Tablebases;
