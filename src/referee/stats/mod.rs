//! What results say about strength. The unit is the pair of games that share an opening, since the
//! two are far from independent.

mod pentanomial;
#[cfg(test)]
mod simulation;
mod sprt;

pub(crate) use pentanomial::{Estimate, Pentanomial};
pub(crate) use sprt::{Hypothesis, Sprt};
