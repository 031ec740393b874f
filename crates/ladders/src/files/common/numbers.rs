//! Whole numbers, as spreadsheets and programs spell them.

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
