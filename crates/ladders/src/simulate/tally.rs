//! The whole result of some games, in whole numbers.

use std::collections::BTreeMap;

/// Tallies add up in any order, so the number of threads cannot change a result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    /// How many finished games had each length. No count is 0.
    pub lengths: BTreeMap<u64, u64>,
    /// Games that got to a state from which the finish cannot be reached.
    pub trapped: u64,
    /// Games that reached the most rolls allowed.
    pub cut_off: u64,
}

impl Tally {
    pub(super) fn record(&mut self, length: u64, games: u64) {
        if games > 0 {
            *self.lengths.entry(length).or_default() += games;
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (length, games) in other.lengths {
            self.record(length, games);
        }
        self.trapped += other.trapped;
        self.cut_off += other.cut_off;
    }

    pub(super) fn finished(&self) -> u64 {
        self.lengths.values().sum()
    }

    pub(super) fn games(&self) -> u64 {
        self.finished() + self.trapped + self.cut_off
    }
}
