//! How far the links into each row reach, which tells what elimination will cost.

use super::system::System;

/// The longest links that elimination takes, in rows. Longer ones are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LinkLimit {
    pub back: usize,
    pub forward: usize,
}

impl LinkLimit {
    pub(super) const NONE: Self = Self::either_way(usize::MAX);

    pub(super) const fn either_way(rows: usize) -> Self {
        Self { back: rows, forward: rows }
    }

    #[inline]
    pub(super) fn leaves_out(self, row: usize, to: usize) -> bool {
        to < row.saturating_sub(self.back) || to > row.saturating_add(self.forward)
    }
}

/// For each row, the highest and the lowest row that lead to it, itself included.
pub(super) struct Spans {
    highest: Vec<u32>,
    pub lowest: Vec<u32>,
    pub limit: LinkLimit,
}

#[derive(Clone, Copy)]
pub(super) struct Cost {
    /// Multiplications.
    pub work: u64,
    /// Numbers to be stored.
    pub terms: u64,
}

impl Spans {
    pub(super) fn of(system: &System, limit: LinkLimit) -> Self {
        let mut highest: Vec<u32> = (0..system.len() as u32).collect();
        let mut lowest = highest.clone();
        for row in 0..system.len() {
            for to in system.targets(row) {
                if to < system.len() && !limit.leaves_out(row, to) {
                    highest[to] = highest[to].max(row as u32);
                    lowest[to] = lowest[to].min(row as u32);
                }
            }
        }
        Self { highest, lowest, limit }
    }

    /// What elimination will take, without doing it. See [`front`](super::front) for the terms.
    pub(super) fn cost(&self, system: &System) -> Cost {
        // How the numbers of open tails and of needed rows change from each row to the next up.
        let mut open_changes = vec![0i32; system.len() + 1];
        let mut needed_changes = vec![0i32; system.len()];
        for row in 0..system.len() {
            open_changes[row + 1] += 1;
            open_changes[self.highest[row] as usize + 1] -= 1;
            needed_changes[self.lowest[row] as usize] += 1;
            needed_changes[row] -= 1;
        }
        let mut cost = Cost { work: 0, terms: 0 };
        let mut open = 1;
        let mut needed = 1;
        for (row, &highest) in self.highest.iter().enumerate() {
            open += open_changes[row];
            needed += needed_changes[row];
            let is_tail = u64::from(highest as usize > row);
            let products = open as u64 * (system.weights.len() as u64 + is_tail * needed as u64);
            cost.work = cost.work.saturating_add(products);
            cost.terms += is_tail * (open + needed) as u64;
        }
        cost
    }
}
