//! A table of labels: words or questions, perhaps with their squares and their answers.
//!
//! Whether it is `text`, a sheet or a `literal`, it becomes a header and rows. Then `columns` tells what
//! each column holds.

mod columns;
mod headings;
mod layouts;
mod literal;
mod text;

use self::columns::Block;
use crate::diagnostic::words::{grouped, quoted, quoted_path};
use crate::diagnostic::{Code, Diagnostic, Entry};
use crate::files::common::workbook::UNKNOWN;
use crate::files::common::{Cell, Document, Malformed, numbers, trim, unguarded};
use crate::files::import::reading::{Reading, is_among, is_text, words};
use crate::files::import::sheets;
use crate::runtime::limits;

const CURE: &str = "write one label on each line, or head the columns square, text and answer";

type Row<'a> = Vec<Cell<'a>>;

#[derive(Default)]
struct Table<'a> {
    /// It is empty if there is none.
    header: Row<'a>,
    rows: Vec<Row<'a>>,
}

/// What has squares of its own.
#[derive(Default)]
struct Placed {
    labels: Vec<(i64, String)>,
    answers: Vec<(i64, String)>,
}

impl<'a> Reading<'a> {
    /// These labels replace any that the board has on the same squares.
    pub(crate) fn read_labels(&mut self, document: &'a Document<'a>) -> Result<(), Diagnostic> {
        self.begin(document);
        let locate = |Malformed { at, fault }| document.locate(at, fault);
        let literal = literal::parse(document).map_err(locate)?;
        let table = literal.as_ref().map_or_else(|| self.table_of_text(document), literal::table);
        let table = table.map_err(locate)?;

        let words_before = self.collector.draft.words.len();
        let mut placed = Placed::default();
        for block in self.blocks(&table) {
            table.rows.iter().for_each(|row| self.label(row, block, &mut placed));
        }
        let is_empty = placed.labels.is_empty() && self.collector.draft.words.len() == words_before;
        if is_empty && !self.current.has_fault {
            let message = format!("{} holds no labels", quoted_path(document.file));
            return Err(Diagnostic::error(Code::Unsupported, message).cure(CURE));
        }
        self.collector.draft.relabel(placed.labels, placed.answers);
        Ok(())
    }

    fn label(&mut self, row: &[Cell], block: Block, placed: &mut Placed) {
        let cell = |column: Option<usize>| row.get(column?).filter(|cell| !cell.text.is_empty());
        let [square, text, answer] = [block.square, block.text, block.answer].map(cell);
        for cell in text.iter().chain(&answer) {
            if let Some(what) = cell.text.strip_prefix(UNKNOWN) {
                let cure = "type what it should say, as text";
                return self.bad_value(cell.at, format!("this is {what}"), cure);
            }
        }
        let Some(text) = text else {
            if let Some(answer) = answer {
                let message = format!("the answer {} has no question", quoted(&answer.text));
                self.bad_value(answer.at, message, "add one, or take the row out");
            }
            return;
        };

        let label = unguarded(&text.text).to_owned();
        let answer = answer.map(|answer| unguarded(&answer.text).to_owned());
        let Cell { at, text: written } =
            square.cloned().unwrap_or(Cell { at: text.at, text: "".into() });
        if block.square.is_none() {
            let draft = &mut self.collector.draft;
            let index = draft.words.len();
            draft.words.push(label);
            draft.word_answers.extend(answer.map(|answer| (index, answer)));
            self.collector.note(Entry::Word(index), at);
        } else if let Some(square) = numbers::whole(&written) {
            placed.labels.push((square, label));
            placed.answers.extend(answer.map(|answer| (square, answer)));
            self.collector.note(Entry::Label(square), at);
        } else {
            self.not_a_square(at, &written);
        }
    }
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
pub(crate) fn sheet<'a>(sheets: &'a [Document<'a>], reading: &mut Reading) -> &'a Document<'a> {
    let filled = sheets::filled(sheets);
    let unlikeness = |sheet: &&Document| {
        let notes =
            "read readme about instruction info information help note intro cover how guide";
        let is_notes = words(sheet.name()).any(|word| is_among(word, notes));
        let lines = || sheet.text.lines().filter(|line| !trim(line).is_empty());
        let is_headed = lines().take(5).flat_map(|line| line.split('\t')).any(is_text);
        (sheet.is_hidden, is_notes, !is_text(sheet.name()), !is_headed, lines().nth(1).is_none())
    };
    let chosen = filled.iter().copied().min_by_key(unlikeness).unwrap_or(&sheets[0]);
    sheets::warn_of_others(&filled, &[chosen], reading);
    chosen
}
