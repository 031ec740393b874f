//! Gathers the lengths of games into the bars of a histogram.

use std::ops::RangeInclusive;

/// Bars of one round width, such as 11–20 and 21–30. Bar n ends at n times the width.
#[derive(Clone, Copy, Debug)]
pub struct Bins {
    /// How many lengths a bar spans.
    pub width: u64,
    first: u64,
    last: u64,
}

impl Bins {
    /// At `most` this many bars, which cover the `lengths`. Their width is the least of 1, 2, 5, 10, 20
    /// and so on that does it, times `step`.
    pub fn new(lengths: RangeInclusive<u64>, most: u64, step: u64) -> Self {
        let shortest = (*lengths.start()).max(1);
        let longest = (*lengths.end()).max(shortest);
        let of_width = |round: u64| {
            let width = round.saturating_mul(step.max(1));
            Self { width, first: shortest.div_ceil(width), last: longest.div_ceil(width) }
        };
        let round_numbers =
            (0..19).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10u64.pow(zeros)));
        let fitting = round_numbers.map(of_width).find(|bins| bins.last - bins.first < most);
        fitting.unwrap_or(of_width(u64::MAX))
    }

    /// The lengths in each bar.
    pub fn ranges(self) -> impl Iterator<Item = RangeInclusive<u64>> {
        let range = move |bar: u64| (bar - 1) * self.width + 1..=bar.saturating_mul(self.width);
        (self.first..=self.last).map(range)
    }

    /// The longest length that has a bar.
    pub fn end(self) -> u64 {
        self.last.saturating_mul(self.width)
    }

    /// The sum of the weights in each bar. A length that has no bar is left out.
    pub fn gather(self, weights: &[(u64, f64)]) -> Vec<f64> {
        let mut sums = vec![0.0; (self.last - self.first) as usize + 1];
        for &(length, weight) in weights {
            let bar = length.div_ceil(self.width);
            if (self.first..=self.last).contains(&bar) {
                sums[(bar - self.first) as usize] += weight;
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_round() {
        let weights: Vec<(u64, f64)> = (7..7 + 512).map(|length| (length, 1.0)).collect();
        let bins = Bins::new(7..=128, 24, 1);
        let bars: Vec<_> = bins.ranges().zip(bins.gather(&weights)).collect();
        assert_eq!(bars[0], (1..=10, 4.0));
        assert_eq!(bars[12..], [(121..=130, 10.0)]);
        assert_eq!(Bins::new(7..=128, 24, 3).width, 6);
    }

    #[test]
    fn a_gap_keeps_its_bar() {
        let bins = Bins::new(3..=5, 24, 1);
        assert_eq!(bins.gather(&[(3, 1.0), (5, 3.0)]), [1.0, 0.0, 3.0]);
        assert_eq!(bins.gather(&[(2, 1.0), (4, 1.0), (9, 2.0)]), [0.0, 1.0, 0.0]);
    }
}
