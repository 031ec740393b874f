//! Tells from its content what a document is written in.

use super::table;
use super::tree::{program, yaml};
use crate::files::common::{
    Document, Malformed, Node, SAMPLE, Separator, check_length, toml, trim,
};

/// How freely a document mixes its board with other things.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Style {
    #[default]
    Table,
    /// TOML or YAML.
    Keys,
    /// JSON, or other literals and nothing else.
    Literals,
    Program,
}

pub(super) enum Language<'a> {
    Tree(Node<'a>, Style),
    Table(Separator),
    /// Literals, perhaps among statements.
    Code,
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
    let entries = || text.matches("- ").count() + text.matches(',').count();
    let literal = || check_length(entries(), 0).map(|()| Language::Code);
    if opens_a_literal(first) || first.starts_with("/*") || first.starts_with("array(") {
        return literal();
    }
    if table::is_header(first, separator) {
        return Ok(Language::Table(separator));
    }
    let is_code = any(assigns_a_literal);
    if lines.is_empty() || is_section(first) || key_before('=', first).is_some() {
        let says_format = any(|line| key_before('=', line) == Some("format"));
        match toml::parse(text) {
            Ok(root) => return Ok(Language::Tree(root, Style::Keys)),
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
        let has_items = any(|line| line.starts_with("- "));
        // The inside of a JavaScript object has commas at the ends of its lines.
        let is_object = !has_items && any(|line| line.ends_with("],") || line.ends_with("},"));
        let is_surely_yaml = has_items || any(|line| line.contains(['[', '{']));
        match check_length(entries(), 0).and_then(|()| yaml::read(text)) {
            Ok(Some(root)) => return Ok(Language::Tree(root, Style::Keys)),
            Err(_) if is_object => return literal(),
            Err(fault) if fault.is_certain() || is_surely_yaml => return Err(fault),
            // Plain lines such as `Snakes:` or `34: 7` can be YAML by chance, or nearly.
            _ => {}
        }
    }
    if any(is_statement) { literal() } else { Ok(Language::Table(separator)) }
}

/// Like `snakes.put(17, 5);`, `board[3] = 12`, `class Game {` or `def move(at):`.
fn is_statement(line: &str) -> bool {
    line.starts_with(char::is_alphabetic)
        && ([");", "{"].iter().any(|end| line.ends_with(end))
            || ["] =", "]=", "].", " == "].iter().any(|mark| line.contains(mark))
            || line.starts_with("def ") && line.contains('('))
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
    let line = line.split('#').next().unwrap_or_default().trim_end();
    let name = line.trim_matches(['[', ']', ' ']);
    line.starts_with('[')
        && line.ends_with(']')
        && is_key(name)
        && name.contains(char::is_alphabetic)
}

fn is_key(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.\"' ".contains(c))
}

fn key_before(mark: char, line: &str) -> Option<&str> {
    line.split_once(mark).map(|(key, _)| trim(key)).filter(|key| is_key(key))
}

/// Like `snakes = {`, `const jumps = new Map([` or `export default {`.
fn assigns_a_literal(line: &str) -> bool {
    let Some((_, value)) = program::assignment(line) else {
        return line.starts_with("export default");
    };
    let is_in_maker = |c: char| c.is_alphabetic() || "._<>:!&%".contains(c);
    value.starts_with("new ") || value.trim_start_matches(is_in_maker).starts_with(['[', '{', '('])
}

fn is_yaml(line: &str) -> bool {
    let is_spaced = |value: &str| value.chars().next().is_none_or(char::is_whitespace);
    line.split_once(':').is_some_and(|(key, value)| is_key(key) && is_spaced(value))
        || line == "-"
        || ["- ", "---", "...", "%YAML", "]", "}"].iter().any(|mark| line.starts_with(mark))
}
