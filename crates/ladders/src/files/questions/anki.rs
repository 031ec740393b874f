//! Notes as Anki exports them: a table under lines like `#separator:tab`.
//!
//! See <https://docs.ankiweb.net/importing/text-files.html#file-headers>.

use super::text::all_rows;
use super::{Row, Table, html};
use crate::files::cells::Cell;
use crate::files::document::{Malformed, trim};
use crate::files::workbook::UNKNOWN;

const SEPARATORS: [(&str, u8); 6] = [
    ("tab", b'\t'),
    ("comma", b','),
    ("semicolon", b';'),
    ("space", b' '),
    ("pipe", b'|'),
    ("colon", b':'),
];

pub(super) fn is_anki(text: &str) -> bool {
    text.starts_with("#separator:") || text.starts_with("#html:")
}

/// A note's first two fields are its question and its answer.
pub(super) fn table(text: &str) -> Result<Table<'_>, Malformed> {
    let mut separator = b'\t';
    let mut is_html = false;
    let mut not_fields = Vec::new();
    for line in text.lines().map_while(|line| line.strip_prefix('#')) {
        match line.split_once(':').unwrap_or_default() {
            ("separator", name) => {
                let named =
                    SEPARATORS.iter().find(|(known, _)| trim(name).eq_ignore_ascii_case(known));
                separator = named
                    .map(|it| it.1)
                    .or(name.bytes().next().filter(u8::is_ascii))
                    .unwrap_or(separator);
            }
            ("html", value) => is_html = trim(value) == "true",
            // The tags, the deck, the type of note and its id.
            (key, number) if key.ends_with(" column") => {
                not_fields.extend(trim(number).parse::<usize>())
            }
            _ => {}
        }
    }
    let fields = |row: Row<'_>| -> Row<'static> {
        let cells = (1..).zip(row).filter(|(column, _)| !not_fields.contains(column));
        cells
            .map(|(_, Cell { at, text })| Cell { at, text: field(&text, is_html).into() })
            .collect()
    };
    let mut rows = all_rows(text, Some(separator))?;
    rows.retain(|row| !text[row[0].at..].starts_with('#'));
    let rows: Vec<Row> = rows.into_iter().map(fields).collect();
    let heading = |column| match column {
        1 => "front".to_owned(),
        2 => "back".to_owned(),
        _ => format!("field {column} of the notes"),
    };
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let header = (1..=width).map(|column| Cell { at: 0, text: heading(column).into() }).collect();
    Ok(Table { header, rows })
}

fn field(written: &str, is_html: bool) -> String {
    if written.contains("{{c1::") {
        return format!("{UNKNOWN}a cloze deletion, which would show its answer");
    }
    let mut pieces = written.split("[sound:");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    text.extend(pieces.map(|piece| piece.split_once(']').map_or(piece, |(_, after)| after)));
    if is_html { html::to_text(&text) } else { trim(&text).into() }
}
