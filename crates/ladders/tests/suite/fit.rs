//! Whether counts could have come from some chances.

/// Pearson's statistic, as standard deviations above what chance would give (Wilson and Hilferty).
/// `counts` and `chances` pair up; whatever is left of `games` and of 1 makes a last pair.
pub(crate) fn misfit(games: u64, counts: &[u64], chances: &[f64]) -> f64 {
    let rest = (games - counts.iter().sum::<u64>(), (1.0 - chances.iter().sum::<f64>()).max(0.0));
    // The statistic needs large bins, so neighbours are pooled.
    let mut bins = vec![(0.0, 0.0)];
    for (count, chance) in counts.iter().copied().zip(chances.iter().copied()).chain([rest]) {
        if bins.last().unwrap().1 >= 50.0 {
            bins.push((0.0, 0.0));
        }
        let bin = bins.last_mut().unwrap();
        *bin = (bin.0 + count as f64, bin.1 + chance * games as f64);
    }
    if let Some(small) = bins.pop_if(|bin| bin.1 < 50.0) {
        let bin = bins.last_mut().unwrap();
        *bin = (bin.0 + small.0, bin.1 + small.1);
    }
    let chi_square: f64 =
        bins.iter().map(|(count, expected)| (count - expected).powi(2) / expected).sum();
    let freedom = (bins.len() - 1).max(1) as f64;
    let spread = 2.0 / (9.0 * freedom);
    ((chi_square / freedom).cbrt() - (1.0 - spread)) / spread.sqrt()
}

/// The value for each length from 0 to `longest`.
pub(crate) fn by_length<T: Copy + Default>(pairs: &[(u64, T)], longest: usize) -> Vec<T> {
    let mut values = vec![T::default(); longest + 1];
    for &(length, value) in pairs.iter().filter(|&&(length, _)| length <= longest as u64) {
        values[length as usize] = value;
    }
    values
}
