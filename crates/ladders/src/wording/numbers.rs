//! Numbers with as many digits as mean something.

use super::grouped;
use crate::estimate::Estimate;
use crate::game::lengths::Unit;

/// `1 roll`, `2 turns`.
pub fn measured(length: u64, unit: Unit) -> String {
    with_unit(grouped(length), unit)
}

/// The same for an amount that is written already, as in `9.68 rolls`.
pub fn with_unit(amount: String, unit: Unit) -> String {
    let plural = unit.to_string();
    format!("{amount} {}", if amount == "1" { plural.trim_end_matches('s') } else { &plural })
}

/// The number of decimals at which `value` has `digits` significant digits.
pub fn decimals_for(value: f64, digits: i32) -> usize {
    if value == 0.0 { 0 } else { (digits - 1 - value.log10().floor() as i32).max(0) as usize }
}

/// `1,234.50`.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let (units, rest) = text.split_at(text.find('.').unwrap_or(text.len()));
    units.parse().map_or_else(|_| text.clone(), |units| grouped(units) + rest)
}

/// Rounded to `digits` significant digits, or to a whole number; with an exponent if very large or small.
pub fn significant(value: f64, digits: i32) -> String {
    if value != 0.0 && !(1e-4..1e12).contains(&value) {
        return format!("{value:.*e}", digits as usize - 1);
    }
    up_to_decimals(value, decimals_for(value, digits))
}

/// `1,234.5`, with no zeros at the end of its decimals.
pub fn up_to_decimals(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// A share that is not quite all is never rounded to 100%.
pub fn percent(share: f64, digits: i32) -> String {
    match significant(100.0 * share, digits) {
        all if all == "100" && share < 1.0 => {
            format!("over {}%", significant(100.0 - 10f64.powi(2 - digits), digits))
        }
        text => text + "%",
    }
}

/// A chance as a whole percentage. Only a certainty is 0% or 100%.
pub fn whole_percent(share: f64) -> String {
    match 100.0 * share {
        percent if 0.0 < percent && percent < 1.0 => "<1%".into(),
        percent if 99.0 < percent && percent < 100.0 - 1e-7 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

/// How far an estimate's chances to win may be off, if they were simulated. That is two standard
/// errors, which nineteen estimates in twenty keep within.
pub fn margin_of_wins(estimate: &Estimate) -> Option<String> {
    let margin = 2.0 * estimate.error_of_wins()?;
    Some(format!("simulated to within {}", percent(margin, 1)))
}

/// A time, rounded as people would say it.
pub fn duration(seconds: f64) -> String {
    let (amount, unit) = match seconds {
        ..90.0 => (seconds.round(), "second"),
        ..7_200.0 => ((seconds / 60.0).round(), "minute"),
        ..172_800.0 => (seconds / 3_600.0, "hour"),
        _ => (seconds / 86_400.0, "day"),
    };
    let amount = significant(amount, 2);
    format!("{amount} {unit}{}", if amount == "1" { "" } else { "s" })
}

/// A time as a figure that stands alone, where a tenth of a minute shows the effect of an edit.
pub fn short_duration(seconds: f64) -> String {
    match seconds {
        ..59.5 => format!("{seconds:.0}\u{a0}s"),
        ..1_200.0 => format!("{}\u{a0}min", up_to_decimals(seconds / 60.0, 1)),
        ..7_200.0 => format!("{:.0}\u{a0}min", seconds / 60.0),
        ..172_800.0 => format!("{}\u{a0}h", up_to_decimals(seconds / 3_600.0, 1)),
        _ => duration(seconds),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_suit_the_size_of_the_number() {
        let shown = [0.0, 6.0, 300.0 / 31.0, 1200.0, 285_719.4, 1.108_044_34e14, 2.5e-7]
            .map(|x| significant(x, 5));
        assert_eq!(shown, ["0", "6", "9.6774", "1,200", "285,719", "1.1080e14", "2.5000e-7"]);
    }

    #[test]
    fn nearly_all_is_not_all() {
        let shown = [0.0, 1.0 / 6.0, 0.999, 0.999_99, 1.0].map(|share| percent(share, 3));
        assert_eq!(shown, ["0%", "16.7%", "99.9%", "over 99.9%", "100%"]);
        let shown = [0.0, 0.004, 0.564, 0.996, 1.0].map(whole_percent);
        assert_eq!(shown, ["0%", "<1%", "56%", ">99%", "100%"]);
    }

    #[test]
    fn durations_take_the_unit_that_suits_them() {
        let said = [1.0, 89.0, 90.0, 6_500.0, 9_000.0, 1e6].map(duration);
        assert_eq!(
            said,
            ["1 second", "89 seconds", "2 minutes", "108 minutes", "2.5 hours", "12 days"]
        );
    }
}
