//! Questions and answers that do not stand in columns.

use super::names::{is_answer, is_text};
use super::text::all_rows;
use super::{Row, Table};
use crate::files::cells::Cell;
use crate::files::document::trim;
use crate::files::names::{is_among, squashed};

/// The table in lines like `Q: 3+4` and `A: 7`, if there are no others.
pub(super) fn questions_and_answers(text: &str) -> Option<Table<'_>> {
    let mut rows = Vec::<Row>::new();
    for line in all_rows(text, None).ok()? {
        let (name, words) = line[0].text.split_once(':')?;
        let cell = Cell { at: line[0].at, text: unquoted(trim(words)).to_owned().into() };
        match (squashed(name), rows.last_mut()) {
            (name, _) if is_among(&name, "q question") => rows.push(vec![cell]),
            (name, Some(row)) if is_among(&name, "a answer") && row.len() == 1 => row.push(cell),
            _ => return None,
        }
    }
    let header = ["question", "answer"].map(|name| Cell { at: 0, text: name.into() }).into();
    rows.iter().any(|row| row.len() == 2).then_some(Table { header, rows })
}

/// Quotation marks that do not enclose all of a text are part of it.
fn unquoted(text: &str) -> &str {
    let within = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    within.filter(|within| !within.contains('"')).unwrap_or(text)
}

/// Turns a table that lies on its side, with a row of questions and a row of answers.
pub(super) fn upright<'a>(rows: Vec<Row<'a>>) -> Vec<Row<'a>> {
    let is_heading = |cell: &Cell| {
        is_text(&cell.text) || is_answer(&cell.text) || is_among(&cell.text, "square")
    };
    if !(2..=3).contains(&rows.len())
        || !rows.iter().all(|row| row.len() > 2 && is_heading(&row[0]))
    {
        return rows;
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cell = |row: &Row<'a>, column: usize| {
        row.get(column).cloned().unwrap_or(Cell { at: row[0].at, text: "".into() })
    };
    (0..width).map(|column| rows.iter().map(|row| cell(row, column)).collect()).collect()
}
