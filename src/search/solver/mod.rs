//! The exact solver. Nothing that it calls proven rests on a guess or on a key that can collide.

mod answer;
mod campaign;
mod journal;
mod node;
mod order;
mod proofs;
mod ranking;

pub(super) use campaign::{Campaign, Progress};
pub(super) use journal::{Journal, JournalError};
pub(super) use node::{Records, Solver};
pub(super) use proofs::Proofs;
pub(super) use ranking::{Candidate, Oracle, Ranking};
