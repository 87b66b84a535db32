//! Seeds that differ from run to run. They are for variety in play, not for secrets.

use std::hash::{BuildHasher, RandomState};

use super::clock::Instant;

/// The system keys the hasher where there is one. In a browser the clock does the work.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(Instant::now())
}
