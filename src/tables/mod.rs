//! Endgame tables: the exact value of every position with few seeds in play, or in Oware its bounds.

// A value that silently loses its high bits would be a false proof.
#![deny(clippy::cast_possible_truncation)]

mod builder;
mod by_fixed_point;
mod by_moves_left;
mod by_position;
mod by_row;
pub(crate) mod file;
mod guarantee;
mod lanes;
mod layout;
mod mapped;
mod narrow;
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
pub(crate) use narrow::narrow;
pub(crate) use pool::{BuildError, BuildPool};
pub(crate) use table::TableView;
pub(crate) use tablebases::Tablebases;
