//! Reads one document as a board, or as a part of one. Its content decides in which language.

mod counts;
mod headings;
mod jump_rows;
mod keys;
mod lines;
mod pairs;
mod program;
mod settings;
mod shape;
mod tables;
mod titles;
mod track;
mod unknown;
mod values;

pub(super) use self::program::offer;
use super::data::{json, toml, yaml};
use super::document::{Document, Malformed, significant_lines, trim};
use super::literals;
use super::names::{Kind, Meaning, OUR_KEYS};
use super::reading::{Reading, several_boards};
use super::tree::{Node, Value};
use crate::diagnostic::words::{quoted, quoted_path};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Changes, Draft};
use crate::runtime::limits;

/// Reads a file's text, or the sheets of a workbook. The error is a fault that leaves the rest unread.
pub(super) fn read<'a>(
    reading: &mut Reading<'a>,
    documents: &[&'a Document<'a>],
) -> Result<(), Diagnostic> {
    let errors_before = reading.findings.errors();
    let mut has_board = false;
    let mut with_jumps: Vec<(&str, Option<Kind>)> = Vec::new();
    let (main, spare): (Vec<&Document>, Vec<&Document>) =
        documents.iter().partition(|sheet| documents.len() == 1 || may_hold_a_board(sheet));
    for (index, &document) in main.iter().chain(&spare).enumerate() {
        if index >= main.len() && has_both_kinds(&reading.draft.jumps) {
            reading.findings.push(document.ignored());
            continue;
        }
        // Among several sheets, one may be named for the kind of its jumps.
        let kind = match Meaning::of(document.name()) {
            Meaning::Jumps { kind, .. } if documents.len() > 1 => kind,
            _ => None,
        };
        reading.begin(document);
        let read = read_document(reading, document, kind);
        read.map_err(|Malformed { at, fault }| document.locate(at, fault))?;
        settings::multiply_sides(reading);
        if reading.findings.errors() == errors_before {
            counts::check_claims(reading);
        }
        if documents.len() == 1 {
            doubt_direction(reading, document);
        }
        has_board |= reading.current.has_board;
        if !reading.jumps().is_empty() {
            with_jumps.push((document.name(), kind));
        } else if !reading.current.has_board && documents.len() > 1 {
            reading.findings.push(document.ignored());
        }
    }

    let file = quoted_path(documents[0].file);
    match with_jumps[..] {
        [(_, Some(one)), (_, Some(other))] if one != other => Ok(()),
        [(one, _), (other, _), ..] => {
            let [one, other] = [one, other].map(quoted);
            Err(several_boards(&format!("the sheets {one} and {other} of {file} both have jumps")))
        }
        _ if has_board || reading.findings.errors() > errors_before => Ok(()),
        _ => {
            let is_empty = trim(&documents[0].text).is_empty();
            let state = if is_empty { "is empty" } else { "holds neither a size nor jumps" };
            let cure = "list one jump on each line, like 3,12 then 17,5; \
                or write TOML, like jumps = [[3, 12], [17, 5]]";
            Err(Diagnostic::error(Code::Unsupported, format!("{file} {state}")).cure(cure))
        }
    }
}

/// Whether a sheet is named for jumps, or has something that is read as a part of a board.
fn may_hold_a_board(sheet: &Document) -> bool {
    let is_named = matches!(Meaning::of(sheet.name()), Meaning::Jumps { .. });
    is_named || has_part_of_board(sheet).unwrap_or(true)
}

/// Whether anything in a document is read as a part of a board. `None` if it cannot be read through.
pub(super) fn has_part_of_board(document: &Document) -> Option<bool> {
    let no_changes = Changes::default();
    let mut trial = Reading::new(Draft::default(), &no_changes);
    trial.begin(document);
    read_document(&mut trial, document, None).ok()?;
    Some(trial.current.has_board)
}

