//! A table of labels: words or questions, perhaps with their squares and their answers.
//!
//! Whether it is `text`, a sheet or a `literal`, it becomes a header and rows. Then `columns` tells what
//! each column holds.

mod columns;
mod headings;
mod layouts;
mod literal;
mod names;
mod text;

use self::columns::Block;
use self::names::is_text;
use crate::diagnostic::words::{grouped, quoted, quoted_path};
use crate::diagnostic::{Code, Diagnostic, Entry};
use crate::files::cells::{Cell, unguarded};
use crate::files::document::{Document, Malformed, trim};
use crate::files::names::{is_among, words};
use crate::files::numbers;
use crate::files::reading::Reading;
use crate::files::workbook::UNKNOWN;
use crate::game::Label;
use crate::runtime::limits;

const CURE: &str = "write one label on each line, or head the columns square, text and answer";

type Row<'a> = Vec<Cell<'a>>;

#[derive(Default)]
struct Table<'a> {
    /// It is empty if there is none.
    header: Row<'a>,
    rows: Vec<Row<'a>>,
}

/// Reads the likeliest of a file's `documents`. Its labels replace any that the board has on the same squares.
pub(super) fn read<'a>(
    reading: &mut Reading<'a>,
    documents: &[&'a Document<'a>],
) -> Result<(), Diagnostic> {
    let document = likeliest(documents);
    for other in documents.iter().filter(|other| other.sheet != document.sheet) {
        reading.findings.push(other.ignored());
    }
    reading.begin(document);
    let errors_before = reading.findings.errors();
    let locate = |Malformed { at, fault }| document.locate(at, fault);
    let literal = literal::parse(document).map_err(locate)?;
    let table = literal.as_ref().map_or_else(|| text::table(reading, document), literal::table);
    let table = table.map_err(locate)?;

    let mut labels = Vec::new();
    let mut words = reading.draft.labels.iter().filter(|label| label.square.is_none()).count();
    for block in columns::blocks(reading, &table) {
        for row in &table.rows {
            let Some((label, at)) = label(reading, row, block) else { continue };
            reading.note(label.square.map_or(Entry::Word(words), Entry::Label), at);
            words += usize::from(label.square.is_none());
            labels.push(label);
        }
    }
    if labels.is_empty() && reading.findings.errors() == errors_before {
        let message = format!("{} holds no labels", quoted_path(document.file));
        return Err(Diagnostic::error(Code::Unsupported, message).cure(CURE));
    }
    reading.draft.relabel(labels);
    Ok(())
}

/// A row's label, if it has a sound one, and where that stands.
fn label(reading: &mut Reading, row: &[Cell], block: Block) -> Option<(Label, usize)> {
    let cell = |column: Option<usize>| row.get(column?).filter(|cell| !cell.text.is_empty());
    let [square, text, answer] = [block.square, block.text, block.answer].map(cell);
    for cell in text.iter().chain(&answer) {
        if let Some(what) = cell.text.strip_prefix(UNKNOWN) {
            reading.refuse(cell.at, format!("this is {what}"), "type what it should say, as text");
            return None;
        }
    }
    if let (None, Some(answer)) = (text, answer) {
        let message = format!("the answer {} has no question", quoted(&answer.text));
        reading.refuse(answer.at, message, "add one, or take the row out");
    }

    let at = square.or(text)?.at;
    let mut label = Label::word(unguarded(&text?.text));
    label.answer = answer.map(|answer| unguarded(&answer.text).to_owned());
    if block.square.is_some() {
        let written = square.map_or("", |cell| &cell.text);
        label.square = numbers::whole(written);
        if label.square.is_none() {
            reading.not_a_square(at, written);
            return None;
        }
    }
    Some((label, at))
}

fn is_number(cell: &Cell) -> bool {
    numbers::whole(&cell.text).is_some()
}

/// Whether most of the first cells of a column are whole numbers.
fn is_numbered(rows: &[Row], column: usize) -> bool {
    let cells = rows.iter().take(100).filter_map(|row| row.get(column));
    let filled = cells.filter(|cell| !cell.text.is_empty());
    2 * filled.clone().filter(|cell| is_number(cell)).count() > filled.count()
}

fn check_cells(cells: usize, at: usize) -> Result<(), Malformed> {
    if cells <= limits::LABEL_CELLS {
        return Ok(());
    }
    let limit = grouped(limits::LABEL_CELLS as u64);
    let cause = format!("this table has more than the limit of {limit} cells");
    Err(Malformed::limit(at, cause, "keep only the labels in it"))
}

/// The first of the sheets that are most like a list of labels.
fn likeliest<'a>(sheets: &[&'a Document<'a>]) -> &'a Document<'a> {
    let unlikeness = |sheet: &&Document| {
        let notes =
            "read readme about instruction info information help note intro cover how guide";
        let is_notes = words(sheet.name()).any(|word| is_among(word, notes));
        let lines = || sheet.text.lines().filter(|line| !trim(line).is_empty());
        let is_headed = lines().take(5).flat_map(|line| line.split('\t')).any(is_text);
        (is_notes, !is_text(sheet.name()), !is_headed, lines().nth(1).is_none())
    };
    sheets.iter().copied().min_by_key(unlikeness).unwrap_or(sheets[0])
}
