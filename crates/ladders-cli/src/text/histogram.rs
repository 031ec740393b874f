//! The lengths of games, as bars.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use ladders::shared::{Bins, grouped};

use crate::output::{BAR, DIM};

const MOST_BINS: u64 = 24;
const LONGEST_BAR: f64 = 48.0;

/// `weights` are by rising length. Lengths well beyond `tail` share the last bar. `exact` weights are
/// shown as figures beside them.
pub(super) fn write_histogram(
    out: &mut dyn Write,
    unit: &str,
    weights: &[(u64, f64)],
    exact: Option<&[(u64, f64)]>,
    tail: u64,
) -> io::Result<()> {
    let (Some(&(shortest, _)), Some(&(longest, _))) = (weights.first(), weights.last()) else {
        return Ok(());
    };
    let bins = Bins::new(shortest..=tail, MOST_BINS, 1);
    let mut labels: Vec<String> = bins.ranges().map(label).collect();
    if longest > bins.end() {
        labels.push(format!("over {}", grouped(bins.end())));
    }
    let exact = exact.map(|exact| shares(bins, exact));
    let shares = shares(bins, weights);
    let highest = shares.iter().copied().fold(0.0, f64::max);
    let width = labels.iter().map(|label| label.chars().count()).fold(unit.len(), usize::max);
    let exact_heading = if exact.is_some() { "   exact" } else { "" };
    writeln!(out, "{DIM}{unit:>width$}   games{exact_heading}{DIM:#}")?;
    for (bin, (label, share)) in labels.iter().zip(shares).enumerate() {
        write!(out, "{label:>width$}  {:>5.1}%", 100.0 * share)?;
        if let Some(exact) = &exact {
            write!(out, "  {DIM}{:>5.1}%{DIM:#}", 100.0 * exact[bin])?;
        }
        match bar(share / highest * LONGEST_BAR).as_str() {
            "" => writeln!(out)?,
            bar => writeln!(out, "  {BAR}{bar}{BAR:#}")?,
        }
    }
    Ok(())
}

fn label(lengths: RangeInclusive<u64>) -> String {
    match lengths.into_inner() {
        (first, last) if first == last => grouped(first),
        (first, last) => format!("{}–{}", grouped(first), grouped(last)),
    }
}

/// Each bar's share of all the weights, and last that of the lengths beyond them.
fn shares(bins: Bins, weights: &[(u64, f64)]) -> Vec<f64> {
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    let beyond = weights.iter().filter(|&&(length, _)| length > bins.end());
    let mut sums = bins.gather(weights);
    sums.push(beyond.map(|(_, weight)| weight).sum());
    sums.into_iter().map(|sum| sum / total).collect()
}

/// A bar to the nearest eighth of a character, and never invisible unless it is empty.
fn bar(length: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((length * 8.0).round() as usize).max((length > 0.0).into());
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_share_holds_what_is_beyond_the_bars() {
        let bins = Bins::new(3..=5, MOST_BINS, 1);
        assert_eq!(shares(bins, &[(2, 1.0), (4, 1.0), (9, 2.0)]), [0.0, 0.25, 0.0, 0.5]);
    }

    #[test]
    fn bars_follow_their_lengths() {
        assert_eq!([0.0, 0.001, 0.5, 2.25].map(bar), ["", "▏", "▌", "██▎"]);
    }
}
