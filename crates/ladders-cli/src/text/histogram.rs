//! The lengths of games, as bars.

use std::io::{self, Write};

use super::numbers::grouped;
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
    let Some(bins) = Bins::new(weights, tail) else { return Ok(()) };
    let (labels, shares, exact) =
        (bins.labels(), bins.shares(weights), exact.map(|exact| bins.shares(exact)));
    let highest = shares.iter().copied().fold(0.0, f64::max);
    let width = labels.iter().map(|label| label.chars().count()).fold(unit.len(), usize::max);
    writeln!(
        out,
        "{DIM}{unit:>width$}   games{}{DIM:#}",
        if exact.is_some() { "   exact" } else { "" }
    )?;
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

/// Bins of one round width, such as 11–20 and 21–30. Bin n ends at n times the width.
struct Bins {
    width: u64,
    first: u64,
    last: u64,
    /// Whether one more holds all longer games.
    overflow: bool,
}

impl Bins {
    fn new(weights: &[(u64, f64)], tail: u64) -> Option<Self> {
        let (shortest, longest) = (weights.first()?.0, weights.last()?.0);
        let mut round_widths =
            (0..19).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10u64.pow(zeros)));
        let width = round_widths
            .find(|&width| tail.div_ceil(width) - shortest.div_ceil(width) < MOST_BINS)?;
        let (first, last) = (shortest.div_ceil(width), tail.div_ceil(width));
        Some(Self { width, first, last, overflow: longest > last * width })
    }

    fn labels(&self) -> Vec<String> {
        let label = |bin: u64| match self.width {
            1 => grouped(bin),
            width => format!("{}–{}", grouped((bin - 1) * width + 1), grouped(bin * width)),
        };
        let overflow = self.overflow.then(|| format!("over {}", grouped(self.last * self.width)));
        (self.first..=self.last).map(label).chain(overflow).collect()
    }

    /// Each bin's share of all the weights, even of those that are in no bin.
    fn shares(&self, weights: &[(u64, f64)]) -> Vec<f64> {
        let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
        let mut shares =
            vec![0.0; (self.last - self.first) as usize + 1 + usize::from(self.overflow)];
        for &(length, weight) in weights {
            let bin = length.div_ceil(self.width).min(self.last + 1).checked_sub(self.first);
            if let Some(share) = bin.and_then(|bin| shares.get_mut(bin as usize)) {
                *share += weight / total;
            }
        }
        shares
    }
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
        let weights: Vec<(u64, f64)> = (7..7 + 512).map(|length| (length, 1.0)).collect();
        let bins = Bins::new(&weights, 128).unwrap();
        let bins = Vec::from_iter(
            bins.labels().into_iter().zip(bins.shares(&weights).iter().map(|share| 512.0 * share)),
        );
        assert_eq!(bins[0], ("1–10".into(), 4.0));
        assert_eq!(bins[12..], [("121–130".into(), 10.0), ("over 130".into(), 388.0)]);
    }

    #[test]
    fn a_gap_keeps_its_bin() {
        let weights = [(3, 1.0), (5, 3.0)];
        let bins = Bins::new(&weights, 5).unwrap();
        assert_eq!(
            (bins.labels().join(" "), bins.shares(&weights)),
            ("3 4 5".into(), vec![0.25, 0.0, 0.75])
        );
        assert_eq!(bins.shares(&[(2, 1.0), (4, 1.0), (9, 2.0)]), [0.0, 0.25, 0.0]);
    }

    #[test]
    fn bars_follow_their_lengths() {
        assert_eq!([0.0, 0.001, 0.5, 2.25].map(bar), ["", "▏", "▌", "██▎"]);
    }
}
