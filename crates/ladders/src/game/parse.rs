//! Reads the lists and numbers that people type.

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::Quiz;
use crate::game::die::Roll;

/// Rolls such as `3,5,6`, `3 5 6`, `[3, 5, 6]`, `3+4,2+2` or `3,4y,2n`. An empty list has no rolls.
pub fn rolls(text: &str) -> Result<Vec<Roll>, Error> {
    let cure = "write whole numbers like 3,5,6, or two dice like 3+4,2+2";
    list(text, "roll", Setting::Rolls, cure, |item| item.parse().ok())
}

/// Jumps such as `2:7,9:4`. A dash or an arrow may stand for the colon.
pub fn jumps(text: &str) -> Result<Vec<(i64, i64)>, Error> {
    list(text, "jump", Setting::Jumps, "write each as from:to, like 2:7,9:4", |item| {
        let between = [":", "→", "->", "=>", ">", "–", "-"];
        let (from, to) = between.iter().find_map(|between| item.split_once(between))?;
        Some((from.parse().ok()?, to.parse().ok()?))
    })
}

/// A square or a size, written like a [`count`], for `setting`.
pub fn square(text: &str, setting: Setting) -> Result<i64, Error> {
    // A negative one is left to the check, which knows the squares that there are.
    let number = text.trim().parse().ok().or_else(|| whole_number(text)?.try_into().ok());
    number.ok_or_else(|| not_a_number(text, setting))
}

/// The square where tokens begin. The check knows whether the board has it.
pub(crate) fn start(text: &str) -> Result<u32, Error> {
    let square = square(text, Setting::Start)?;
    Ok(square.try_into().map_err(|_| super::board::cannot_start_on(square, Setting::Start))?)
}

/// The rolls on which a token enters, such as `6` or `1,6`. For `none` there are none.
pub(crate) fn enter(text: &str) -> Result<Vec<u32>, Error> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(Vec::new());
    }
    // As in any number, a comma before three digits separates thousands.
    if let Some(roll) = whole_number(text).and_then(|roll| roll.try_into().ok()) {
        return Ok(vec![roll]);
    }
    let cure = "write rolls like 6 or 1,6, or none";
    let rolls = list(text, "roll", Setting::Enter, cure, |item| {
        item.parse().ok().or_else(|| in_words(item).map(u32::from))
    })?;
    if rolls.is_empty() {
        let fault = Diagnostic::error(Code::BadValue, "the list of rolls to enter on is empty");
        return Err(fault.cure_by(Setting::Enter, cure).into());
    }
    Ok(rolls)
}

/// Where questions are asked, such as `ladders,snakes`. For `none` that is nowhere.
pub(crate) fn quiz(text: &str) -> Result<Vec<Quiz>, Error> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(Vec::new());
    }
    text.split([',', ';', ' ']).filter(|word| !word.is_empty()).map(str::parse).collect()
}

/// `3`, `3/4` or `0.75` as a numerator and a denominator.
pub(crate) fn fraction(text: &str) -> Option<(u128, u128)> {
    let whole = |text: &str| text.trim().parse().ok().filter(|_| !text.contains('+'));
    if let Some((above, below)) = text.split_once('/') {
        return whole(above).zip(whole(below).filter(|&below| below > 0));
    }
    let (units, decimals) = text.trim().split_once('.').unwrap_or((text, ""));
    if !decimals.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    whole(&format!("{units}{decimals}")).zip(10u128.checked_pow(decimals.len() as u32))
}

/// `on` or `off`, or another word for them, for `setting`.
pub(crate) fn switch(text: &str, setting: Setting) -> Result<bool, Error> {
    match text.trim().to_ascii_lowercase().as_str() {
        "on" | "true" | "t" | "yes" | "y" | "1" => Ok(true),
        "off" | "false" | "f" | "no" | "n" | "0" => Ok(false),
        _ => Err(super::choice::unknown(setting, text, &["on", "off"])),
    }
}

/// Squares such as `87,95`, for `setting`.
pub fn squares(text: &str, setting: Setting) -> Result<Vec<i64>, Error> {
    list(text, "square", setting, "write whole numbers, like 87,95", |item| item.parse().ok())
}

/// Quantiles such as `0.5,0.9`.
pub fn quantiles(text: &str) -> Result<Vec<f64>, Error> {
    let cure = "write numbers between 0 and 1, like 0.5,0.9";
    list(text, "quantile", Setting::Quantiles, cure, |item| item.parse().ok())
}

/// A whole number such as `10000`, `10_000`, `10,000`, `1e9`, `2.5e6` or `three`, for `setting`.
pub fn count(text: &str, setting: Setting) -> Result<u64, Error> {
    let number = whole_number(text).or(in_words(text).map(u64::from));
    number.ok_or_else(|| not_a_number(text, setting))
}

fn in_words(text: &str) -> Option<u8> {
    let words = "zero one two three four five six seven eight nine ten eleven twelve".split(' ');
    words
        .zip(0..)
        .find_map(|(word, number)| text.trim().eq_ignore_ascii_case(word).then_some(number))
}

fn not_a_number(text: &str, setting: Setting) -> Error {
    use Setting::{Any, Columns, Ladders, Players, Snakes, Threads};
    let cure = match setting {
        Players | Ladders | Snakes | Any | Columns | Threads => "write a whole number, like 4",
        _ => "write a whole number from 0, like 12, 10_000 or 1e6",
    };
    let message = format!("{} cannot be {}", setting.name(), quoted(text));
    Diagnostic::error(Code::BadValue, message).cure_by(setting, cure).into()
}

fn whole_number(text: &str) -> Option<u64> {
    // In "1,5" and "1.000" the mark may be a decimal point or a separator, so neither is guessed.
    let text = text.trim();
    if text.split(',').skip(1).any(|group| group.len() != 3) {
        return None;
    }
    let text = text.replace(['_', ','], "");
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return text.parse().ok() };
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let decimals = decimals.trim_end_matches('0');
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(decimals.len() as u32)?;
    format!("{units}{decimals}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
}

/// Reads items that commas or white space separate, and reports each one that is no `noun`.
fn list<T>(
    text: &str,
    noun: &str,
    setting: Setting,
    cure: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Vec<T>, Error> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let text = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
    // Nothing between two commas is an item that was left out, and is reported like a bad one.
    let items = text.trim().split_terminator(',').flat_map(|between| {
        between.split_whitespace().chain(between.trim().is_empty().then_some(""))
    });
    let mut findings = Findings::default();
    let read = |(item, place): (&str, usize)| {
        findings.keep(read(item).ok_or_else(|| {
            let message =
                format!("item {place} of the list is {}, which is not a {noun}", quoted(item));
            Diagnostic::error(Code::BadValue, message).cure_by(setting, cure)
        }))
    };
    let values = items.zip(1..).filter_map(read).collect();
    findings.into_warnings().map(|_| values)
}
