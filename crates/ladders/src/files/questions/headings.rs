//! Tells the header, titles and headings of a table from its rows.

use super::names::{is_answer, is_key, is_side, is_text, short};
use super::{Purpose, Row, is_number, is_numbered};
use crate::diagnostic::words::quoted;
use crate::files::cells::{Cell, filled, joined};
use crate::files::names::{is_among, squashed, words};
use crate::files::numbers;
use crate::files::reading::Reading;

/// Templates have notes above their header.
const MOST_NOTES: usize = 20;

/// Takes out the header, which is empty if there is none. It warns of what else it takes out, unless
/// that is plainly no card.
pub(super) fn take_header<'d>(
    reading: &mut Reading,
    rows: &mut Vec<Row<'d>>,
    purpose: Purpose,
) -> Row<'d> {
    let source = &*reading.document().text;
    let header = header_row(rows).or_else(|| above_divider(rows, source));
    let titles = header.unwrap_or_else(|| titles(rows, source));
    let mut headings: Vec<Row> = rows.drain(..titles).collect();
    let has_marks = header.is_none() || rows[0].len() > 1;
    // Under a deck's header, a row that ends with a colon is a question.
    let may_ask =
        |row: &Row| purpose == Purpose::Deck && header.is_some() && !row[0].text.starts_with('#');
    if has_marks && 2 * rows.iter().filter(|row| is_marked(row)).count() < rows.len() {
        headings.extend(rows.extract_if(.., |row| is_marked(row) && !may_ask(row)));
    }
    if purpose == Purpose::Deck {
        let is_doubtful =
            |text: &str| (header.is_none() || text.contains('?')) && !text.starts_with('#');
        headings.retain(|row| is_doubtful(&row[0].text));
    }
    // Such a header may also be the first word of a spelling list.
    let is_plain_word = |word: &str| !word.ends_with('s') && word.chars().all(char::is_lowercase);
    if header.is_some() && matches!(&rows[0][..], [only] if is_plain_word(&only.text)) {
        headings.push(rows[0].clone());
    }
    for row in headings {
        warn_of_heading(reading, &row, purpose);
    }
    let header = header.map_or(Row::new(), |_| rows.remove(0));
    // The template of Quizizz explains each column in the row below.
    if rows
        .first()
        .is_some_and(|row| row[0].text.contains('\n') && row[0].text.ends_with("(required)"))
    {
        rows.remove(0);
    }
    header
}

pub(super) fn warn_of_heading(reading: &mut Reading, row: &Row, purpose: Purpose) {
    let noun = purpose.noun();
    let message =
        format!("{} was taken as a heading, and not as a {noun}", quoted(&joined(row, " ")));
    let header = if purpose == Purpose::Deck {
        "question,answer or questions"
    } else {
        "square,text or words"
    };
    reading.assume(
        row[0].at,
        message,
        &format!("if it is a {noun}, put a header above it, like {header}"),
    );
}

fn is_plain(cell: &Cell) -> bool {
    !is_number(cell) && !cell.text.contains(['?', ',', ';', '\t', '|'])
}

pub(super) fn is_header(row: &[Cell]) -> bool {
    let is_alone = filled(row).count() == 1;
    let is_beside_text =
        |text: &str| is_among(&squashed(text), "answer square tile") || text == "Q";
    let is_heading = |cell: &Cell| is_text(&cell.text) || !is_alone && is_beside_text(&cell.text);
    // `Question 1` may be a label, but not beside `Answer 1`.
    let is_sure = |cell: &Cell| is_heading(cell) && numbers::count(&cell.text) == 0;
    let is_unnamed_series =
        matches!(row, [index, name] if index.text.is_empty() && name.text == "0");
    let has = |test: fn(&str) -> bool| {
        row.iter().any(|cell| test(&cell.text) && !short(&cell.text).contains('?'))
    };
    is_unnamed_series
        || has(is_text) && (has(is_key) || has(is_answer))
        || has(is_key) && !is_alone && row.iter().all(is_plain) && filled(row).count() > 3
        || row.iter().all(is_plain)
            && (row.iter().any(is_sure) || !is_alone && filled(row).all(is_heading))
}

/// Above the header there may only be notes, with fewer cells or, over one column, several words.
pub(super) fn header_row(rows: &[Row]) -> Option<usize> {
    // A list of languages and their names has no header.
    let names_sides = |index: usize| {
        rows.get(index).is_some_and(|row| filled(row).filter(|it| is_side(&it.text)).count() > 1)
    };
    let heads =
        |&index: &usize| is_header(&rows[index]) || names_sides(index) && !names_sides(index + 1);
    let is_below_notes = |&index: &usize| {
        let is_note = |row: &Row| match filled(&rows[index]).count() {
            1 => index < 5 && joined(row, " ").contains(' '),
            width => filled(row).count() < width,
        };
        rows[..index].iter().all(is_note)
    };
    let headers = (0..rows.len().min(MOST_NOTES)).filter(heads).filter(is_below_notes);
    // The widest, since a title like `Questions` may stand above it.
    headers.min_by_key(|&index| std::cmp::Reverse(filled(&rows[index]).count()))
}

/// The header of a table in Markdown stands above a line of dashes.
fn above_divider(rows: &[Row], source: &str) -> Option<usize> {
    let index = rows.iter().position(|row| row.len() > 1)?;
    let below = source[rows[index].last()?.at..].lines().nth(1)?;
    let is_divider =
        below.contains('|') && below.contains('-') && below.chars().all(|c| "|-: ".contains(c));
    (is_divider && rows[index].iter().all(is_plain)).then_some(index)
}

/// Like `Animals:` or `# Animals`. In `# of legs on a spider?`, the mark stands for a word.
fn is_marked(row: &[Cell]) -> bool {
    let [Cell { text, .. }] = row else { return false };
    let after_marks = text.trim_start_matches('#').strip_prefix(' ');
    text.trim_end_matches('*').ends_with(':')
        || after_marks.is_some_and(|it| !it.starts_with(char::is_lowercase) && !it.contains('?'))
}

/// With no header, how many of the first rows are unlike the others.
fn titles(rows: &[Row], source: &str) -> usize {
    let [first, rest @ .., last] = rows else { return 0 };
    if filled(last).count() > 1 {
        let has_number = |row: &Row| row.iter().any(is_number);
        let asks = |row: &Row| row.iter().any(|cell| cell.text.contains('?'));
        let above = rows.iter().take_while(|row| !has_number(row) && !asks(row)).count();
        let body = &rows[above..];
        let has_numbers_below =
            body.len() >= above && (body.iter().all(has_number) || is_numbered(body, 0));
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
