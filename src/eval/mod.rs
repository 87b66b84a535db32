//! What a position is worth: the margin that its mover can expect from the seeds still in play.

pub(crate) mod built_in;
mod captures;
mod evaluator;
pub(crate) mod features;
mod file;
mod general;
pub(crate) mod header;
mod inference;
mod library;
pub(crate) mod network;
mod score;
#[cfg(test)]
mod tests;

pub(crate) use evaluator::{Evaluation, Evaluator};
pub(crate) use library::Networks;
pub(crate) use score::{Assessment, SEED, centiseeds};