/// A file that is named for one kind, and has only the other, may give each jump's end first.
fn doubt_direction(reading: &mut Reading, document: &Document) {
    let Meaning::Jumps { kind: Some(kind), .. } = Meaning::of(document.name()) else { return };
    let is_other_kind = |&(from, to): &(i64, i64)| (to > from) != (kind == Kind::Ladder);
    if !reading.jumps().is_empty() && reading.jumps().iter().all(is_other_kind) {
        let way = if kind == Kind::Snake { "up" } else { "down" };
        let file = quoted_path(document.file);
        let message = format!("every jump in {file} goes {way}, in spite of that name");
        let cure = "if that is wrong, name the columns in a first row, like to,from";
        reading.findings.push(Diagnostic::warning(Code::Assumed, message).cure(cure));
    }
}

/// Until a board has both, a sheet that is not understood may hold the other half.
fn has_both_kinds(jumps: &[(i64, i64)]) -> bool {
    jumps.iter().any(|(from, to)| to > from) && jumps.iter().any(|(from, to)| to < from)
}

fn read_document(
    reading: &mut Reading,
    document: &Document,
    kind: Option<Kind>,
) -> Result<(), Malformed> {
    let text = &*document.text;
    if document.sheet.is_some() {
        return lines::read(reading, text, b'\t', kind);
    }
    if let Some(root) = parse_data(text)? {
        return keys::read(reading, &root);
    }
    let is_small = text.len() <= limits::CODE_BYTES;
    let as_code = is_small.then(|| literals::parse(text));
    let code_fault = match as_code {
        Some(Ok(root)) => return keys::read(reading, &root),
        Some(Err(fault)) if fault.is_certain() => return Err(fault),
        other => other.and_then(Result::err),
    };
    let yaml_fault = match is_small.then(|| yaml::parse(text)) {
        // With its colons, a line of code may be valid YAML by chance.
        Some(Ok(root)) if !program::has_statements(text) => return keys::read(reading, &root),
        Some(Err(fault)) if fault.is_certain() => return Err(fault),
        other => other.and_then(Result::err),
    };
    let separator = shape::separator_of_header(text);
    if separator.is_some() || !(program::has_statements(text) || program::has_literals(text)) {
        return lines::read(
            reading,
            text,
            separator.unwrap_or_else(|| shape::separator(text)),
            None,
        );
    }

    // No language takes it, so the fault is told in the one that it was meant to be in.
    let looks_like_yaml = !program::has_statements(text)
        && !text.contains('=')
        && !text.trim_start().starts_with(['[', '{']);
    let is_yaml = document.has_ending("yaml") || document.has_ending("yml") || looks_like_yaml;
    Err(match (code_fault, yaml_fault) {
        _ if document.has_ending("json")
            && let Some(fault) = json::fault(text) =>
        {
            fault
        }
        _ if document.has_ending("toml")
            && let Err(fault) = toml::parse(text) =>
        {
            fault
        }
        (_, Some(fault)) if is_yaml => fault,
        (Some(fault), _) => program::refusal(text, fault),
        _ => {
            let cause =
                "this is neither JSON nor TOML, and is past the limit of 1 MiB for code and YAML";
            Malformed::limit(0, cause.into(), "save it as JSON, TOML or CSV")
        }
    })
}

/// The tree of a text that is valid JSON or TOML. Only a limit is an error.
fn parse_data(text: &str) -> Result<Option<Node<'_>>, Malformed> {
    let first_line = significant_lines(text).next().unwrap_or_default();
    if first_line.starts_with(['[', '{'])
        && let Some(root) = json::parse(text)?
    {
        return Ok(Some(root));
    }
    // A large table is told from TOML without being parsed. `[3]` would be a heading in TOML.
    let is_heading = first_line.starts_with('[') && first_line.contains(char::is_alphabetic);
    if !first_line.contains('=') && !is_heading {
        return Ok(None);
    }
    match toml::parse(text) {
        Err(fault) if !fault.is_certain() => Ok(None),
        parsed => parsed.map(Some),
    }
}

/// Whether a document is JSON or TOML with our own keys, and with its jumps in lists.
pub(super) fn has_our_shape(document: &Document) -> bool {
    let Ok(Some(Node { value: Value::Map(members), .. })) = parse_data(&document.text) else {
        return false;
    };
    members.iter().all(|member| match &*member.key {
        "jumps" | "ladders" | "snakes" => {
            member.node.children().all(|jump| jump.two_numbers().is_some())
        }
        key => OUR_KEYS.contains(&key),
    })
}
