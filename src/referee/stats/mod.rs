//! What results say about strength. The unit is the pair of games that share an opening, since the
//! two are far from independent.

mod bradley_terry;
mod components;
mod pentanomial;
mod ratings;
#[cfg(test)]
mod simulation;
mod sprt;

pub(crate) use bradley_terry::Encounter;
pub(crate) use pentanomial::{Estimate, Pentanomial};
pub use ratings::Rating;
pub(crate) use ratings::{MAX_RATED_PLAYERS, ratings, ratings_on_scale};
pub(crate) use sprt::{Hypothesis, Sprt};
