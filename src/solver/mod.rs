//! The exact solver. Nothing that it calls proven rests on a guess or on a key that can collide.

mod answer;
mod every_move;
mod growth;
mod journal;
mod oracle;
mod order;
mod parallel;
mod proof_table;
mod prove;
mod prover;
mod ranking;
mod threads;

pub(crate) use every_move::prove_every_move;
pub(crate) use journal::{Journal, JournalError};
pub(crate) use parallel::{ParallelSolver, SolverError};
pub(crate) use proof_table::ProofTable;
pub(crate) use prover::InlineProver;
pub(crate) use ranking::Ranking;
