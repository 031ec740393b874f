//! Cuts the text of a table into a header and rows.

use super::headings::{header_row, take_header};
use super::names::{is_answer, is_text};
use super::{Purpose, Row, Table, check_cells, is_number, is_numbered, one_column};
use crate::diagnostic::words::counted;
use crate::files::cells::{Cell, Rows, Separator, first_rows, is_decoration, joined};
use crate::files::document::{Document, Malformed};
use crate::files::names::is_among;
use crate::files::numbers;
use crate::files::reading::Reading;

pub(super) fn table<'d>(
    reading: &mut Reading,
    document: &'d Document,
    purpose: Purpose,
) -> Result<Table<'d>, Malformed> {
    let text = &*document.text;
    let separator = if document.sheet.is_some() { Some(b'\t') } else { separator(text, purpose) };
    let mut rows = upright(all_rows(text, separator)?);
    if separator == Some(b'|') {
        rows.iter_mut().for_each(|row| strip_markdown(row, text));
    }
    let header = take_header(reading, &mut rows, purpose);
    // Tables that stand one above the other each have the header.
    let texts = |row: &Row| joined(row, "\t").to_lowercase();
    let again = (header.len() > 1).then(|| texts(&header));
    rows.retain(|row| again.as_ref().is_none_or(|again| texts(row) != *again));
    if header.is_empty() {
        check_marks(reading, &rows, separator, purpose);
    }
    let Some(mark) = separator else {
        one_column::read(reading, &mut rows, !header.is_empty(), purpose);
        return Ok(Table { header, rows });
    };
    // A lone line like `apple, pear, plum` may as well be a list.
    let is_lone_line = header.is_empty() && rows.len() == 1 && !is_number(&rows[0][0]);
    if !b"\t|".contains(&mark) && !is_lone_line {
        let narrowest = rows.iter().map(Vec::len).filter(|&width| width > 1).min().unwrap_or(2);
        let width = if header.is_empty() && !is_numbered(&rows, 0) {
            narrowest
        } else {
            header.len().max(2)
        };
        rows.iter_mut().for_each(|row| rejoin(row, width, mark, text));
    }
    // Under a header or beside their squares, some labels may well have answers and others none.
    let may_vary = purpose == Purpose::Labels && (!header.is_empty() || is_numbered(&rows, 0));
    if document.sheet.is_none() && !may_vary {
        check_widths(reading, &mut rows, header.len(), mark);
    }
    Ok(Table { header, rows })
}

/// Turns a table that lies on its side, with a row of questions and a row of answers.
fn upright<'a>(rows: Vec<Row<'a>>) -> Vec<Row<'a>> {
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

/// Takes out the marks for bold type, and joins the cells that an escaped `\|` has parted.
fn strip_markdown(row: &mut Row, text: &str) {
    for column in (1..row.len()).rev() {
        if row[column - 1].text.ends_with('\\') {
            let rest = row.remove(column);
            let start = &mut row[column - 1];
            let written = text.get(start.at..rest.at).unwrap_or(&start.text);
            start.text = (written.replace("\\|", "|") + &rest.text).into();
        }
    }
    for cell in row {
        cell.text = without_bold(&cell.text).into();
    }
}

/// Bold type in Markdown has no spaces on its inner side, unlike the power in `2 ** 3`.
pub(super) fn without_bold(text: &str) -> String {
    let is_bold = text.matches("**").count().is_multiple_of(2) && !text.contains(" ** ");
    if is_bold { text.replace("**", "") } else { text.to_owned() }
}

/// Refuses and takes out the rows that lack the separator, and those that are wider than the table.
fn check_widths(reading: &mut Reading, rows: &mut Vec<Row>, header: usize, mark: u8) {
    let source = &*reading.document().text;
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).filter(|&width| width > 1).collect();
    widths.sort_unstable();
    let Some(&median) = widths.get(widths.len().saturating_sub(1) / 2) else { return };
    let width = if header > 0 { header } else { median };
    let has_mark = |row: &Row| {
        source[row[0].at..].bytes().take_while(|&byte| byte != b'\n').any(|byte| byte == mark)
    };
    let fits = |row: &Row| row.len() <= width && (row.len() > 1 || has_mark(row));
    let name = if mark == b'\t' { "a tab".into() } else { format!("\"{}\"", char::from(mark)) };
    for row in rows.extract_if(.., |row| !fits(row)) {
        let message = format!(
            "this line has {}, but the table has {width}",
            counted(row.len() as u64, "column")
        );
        let cure = format!(
            "put {name} between the columns, and quotation marks round a text that has one in it"
        );
        reading.refuse(row[0].at, message, &cure);
    }
}

