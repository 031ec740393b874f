//! Gathers the lengths of games into bars.

use crate::draw::scale::round_step;

/// More would be too thin for their black edges.
const MOST_BARS: u64 = 130;

/// Bars of one round width, such as 11–20 and 21–30. Bar n ends at n times the width.
#[derive(Clone, Copy)]
pub(super) struct Bins {
    pub width: u64,
    first: u64,
    last: u64,
}

impl Bins {
    /// One for each length, if there are few enough.
    pub(super) fn new(shortest: u64, longest: u64) -> Self {
        let width = round_step((longest - shortest + 1) as f64 / MOST_BARS as f64).max(1.0) as u64;
        Self { width, first: shortest.div_ceil(width), last: longest.div_ceil(width) }
    }

    /// The longest length that has a bar.
    pub(super) fn end(self) -> u64 {
        self.last * self.width
    }

    /// The stretch of an axis that they take. It begins at 0 unless they are far from there.
    pub(super) fn span(self) -> (f64, f64) {
        let (low, high) = (self.edge(self.first), self.edge(self.last + 1));
        let room = (0.01 * (high - low)).max(0.5);
        (if low < 0.35 * high { 0.0 } else { low - room }, high + room)
    }

    /// Where a bar begins.
    fn edge(self, bar: u64) -> f64 {
        (bar as f64 - 1.0) * self.width as f64 + 0.5
    }

    /// Where each bar begins, and the sum of the weights in it.
    pub(super) fn gather(self, weights: &[(u64, f64)]) -> Vec<(f64, f64)> {
        let mut bars = Vec::from_iter((self.first..=self.last).map(|bar| (self.edge(bar), 0.0)));
        for &(length, weight) in weights {
            if let Some((_, sum)) = length
                .div_ceil(self.width)
                .checked_sub(self.first)
                .and_then(|bar| bars.get_mut(bar as usize))
            {
                *sum += weight;
            }
        }
        bars
    }
}
