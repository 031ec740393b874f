//! Round numbers for axes and legends.

use crate::wording::fixed;

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is no less than `least`.
pub(super) fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.max(1e-300).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&step| step >= least * (1.0 - 1e-9))
        .unwrap_or(10.0 * power)
}

/// The multiples of `step` from `low` to `high`, each with its label.
pub(super) fn ticks(low: f64, high: f64, step: f64) -> impl Iterator<Item = (f64, String)> {
    let first = (low / step - 1e-9).ceil().max(0.0) as u64;
    let last = (high / step + 1e-9).floor() as u64;
    (first..=last)
        .map(move |index| index as f64 * step)
        .map(move |value| (value, number(value, step)))
}

/// With as many decimals as show a difference of `step`.
pub(super) fn number(value: f64, step: f64) -> String {
    let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
    match value {
        0.0 => "0".into(),
        _ if value >= 1e12 || decimals > 7 => format!("{value:.1e}"),
        _ => fixed(value, decimals),
    }
}
