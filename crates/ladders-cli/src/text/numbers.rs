//! Numbers with as many digits as mean something.

use ladders::Unit;

/// `1,234,567`.
pub(super) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 roll`, `2 turns`.
pub(super) fn measured(length: u64, unit: Unit) -> String {
    with_unit(grouped(length), unit)
}

pub(super) fn with_unit(amount: String, unit: Unit) -> String {
    let plural = unit.to_string();
    format!("{amount} {}", if amount == "1" { plural.trim_end_matches('s') } else { &plural })
}

/// `1 ladder`, `2 ladders`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The number of decimals at which `value` has `digits` significant digits.
pub(super) fn decimals_for(value: f64, digits: i32) -> usize {
    if value == 0.0 { 0 } else { (digits - 1 - value.log10().floor() as i32).max(0) as usize }
}

/// `1,234.50`.
pub(super) fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let (units, rest) = text.split_at(text.find('.').unwrap_or(text.len()));
    units.parse().map_or_else(|_| text.clone(), |units| grouped(units) + rest)
}

/// Rounded to `digits` significant digits, or to a whole number; with an exponent if very large or small.
pub(super) fn significant(value: f64, digits: i32) -> String {
    if value != 0.0 && !(1e-4..1e12).contains(&value) {
        return format!("{value:.*e}", digits as usize - 1);
    }
    let text = fixed(value, decimals_for(value, digits));
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// A share that is not quite all is never rounded to 100%.
pub(super) fn percent(share: f64, digits: i32) -> String {
    match significant(100.0 * share, digits) {
        all if all == "100" && share < 1.0 => {
            format!("over {}%", significant(100.0 - 10f64.powi(2 - digits), digits))
        }
        text => text + "%",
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
    }
}
