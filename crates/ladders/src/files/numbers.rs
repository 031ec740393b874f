//! Whole numbers, as spreadsheets and programs spell them.

use std::ops::Range;

pub(crate) const YEARS: Range<i64> = 1900..2100;

/// `12`, `12.0`, `12,00` or `1.2e1`. But `+12` is a distance, and no square.
pub(crate) fn whole(text: &str) -> Option<i64> {
    if text.starts_with('+') {
        return None;
    }
    text.parse().ok().or_else(|| {
        let text = super::document::trim(text);
        // An apostrophe is how a spreadsheet keeps a number as text.
        let text = text.strip_prefix('\'').unwrap_or(text);
        if text.len() > 40
            || !text.ends_with(|c: char| c.is_ascii_digit() || c == '.')
            || has_thousands(text)
        {
            return None;
        }
        let number: f64 = text.replace(',', ".").replace('_', "").replace('−', "-").parse().ok()?;
        (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
    })
}

/// Whether it is like `1.000` or `1,200`, where the mark may or may not be a decimal point.
pub(crate) fn has_thousands(text: &str) -> bool {
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once(['.', ',']).is_some_and(|(units, rest)| {
        (1..=3).contains(&units.len()) && rest.len() == 3 && digits(units) && digits(rest)
    })
}

/// How many runs of digits there are.
pub(crate) fn count(text: &str) -> usize {
    text.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty()).count()
}

/// The number that a text begins with, as it is written: `12`, `12.0` or `1.2e+01`.
pub(crate) fn leading(text: &str) -> &str {
    let bytes = text.as_bytes();
    let goes_on = |&at: &usize| match bytes[at] {
        b'0'..=b'9' => true,
        b'.' | b'e' | b'E' => at > 0 && bytes[at - 1].is_ascii_digit(),
        b'+' | b'-' => at > 0 && bytes[at - 1].eq_ignore_ascii_case(&b'e'),
        _ => false,
    };
    let length = (0..bytes.len()).take_while(goes_on).count();
    text[..length].trim_end_matches(['e', 'E', '+', '-'])
}

pub(crate) fn is_negative(text: &str) -> bool {
    text.strip_prefix('-').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The 30 of `5x6`.
pub(crate) fn area(text: &str) -> Option<i64> {
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    Some(whole(rows).filter(|&rows| rows > 0)?.saturating_mul(whole(columns)?))
}

pub(crate) fn is_year(text: &str) -> bool {
    whole(text).is_some_and(|number| YEARS.contains(&number))
}

/// Whether it is like `2026-05-17` or `17/5/2026`, perhaps with a time of day.
pub(crate) fn is_date(text: &str) -> bool {
    let day = text.split([' ', 'T']).next().unwrap_or(text).trim_matches(|c: char| !c.is_numeric());
    let parts: Vec<&str> = day.split(['-', '/', '.']).take(4).collect();
    let is_number = |part: &&str| part.parse::<u16>().is_ok();
    parts.len() == 3 && parts.iter().all(is_number) && (parts[0].len() == 4 || parts[2].len() == 4)
}

/// Whether two numbers stand with no letter between them, as the squares of a jump would.
pub(crate) fn has_two_together(text: &str) -> bool {
    // A time of day may follow a date.
    let before_any_date = text.split(' ').take_while(|word| !is_date(word));
    let text = before_any_date.collect::<Vec<_>>().join(" ");
    text.replace(" to ", " ").split(char::is_alphabetic).any(|run| count(run) > 1)
}
