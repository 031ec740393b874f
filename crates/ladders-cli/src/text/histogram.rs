//! The lengths of games, as bars.

use std::io::{self, Write};

use super::numbers::grouped;
use crate::output::{BAR, DIM};

const MOST_BINS: u64 = 24;
const LONGEST_BAR: f64 = 48.0;

/// `weights` are by rising length. Lengths well beyond `tail` share the last bar.
pub(super) fn write_histogram(
    out: &mut dyn Write,
    unit: &str,
    weights: &[(u64, f64)],
    tail: u64,
) -> io::Result<()> {
    let bins = bins(weights, tail);
    let total: f64 = bins.iter().map(|(_, weight)| weight).sum();
    let highest = bins.iter().map(|&(_, weight)| weight).fold(0.0, f64::max);
    let width = bins.iter().map(|(label, _)| label.chars().count()).fold(unit.len(), usize::max);
    writeln!(out, "{DIM}{unit:>width$}   games{DIM:#}")?;
    for (label, weight) in bins {
        write!(out, "{label:>width$}  {:>5.1}%", 100.0 * weight / total)?;
        match bar(weight / highest * LONGEST_BAR).as_str() {
            "" => writeln!(out)?,
            bar => writeln!(out, "  {BAR}{bar}{BAR:#}")?,
        }
    }
    Ok(())
}

/// Labelled bins of one round width, such as 11–20 and 21–30.
fn bins(weights: &[(u64, f64)], tail: u64) -> Vec<(String, f64)> {
    let (Some(&(shortest, _)), Some(&(longest, _))) = (weights.first(), weights.last()) else {
        return Vec::new();
    };
    let mut round_widths =
        (0..19).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10u64.pow(zeros)));
    let fits = |&width: &u64| tail.div_ceil(width) - shortest.div_ceil(width) < MOST_BINS;
    let width = round_widths.find(fits).unwrap_or(tail);
    let (first, last) = (shortest.div_ceil(width), tail.div_ceil(width));

    let label = |bin: u64| match width {
        1 => grouped(bin),
        _ => format!("{}–{}", grouped((bin - 1) * width + 1), grouped(bin * width)),
    };
    let mut bins: Vec<(String, f64)> = (first..=last).map(|bin| (label(bin), 0.0)).collect();
    if longest > last * width {
        bins.push((format!("over {}", grouped(last * width)), 0.0));
    }
    for &(length, weight) in weights {
        bins[(length.div_ceil(width).min(last + 1) - first) as usize].1 += weight;
    }
    bins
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
    fn bins_are_round_and_lose_nothing() {
        let weights: Vec<(u64, f64)> = (7..=400).map(|length| (length, 1.0)).collect();
        let bins = bins(&weights, 128);
        assert_eq!(bins[0], ("1–10".into(), 4.0));
        assert_eq!(bins[12..], [("121–130".into(), 10.0), ("over 130".into(), 270.0)]);
    }

    #[test]
    fn a_gap_keeps_its_bin() {
        let bins = bins(&[(3, 1.0), (5, 2.0)], 5);
        assert_eq!(bins, [("3".into(), 1.0), ("4".into(), 0.0), ("5".into(), 2.0)]);
    }

    #[test]
    fn bars_follow_their_lengths() {
        assert_eq!([0.0, 0.001, 0.5, 2.25].map(bar), ["", "▏", "▌", "██▎"]);
    }
}
