//! Flags whose value is a time. Each has a unit of its own, and takes any other that is written out.

/// Each unit's seconds, and the ways to write it.
const UNITS: [(f64, &[&str]); 3] = [
    (1.0, &["s", "sec", "secs", "second", "seconds"]),
    (60.0, &["m", "min", "mins", "minute", "minutes"]),
    (3_600.0, &["h", "hr", "hrs", "hour", "hours"]),
];

pub(crate) fn minutes(text: &str) -> Result<f64, String> {
    time(text, 60.0)
        .ok_or_else(|| "write a number of minutes like 15, or a time like 90s or 1.5h".into())
}

pub(crate) fn seconds(text: &str) -> Result<f64, String> {
    time(text, 1.0).ok_or_else(|| "write a number of seconds like 7.5, or a time like 2m".into())
}

pub(crate) fn seconds_per_turn(text: &str) -> Result<f64, String> {
    ladders::shared::check_seconds_per_turn(seconds(text)?)
        .map_err(|fault| ladders::Error::from(fault).to_string())
}

/// In the flag's own unit, which has so many seconds.
fn time(text: &str, own_unit: f64) -> Option<f64> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].to_lowercase();
    let (seconds, _) = UNITS.iter().find(|(_, names)| names.contains(&unit.as_str()))?;
    Some(number.trim().parse::<f64>().ok()? * seconds / own_unit)
}