/// With no header, a mark may be a separator or part of the text.
fn check_marks(reading: &mut Reading, rows: &[Row], separator: Separator, purpose: Purpose) {
    let (Some(first), Some(mark)) = (rows.first(), separator.map(char::from)) else { return };
    // `1,3+4` is more likely a square and a sum.
    let is_sum = |text: &str| mark == ',' && text.contains(['+', '-', '×', 'x', '*', '/', '=']);
    let goes_on =
        |next: &Cell| next.text.starts_with(|c: char| c.is_ascii_digit()) && !is_sum(&next.text);
    let numbers = rows.iter().filter(|row| is_number(&row[0]) && row.get(1).is_some_and(goes_on));
    if purpose == Purpose::Deck && mark == ',' && 2 * numbers.clone().count() > rows.len() {
        let message = "each \",\" may come before an answer, or be part of a number".into();
        reading.refuse(
            first[0].at,
            message,
            "put a row above them that says question,answer or else questions",
        );
    } else if ",:".contains(mark) && 2 * numbers.count() > rows.len() {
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

fn sample(text: &str, separator: Separator) -> Vec<Row<'_>> {
    let mut rows = first_rows(text, separator);
    rows.retain(|row| !is_decoration(row));
    rows
}

/// The separator, if the text is a table of several columns under a header.
pub(super) fn by_header(text: &str) -> Separator {
    b"\t;|,".iter().copied().find(|&mark| {
        let rows = sample(text, Some(mark));
        header_row(&rows).is_some_and(|row| rows[row].len() > 1)
    })
}

/// The one that gives a header, or else squares, or else columns in most rows.
fn separator(text: &str, purpose: Purpose) -> Separator {
    let find = |marks: &[u8], test: fn(&[Row]) -> bool| {
        marks.iter().copied().find(|&mark| test(&sample(text, Some(mark))))
    };
    let lines = sample(text, None);
    let headed = by_header(text);
    if headed.is_some() || header_row(&lines).is_some() {
        return headed;
    }
    let is_deck = purpose == Purpose::Deck;
    if is_deck && lines.iter().any(|line| line[0].text.contains('\t')) {
        return Some(b'\t');
    }
    let has_thousands =
        lines.iter().filter_map(|line| line[0].text.split(' ').next()).any(numbers::has_thousands);
    // A comma in brackets is part of a phrase. So is one with a space after it, unless it follows a
    // question, or stands in a card that is no sentence.
    let is_phrase = |line: &&Row| {
        let line = &line[0].text;
        let Some((before, after)) = line.split_once(',') else { return true };
        let is_spaced =
            after.starts_with(' ') && (!is_deck || line.ends_with(['?', '.', '!', '_']));
        !line.contains("?,")
            && (is_spaced || before.matches('(').count() > before.matches(')').count())
    };
    let is_list = lines.len() == 1 && lines[0][0].text.matches(',').count() > 1;
    let has_commas = 2 * lines.iter().filter(is_phrase).count() <= lines.len() || is_list;
    let has_commas = has_commas && !has_thousands && one_column::own_separator(&lines).is_none();

    let by_shape = find(b"\t;|", |rows| has_squares(rows) || has_columns(rows));
    let by_squares =
        || find(if is_deck { b"," } else { b",:=" }, has_squares).filter(|_| !has_thousands);
    let by_commas = || find(b",", has_columns).filter(|_| has_commas);
    by_shape.or_else(by_squares).or_else(by_commas)
}

/// The first row may be a title.
fn has_squares(rows: &[Row]) -> bool {
    let body = &rows[usize::from(rows.len() > 1)..];
    is_numbered(body, 0) && rows.iter().any(|row| row.len() > 1 && is_number(&row[0]))
}

/// Whether most rows have several cells. The first may be a title.
fn has_columns(rows: &[Row]) -> bool {
    let body = &rows[usize::from(rows.len() > 2 && rows[0].len() == 1)..];
    2 * body.iter().filter(|row| row.len() > 1).count() > body.len()
}

/// Text that is typed by hand has separators in it, with a space after each, and no quotes. So where
/// a row is wider than its table, such cells are joined again, if it is plain which they are.
fn rejoin(row: &mut Row, width: usize, mark: u8, text: &str) {
    let first = if is_number(&row[0]) { 2 } else { 1 };
    let is_spaced = |cell: &Cell| text[..cell.at].ends_with(' ') || b":=".contains(&mark);
    let goes_on = |row: &Row, column: usize| {
        let asks = |cell: &Cell| cell.text.ends_with('?');
        let is_in_question = !row[..column].iter().any(asks) && row[column..].iter().any(asks);
        let is_in_last_column = column >= width && (width == first || asks(&row[width - 2]));
        let others_part_columns =
            row[1..].iter().filter(|cell| !is_spaced(cell)).count() == width - 1;
        is_spaced(&row[column]) && (is_in_question || is_in_last_column || others_part_columns)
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
