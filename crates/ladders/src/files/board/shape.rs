//! Tells the shape of a text or a row: its separator, and whether it is a header, a heading or a matrix.

use super::tables::Header;
use super::track;
use crate::files::cells::{Cell, first_rows};
use crate::files::document::{offset, significant_lines, trim};
use crate::files::names::{Kind, Meaning, is_among, words};
use crate::files::numbers;
use crate::files::tree::{Node, Value};
use crate::runtime::limits;

/// The separator with which a header comes soonest, if there is one.
pub(super) fn separator_of_header(text: &str) -> Option<u8> {
    let header_at = |separator: &u8| {
        let mut rows =
            first_rows(text, Some(*separator)).into_iter().map(|row| tidied(row, *separator));
        Some((rows.find(|row| header_in(row, *separator).is_some())?[0].at, *separator))
    };
    let found = b"\t;,| ".iter().filter_map(header_at);
    found.min_by_key(|&(at, _)| text[..at].matches('\n').count()).map(|(_, separator)| separator)
}

/// Without a header, a comma is the separator unless most lines have another.
pub(super) fn separator(text: &str) -> u8 {
    let lines: Vec<&str> =
        significant_lines(text).filter(|line| numbers::count(line) > 1).take(1000).collect();
    let is_common = |&mark: &u8| {
        2 * lines.iter().filter(|it| it.contains(char::from(mark))).count() > lines.len()
    };
    let has_kinds = |&mark: &u8| {
        first_rows(text, Some(mark)).iter().any(|row| kinds_in(row).is_some_and(|it| it.len() > 1))
    };
    b"\t;|".iter().copied().find(|mark| is_common(mark) || has_kinds(mark)).unwrap_or(b',')
}

/// Any run of spaces is one separator.
pub(super) fn tidied(mut row: Vec<Cell>, separator: u8) -> Vec<Cell> {
    row.retain(|cell| separator != b' ' || !cell.text.is_empty());
    row
}

/// NumPy writes its header as a comment, and that gives the direction all the same.
pub(super) fn header_in(row: &[Cell], separator: u8) -> Option<Header> {
    let is_comment = row.first()?.text.starts_with('#');
    if separator == b' ' && row[0].text == "#" && row.len() == 3 {
        return Header::new(&row[1..]);
    }
    Header::new(row).filter(|_| !is_comment || row[0].text == "#" || row.len() == 2)
}

/// The columns and kinds of a heading such as `Ladders`, `## Snakes` or `Ladders,,Snakes`.
pub(super) fn kinds_in(row: &[Cell]) -> Option<Vec<(usize, Option<Kind>)>> {
    let cells = row.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty());
    let kind = |(column, cell): (usize, &Cell)| match Meaning::of(&cell.text) {
        Meaning::Jumps { kind, .. } if numbers::count(&cell.text) == 0 => Some((column, kind)),
        _ => None,
    };
    cells.map(kind).collect()
}

/// A track or a zigzag matrix that is written without brackets.
pub(super) fn as_matrix(text: &str) -> Option<Node<'_>> {
    let is_numbers = |line: &str| numbers::count(line) > 3 && !line.contains(char::is_alphabetic);
    if text.len() > limits::CODE_BYTES || !significant_lines(text).all(is_numbers) {
        return None;
    }
    let lines = text.lines().map(trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut rows: Vec<Node> = lines
        .map(|line| Node { at: offset(text, line), value: Value::Text(line.into()) }.listed())
        .collect();
    let matrix = if rows.len() == 1 {
        rows.remove(0)
    } else {
        Node { at: 0, value: Value::List(rows.into()) }
    };
    track::is_one(&matrix).then_some(matrix)
}

/// Whether a row that begins with this cell is a comment. A spreadsheet's `#REF!` is none. Where the
/// first column `may_have_hash`, as in `#2` or `#ff0000`, a comment has a space after its mark.
pub(super) fn is_comment(first: &Cell, may_have_hash: bool) -> bool {
    let Some(rest) = first.text.strip_prefix('#') else { return first.text.starts_with("//") };
    let is_error = !rest.contains(' ') && (rest.ends_with(['!', '?']) || rest == "N/A");
    !is_error && (!may_have_hash || rest.is_empty() || rest.starts_with(' '))
}

/// A row as far as any comment at its end.
pub(super) fn without_comment<'r>(row: &'r [Cell]) -> Vec<Cell<'r>> {
    let mut cells = Vec::with_capacity(row.len());
    for cell in row.iter().take_while(|cell| !is_comment(cell, false)) {
        let before = cell.text.split_once(" #").map(|(before, _)| before);
        cells.push(cell.part(before.unwrap_or(&cell.text)));
        if before.is_some() {
            break;
        }
    }
    cells
}

/// A cell such as `Size: 30` or `Ladder 3 12`, as its name and what follows that.
pub(super) struct Named<'c> {
    /// It is empty if the cell begins with a number.
    pub name: Cell<'c>,
    pub value: Cell<'c>,
    /// Whether a colon or an equals sign stands between the two.
    pub has_mark: bool,
}

pub(super) fn named<'c>(cell: &'c Cell) -> Named<'c> {
    let bullets = ["- ", "* ", "• "];
    let text = bullets.iter().find_map(|it| cell.text.strip_prefix(it)).unwrap_or(&cell.text);
    let length = text.find(|c: char| c.is_ascii_digit() || ":=".contains(c)).unwrap_or(text.len());
    if !text[..length].contains(char::is_alphabetic) {
        return Named { name: cell.part(&text[..0]), value: cell.part(text), has_mark: false };
    }
    // In `Ladder from 4 to 14`, the word `from` belongs to the jump.
    let phrase = text[..length].find(" from ").filter(|_| text[length..].contains(" to "));
    let (name, rest) = text.split_at(phrase.unwrap_or(length));
    let value = rest.trim_start_matches([':', '=', '*', ' ']);
    let value = trim(value).trim_end_matches(')').trim_matches('"');
    let name = cell.part(name.trim_matches(['*', '(', ' ']));
    Named { name, value: cell.part(value), has_mark: rest.starts_with([':', '=']) }
}

/// Like `2-4 players`.
pub(super) fn names_players(cell: &Cell) -> bool {
    words(&cell.text).last().is_some_and(|last| is_among(last, "player"))
}
