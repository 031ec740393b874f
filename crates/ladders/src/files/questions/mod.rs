//! A list of words or a bank of questions, for the squares or for a deck.
//!
//! `gift` and `lines` each have a grammar of their own. All else becomes a header and rows, whether it is
//! `text`, a sheet, notes from `anki` or a `literal`. Then `columns` tells what each column holds, `rows`
//! makes the questions, and `key` finds their right choices.

mod anki;
mod columns;
mod gift;
mod headings;
mod html;
mod key;
mod lines;
mod literal;
mod names;
mod one_column;
mod rows;
mod text;

use self::names::is_text;
use crate::diagnostic::words::{grouped, quoted_path};
use crate::diagnostic::{Code, Diagnostic, Entry, Setting};
use crate::files::cells::Cell;
use crate::files::document::{Document, Malformed, trim};
use crate::files::names::{is_among, words};
use crate::files::numbers;
use crate::files::reading::Reading;
use crate::files::workbook::UNKNOWN;
use crate::game::{Card, Label};
use crate::runtime::limits;

/// What a list is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Labels,
    Deck,
}

impl Purpose {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Labels => "label",
            Self::Deck => "question",
        }
    }

    fn cure(self) -> &'static str {
        match self {
            Self::Labels => {
                "write one label on each line, or head the columns square, text and answer"
            }
            Self::Deck => "head the columns question and answer, and any choices A, B, C and so on",
        }
    }
}

type Row<'a> = Vec<Cell<'a>>;

#[derive(Default)]
struct Table<'a> {
    /// It is empty if there is none.
    header: Row<'a>,
    rows: Vec<Row<'a>>,
}

/// A word or a question, and the byte where it stands.
struct Item {
    at: usize,
    square: Option<i64>,
    card: Card,
}

/// Reads the likeliest of a file's `documents`. Labels replace any that the board has on the same
/// squares, and a deck replaces the board's.
pub(super) fn read<'a>(
    reading: &mut Reading<'a>,
    documents: &[&'a Document<'a>],
    purpose: Purpose,
) -> Result<(), Diagnostic> {
    let document = likeliest(documents);
    for other in documents.iter().filter(|other| other.sheet != document.sheet) {
        reading.findings.push(other.ignored());
    }
    reading.begin(document);
    let errors_before = reading.findings.errors();
    let items = items(reading, document, purpose);
    let mut items = items.map_err(|Malformed { at, fault }| document.locate(at, fault))?;
    items.retain(|Item { at, card, .. }| {
        let mut texts = [&card.text].into_iter().chain(&card.choices).chain(&card.answer);
        texts.all(|text| is_known(reading, text, *at))
    });
    if items.is_empty() && reading.findings.errors() == errors_before {
        let message = format!("{} holds no {}s", quoted_path(document.file), purpose.noun());
        return Err(Diagnostic::error(Code::Unsupported, message).cure(purpose.cure()));
    }
    if purpose == Purpose::Deck {
        add_deck(reading, items);
    } else if let Some(item) = items.iter().find(|item| !item.card.choices.is_empty()) {
        let message = "this question has choices, which a square cannot hold";
        let fault = Diagnostic::error(Code::Unsupported, message);
        return Err(
            document.locate(item.at, fault.cure_by(Setting::Questions, "use the bank as a deck"))
        );
    } else {
        add_labels(reading, items);
    }
    Ok(())
}

fn items(
    reading: &mut Reading,
    document: &Document,
    purpose: Purpose,
) -> Result<Vec<Item>, Malformed> {
    let text = &*document.text;
    check_cells(text.lines().count(), 0)?;
    if anki::is_anki(text) {
        return Ok(rows::items(reading, &anki::table(text)?, purpose, false));
    }
    if document.sheet.is_none() && gift::is_gift(text) {
        return Ok(gift::items(reading, text));
    }
    if let Some(literal) = literal::parse(document)? {
        return Ok(rows::items(reading, &literal::table(&literal)?, purpose, true));
    }
    if text::by_header(text).is_none()
        && let Some(items) = lines::items(reading, text)
    {
        return Ok(items);
    }
    let table = text::table(reading, document, purpose)?;
    Ok(rows::items(reading, &table, purpose, false))
}

/// Refuses a placeholder for content that is not text, such as a picture.
fn is_known(reading: &mut Reading, text: &str, at: usize) -> bool {
    let Some(what) = text.strip_prefix(UNKNOWN) else { return true };
    reading.refuse(at, format!("this is {what}"), "type what it should say, as text");
    false
}

fn add_deck(reading: &mut Reading, items: Vec<Item>) {
    for (index, item) in items.iter().enumerate() {
        reading.note(Entry::Card(index), item.at);
    }
    reading.draft.questions = items.into_iter().map(|item| item.card).collect();
}

fn add_labels(reading: &mut Reading, items: Vec<Item>) {
    let mut words = reading.draft.labels.iter().filter(|label| label.square.is_none()).count();
    let mut labels = Vec::new();
    for Item { at, square, card } in items {
        reading.note(square.map_or(Entry::Word(words), Entry::Label), at);
        words += usize::from(square.is_none());
        labels.push(Label { square, answer: card.answer, ..Label::word(card.text) });
    }
    reading.draft.relabel(labels);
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
    Err(Malformed::limit(at, cause, "keep only the words or the questions in it"))
}

/// The first of the sheets that are most like a list of labels.
fn likeliest<'a>(sheets: &[&'a Document<'a>]) -> &'a Document<'a> {
    let unlikeness = |sheet: &&Document| {
        let notes =
            "read readme about instruction info information help note intro cover how guide";
        let is_notes = words(sheet.name()).any(|word| is_among(word, notes));
        let lines = || sheet.text.lines().filter(|line| !trim(line).is_empty());
        let is_headed = lines().take(20).flat_map(|line| line.split('\t')).any(is_text);
        (is_notes, !is_text(sheet.name()), !is_headed, lines().nth(1).is_none())
    };
    sheets.iter().copied().min_by_key(unlikeness).unwrap_or(sheets[0])
}
