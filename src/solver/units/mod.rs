//! One solve on many machines: choosing work units, and merging their results.

mod certificates;
mod proof_tree;
mod split;

pub(crate) use certificates::UnitCertificates;
pub(crate) use proof_tree::{LONGEST_PATH, ProofTree};
pub(crate) use split::split;
