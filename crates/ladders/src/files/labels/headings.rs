//! Tells the header, titles and headings of a table of labels from its labels.

use super::names::is_text;
use super::{Row, is_number, is_numbered};
use crate::diagnostic::words::quoted;
use crate::files::cells::{Cell, filled, joined};
use crate::files::names::{is_among, squashed, words};
use crate::files::numbers;
use crate::files::reading::Reading;

/// Takes out the header, which is empty if there is none. What else it takes out, it warns of.
pub(super) fn take_header<'d>(reading: &mut Reading, rows: &mut Vec<Row<'d>>) -> Row<'d> {
    let header = header_row(rows);
    let titles = header.unwrap_or_else(|| titles(rows, &reading.document().text));
    let mut headings: Vec<Row> = rows.drain(..titles).collect();
    if header.is_none() && 2 * rows.iter().filter(|row| is_marked(row)).count() < rows.len() {
        headings.extend(rows.extract_if(.., |row| is_marked(row)));
    }
    // Such a header may also be the first word of a spelling list.
    let is_plain_word = |word: &str| !word.ends_with('s') && word.chars().all(char::is_lowercase);
    if header.is_some() && matches!(&rows[0][..], [only] if is_plain_word(&only.text)) {
        headings.push(rows[0].clone());
    }
    for row in headings {
        let text = quoted(&joined(&row, " "));
        let message = format!("{text} was taken as a heading, and not as a label");
        let cure = "if it is a label, put a header above it, like square,text or words";
        reading.assume(row[0].at, message, cure);
    }
    header.map_or(Row::new(), |_| rows.remove(0))
}

pub(super) fn is_header(row: &[Cell]) -> bool {
    let is_plain =
        |cell: &Cell| !is_number(cell) && !cell.text.contains(['?', ',', ';', '\t', '|']);
    let is_alone = filled(row).count() == 1;
    let is_beside_text =
        |text: &str| is_among(&squashed(text), "answer square tile") || text == "Q";
    let is_heading = |cell: &Cell| is_text(&cell.text) || !is_alone && is_beside_text(&cell.text);
    // `Question 1` may be a label, but not beside `Answer 1`.
    let is_sure = |cell: &Cell| is_heading(cell) && numbers::count(&cell.text) == 0;
    let is_unnamed_series =
        matches!(row, [index, name] if index.text.is_empty() && name.text == "0");
    is_unnamed_series
        || row.iter().all(is_plain)
            && (row.iter().any(is_sure) || !is_alone && filled(row).all(is_heading))
}

/// Above the header there may only be a title, with fewer cells or, over one column, several words.
pub(super) fn header_row(rows: &[Row]) -> Option<usize> {
    let index = rows.iter().take(5).position(|row| is_header(row))?;
    let is_title = |row: &Row| match filled(&rows[index]).count() {
        1 => joined(row, " ").contains(' '),
        width => filled(row).count() < width,
    };
    rows[..index].iter().all(is_title).then_some(index)
}

/// Like `Animals:` or `# Animals`. In `# of legs on a spider?`, the mark stands for a word.
fn is_marked(row: &[Cell]) -> bool {
    let [Cell { text, .. }] = row else { return false };
    let after_marks = text.trim_start_matches('#').strip_prefix(' ');
    text.ends_with(':')
        || after_marks.is_some_and(|it| !it.starts_with(char::is_lowercase) && !it.contains('?'))
}

/// With no header, how many of the first rows are unlike the others.
fn titles(rows: &[Row], source: &str) -> usize {
    let [first, rest @ .., last] = rows else { return 0 };
    if filled(last).count() > 1 {
        let has_number = |row: &Row| row.iter().any(is_number);
        let above = rows.iter().take_while(|row| !has_number(row)).count();
        let body = &rows[above..];
        let has_numbers_below =
            !body.is_empty() && (body.iter().all(has_number) || is_numbered(body, 0));
        let is_narrow = !rest.is_empty() && filled(first).count() == 1;
        return if above < 3 && has_numbers_below { above } else { is_narrow.into() };
    }
    let text = joined(first, " ");
    let has_gap = |two: &[Row]| {
        source.get(two[0][0].at..two[1][0].at).unwrap_or_default().matches('\n').count() > 1
    };
    let stands_apart = !rest.is_empty() && has_gap(rows) && !rows[1..].windows(2).any(has_gap);
    if stands_apart && !text.contains([',', '.', '?', '!', '\n']) {
        return 1;
    }
    // Like `Spelling words` or `Week 3`, above rows that are shorter.
    let length = |row: &Row| joined(row, " ").split(' ').count();
    let longest = length(first);
    let names_words =
        words(&text).last().is_some_and(|last| is_text(last) || is_among(last, "list"));
    let names_lesson = words(&text)
        .next()
        .is_some_and(|first| is_among(first, "week unit lesson chapter class grade year"))
        && numbers::count(&text) > 0;
    usize::from((names_words || names_lesson) && rows[1..].iter().all(|row| length(row) < longest))
}
