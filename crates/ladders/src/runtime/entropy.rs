//! The one source of chance that is not a seed.

use std::hash::{BuildHasher, RandomState};

use super::limits;

/// A seed for somebody who chose none. The standard library keys its hashers from the system's entropy.
/// In a browser it has none, so the page sends a seed with each question.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % limits::SEED
}
