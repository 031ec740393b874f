//! Tells from its content what a document is written in.

use super::table;
use super::tree::{literal, yaml};
use crate::files::common::document::{Document, Malformed, trim};
use crate::files::common::rows::{SAMPLE, Separator};
use crate::files::common::toml;
use crate::files::common::tree::{Node, check_length};

pub(super) enum Language<'a> {
    /// Valid TOML.
    Toml(Node<'a>),
    /// JSON, YAML or code.
    Tree(Node<'a>),
    Table(Separator),
}

pub(super) fn of<'a>(document: &'a Document) -> Result<Language<'a>, Malformed> {
    let text = &*document.text;
    if document.sheet.is_some() {
        return Ok(Language::Table(Some(b'\t')));
    }
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let mut lines: Vec<_> = sample.lines().filter(|line| !is_blank_or_comment(line)).collect();
    if sample.len() < text.len() && lines.len() > 1 {
        lines.pop();
    }
    let first = lines.first().map_or("", |line| trim(line));
    let any = |test: fn(&str) -> bool| lines.iter().any(|line| test(trim(line)));
    let separator = table::separator(sample);

    // A tree would take seconds to get to the end of a list that is too long.
    let check_length = || {
        check_length(
            text.matches("- ").count() + text.bytes().filter(|&byte| byte == b',').count(),
            0,
        )
    };
    let literal = || check_length().and_then(|()| literal::read(text)).map(Language::Tree);
    if opens_a_literal(first) || first.starts_with("/*") {
        return literal();
    }
    if table::is_header(first, separator) {
        return Ok(Language::Table(separator));
    }
    let is_code = any(assigns_a_literal);
    if lines.is_empty() || is_section(first) || key_before('=', first).is_some() {
        let says_format = any(|line| key_before('=', line) == Some("format"));
        match toml::parse(text) {
            Ok(root) => return Ok(Language::Toml(root)),
            Err(fault) if fault.is_certain() || says_format || is_code && any(is_section) => {
                return Err(fault);
            }
            // Code and configuration files begin in the same way.
            Err(_) => {}
        }
    }
    if is_code {
        return literal();
    }
    let mut outer = lines.iter().filter(|line| !line.starts_with([' ', '\t']));
    if is_yaml(first) && outer.all(|line| is_yaml(trim(line))) {
        match check_length().and_then(|()| yaml::read(text)) {
            Ok(Some(root)) => return Ok(Language::Tree(root)),
            // The inside of a JavaScript object has commas at the ends of its lines.
            Err(_)
                if any(|line| line.ends_with("],") || line.ends_with("},"))
                    && !any(|line| line.starts_with("- ")) =>
            {
                return literal();
            }
            Err(fault)
                if fault.is_certain()
                    || any(|line| line.starts_with("- ") || line.contains(['[', '{'])) =>
            {
                return Err(fault);
            }
            // Plain lines such as `Snakes:` or `34: 7` can be YAML by chance, or nearly.
            _ => {}
        }
    }
    Ok(Language::Table(separator))
}

fn is_blank_or_comment(line: &str) -> bool {
    let line = trim(line);
    line.is_empty() || ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
}

/// Unlike `[rules]`, or a title such as `(draft) My board`.
fn opens_a_literal(line: &str) -> bool {
    let inside = line.trim_start_matches(['[', '(', ' ', '\t']);
    let is_words = inside.starts_with(char::is_alphabetic)
        && !inside.contains('(')
        && !["null,", "None,"].iter().any(|word| inside.starts_with(word));
    line.starts_with('{') || line.starts_with(['[', '(']) && !is_words
}

fn is_section(line: &str) -> bool {
    let name = line
        .split('#')
        .next()
        .unwrap_or_default()
        .trim_end()
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    name.is_some_and(|name| {
        is_key(name.trim_matches(['[', ']', ' '])) && name.contains(char::is_alphabetic)
    })
}

fn is_key(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.\"' ".contains(c))
}

fn key_before(mark: char, line: &str) -> Option<&str> {
    line.split_once(mark).map(|(key, _)| trim(key)).filter(|key| is_key(key))
}

/// Like `snakes = {`, `const jumps = new Map([` or `export default {`.
fn assigns_a_literal(line: &str) -> bool {
    let value =
        literal::assignment(line).map(|(_, value)| value.strip_prefix("new ").unwrap_or(value));
    value.is_some_and(|value| {
        value
            .trim_start_matches(|c: char| c.is_alphabetic() || "._<>".contains(c))
            .starts_with(['[', '{', '('])
    }) || line.starts_with("export default")
}

fn is_yaml(line: &str) -> bool {
    let key = line
        .split_once(':')
        .filter(|(_, value)| value.chars().next().is_none_or(char::is_whitespace))
        .map(|(key, _)| key);
    key.is_some_and(is_key)
        || line == "-"
        || ["- ", "---", "...", "%YAML", "]", "}"].iter().any(|mark| line.starts_with(mark))
}
