//! Cuts the text of a table of labels into a header and rows.

use super::headings::{header_row, take_header};
use super::layouts::{questions_and_answers, upright};
use super::{Row, Table, check_cells, is_number, is_numbered};
use crate::files::cells::{Cell, Rows, Separator, first_rows, is_decoration, joined};
use crate::files::document::{Document, Malformed, trim};
use crate::files::numbers;
use crate::files::reading::Reading;

pub(super) fn table<'d>(
    reading: &mut Reading,
    document: &'d Document,
) -> Result<Table<'d>, Malformed> {
    let text = &*document.text;
    if let Some(table) = questions_and_answers(text) {
        return Ok(table);
    }
    let separator = if document.sheet.is_some() { Some(b'\t') } else { separator(text) };
    let mut rows = upright(all_rows(text, separator)?);
    let header = take_header(reading, &mut rows);
    // Tables that stand one above the other each have the header.
    let texts = |row: &Row| joined(row, "\t").to_lowercase();
    let again = (header.len() > 1).then(|| texts(&header));
    rows.retain(|row| again.as_ref().is_none_or(|again| texts(row) != *again));
    if header.is_empty() {
        check_marks(reading, &rows, separator);
    }
    match separator {
        None => {
            doubt_answers(reading, &rows);
            strip_bullets(&mut rows);
        }
        Some(b'\t' | b'|') => {}
        // A lone line like `apple, pear, plum` may as well be a list.
        Some(_) if header.is_empty() && rows.len() == 1 && !is_number(&rows[0][0]) => {}
        Some(mark) => rows.iter_mut().for_each(|row| rejoin(row, header.len().max(2), mark, text)),
    }
    Ok(Table { header, rows })
}

/// In lines like `What is 3+4? 7`, the answers would be printed on the board.
fn doubt_answers(reading: &mut Reading, rows: &[Row]) {
    let goes_on = |row: &&Row| row[0].text.contains("? ") && !row[0].text.ends_with('?');
    let doubtful: Vec<&Row> = rows.iter().filter(goes_on).collect();
    if 2 * doubtful.len() > rows.len() {
        let message = "what follows each \"?\" was taken to be part of the question";
        let cure = "if it is the answer, put a comma after each \"?\"";
        reading.assume(doubtful[0][0].at, message.to_owned(), cure);
    }
}

/// With no header, a mark may be a separator or part of the text.
fn check_marks(reading: &mut Reading, rows: &[Row], separator: Separator) {
    let (Some(first), Some(mark)) = (rows.first(), separator.map(char::from)) else { return };
    // `1,3+4` is more likely a square and a sum.
    let is_sum = |text: &str| mark == ',' && text.contains(['+', '-', '×', 'x', '*', '/', '=']);
    let goes_on =
        |next: &Cell| next.text.starts_with(|c: char| c.is_ascii_digit()) && !is_sum(&next.text);
    let numbers = rows.iter().filter(|row| is_number(&row[0]) && row.get(1).is_some_and(goes_on));
    if ",:".contains(mark) && 2 * numbers.count() > rows.len() {
        let message =
            format!("each \"{mark}\" may follow a square, or be part of the text, as in a decimal");
        let cure = "put a row that says words above them; or else write square,text and a comma in each row";
        reading.refuse(first[0].at, message, cure);
    } else if ":=".contains(mark) {
        let message = format!("the number before each {mark} was taken to be a square");
        let cure = "if it is part of the text, put a row that says words above it";
        reading.assume(first[0].at, message, cure);
    }
}

/// Each has a cell, and ends with one that is not empty.
pub(super) fn all_rows(text: &str, separator: Separator) -> Result<Vec<Row<'_>>, Malformed> {
    let mut reader = Rows::new(text, separator);
    let mut rows = Vec::new();
    let mut row = Row::new();
    let mut cells = 0;
    while reader.next(&mut row)? {
        if is_decoration(&row) {
            continue;
        }
        while row.pop_if(|last| last.text.is_empty()).is_some() {}
        cells += row.len();
        check_cells(cells, row[0].at)?;
        rows.push(row.clone());
    }
    Ok(rows)
}

/// The one that gives a header, or else squares, or else the same columns in every row.
fn separator(text: &str) -> Separator {
    let cut = |separator| {
        let mut rows = first_rows(text, separator);
        rows.retain(|row| !is_decoration(row));
        rows
    };
    let find = |marks: &[u8], test: fn(&[Row]) -> bool| {
        marks.iter().copied().find(|&mark| test(&cut(Some(mark))))
    };
    let lines = cut(None);
    let has_thousands =
        lines.iter().filter_map(|line| line[0].text.split(' ').next()).any(numbers::has_thousands);
    // A comma in brackets, or with a space after it, is part of a phrase. One after a question is not.
    let is_phrase = |line: &Row| {
        let (before, after) = line[0].text.split_once(',').unwrap_or(("", " "));
        !before.ends_with('?')
            && (after.starts_with(' ') || before.matches('(').count() > before.matches(')').count())
    };
    let is_list = lines.len() == 1 && lines[0][0].text.matches(',').count() > 1;
    let has_commas = !lines.iter().all(is_phrase) || is_list;

    let by_header = find(b"\t;|,", |rows| header_row(rows).is_some_and(|row| rows[row].len() > 1));
    if by_header.is_some() || header_row(&lines).is_some() {
        return by_header;
    }
    let by_shape = find(b"\t;|", |rows| has_squares(rows) || has_even_columns(rows));
    let by_squares = || find(b",:=", has_squares).filter(|_| !has_thousands);
    let by_commas = || find(b",", has_even_columns).filter(|_| has_commas && !has_thousands);
    by_shape.or_else(by_squares).or_else(by_commas)
}

/// The first row may be a title.
fn has_squares(rows: &[Row]) -> bool {
    let body = &rows[usize::from(rows.len() > 1)..];
    is_numbered(body, 0) && rows.iter().any(|row| row.len() > 1 && is_number(&row[0]))
}

/// The first row may be a title.
fn has_even_columns(rows: &[Row]) -> bool {
    let body = &rows[usize::from(rows.len() > 2)..];
    body.first()
        .is_some_and(|first| first.len() > 1 && body.iter().all(|row| row.len() == first.len()))
}

fn strip_bullets(rows: &mut [Row]) {
    let stripped = |row: &Row| {
        Some(trim(row[0].text.strip_prefix(['-', '*', '•'])?.strip_prefix(' ')?).to_owned())
    };
    let texts: Option<Vec<String>> = rows.iter().map(stripped).collect();
    for (row, text) in rows.iter_mut().zip(texts.unwrap_or_default()) {
        row[0].text = text.into();
    }
}

/// Text that is typed by hand has separators in it, with a space after each, and no quotes. So where
/// a row is wider than its table, such cells are joined again. A question ends at its mark.
fn rejoin(row: &mut Row, width: usize, mark: u8, text: &str) {
    let first = if is_number(&row[0]) { 2 } else { 1 };
    let goes_on = |row: &Row, column: usize| {
        let is_spaced = text[..row[column].at].ends_with(' ') || b":=".contains(&mark);
        is_spaced && !(row[column - 1].text.ends_with('?') && column < width)
    };
    while (width + 1..100).contains(&row.len())
        && let Some(column) = (first..row.len()).find(|&column| goes_on(row, column))
    {
        let rest = row.remove(column);
        let start = &mut row[column - 1];
        let written = text.get(start.at..rest.at).unwrap_or(&start.text);
        start.text = format!("{written}{}", rest.text).into();
    }
}
