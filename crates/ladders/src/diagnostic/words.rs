//! The pieces of wording that messages need. `wording` passes them on to the front ends.

use std::fmt::Display;
use std::path::Path;

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A user's text, made safe for a terminal and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// Whether a character could upset a terminal, or reorder the text that follows it.
pub fn is_unprintable(c: char) -> bool {
    // The separators of lines and paragraphs, and Unicode's embeddings, overrides and isolates.
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text, with each unprintable character spelt out.
pub fn printable(text: &str) -> String {
    let spell =
        |c: char| if is_unprintable(c) { c.escape_debug().collect() } else { String::from(c) };
    text.chars().map(spell).collect()
}

/// A path in quotes, as it was typed.
pub fn quoted_path(path: impl AsRef<Path>) -> String {
    format!("\"{}\"", printable(&path.as_ref().to_string_lossy()))
}

/// The items, with a separator between them.
pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// `a, b or c`.
pub(crate) fn either(names: &[impl Display]) -> String {
    match names {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", joined(rest, ", ")),
        _ => joined(names, ""),
    }
}

/// `1 snake` or `2 snakes`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The one of `names` that a word is or resembles.
pub(crate) fn closest<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    let word: String = word.chars().take(60).flat_map(char::to_lowercase).collect();
    let (edits, name) =
        names.iter().map(|&name| (strsim::damerau_levenshtein(&word, name), name)).min()?;
    (edits <= name.len().div_ceil(4) && 2 * edits < name.len()).then_some(name)
}

/// Advice for a word that is none of `names`: the one it resembles, or else all of them.
pub(crate) fn suggest(word: &str, names: &[&str]) -> String {
    closest(word, names)
        .map_or_else(|| format!("use {}", either(names)), |name| format!("did you mean {name:?}?"))
}

/// The first ten of some squares, and how many more there are.
pub(crate) fn first_few(squares: &[u32]) -> String {
    const MOST: usize = 10;
    let named = joined(squares.iter().take(MOST), ", ");
    match squares.len().saturating_sub(MOST) {
        0 => named,
        more => format!("{named}, and {more} more"),
    }
}
