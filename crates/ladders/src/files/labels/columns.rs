//! Tells which columns of a table hold squares, labels and answers.

use std::collections::BTreeMap;

use super::names::{is_answer, is_square, is_text};
use super::{CURE, Table, is_numbered};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::cells::Cell;
use crate::files::names::{is_among, squashed, words};
use crate::files::numbers;
use crate::files::reading::Reading;

const MOST_COLUMNS: usize = 100;

/// The columns of one of the tables that stand side by side.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub square: Option<usize>,
    pub text: Option<usize>,
    pub answer: Option<usize>,
}

/// No column is left out in silence.
pub(super) fn blocks(reading: &mut Reading, table: &Table) -> Vec<Block> {
    let firsts = table.first_cells();
    let mut blocks = Vec::new();
    for mut columns in table.side_by_side(firsts.keys().copied().collect()) {
        let mut block = table.take_block(&mut columns);
        // After two columns of numbers, it is not clear which are the squares.
        let is_clear = block.square.is_none()
            || !block.text.is_some_and(|text| is_numbered(&table.rows, text));
        if !table.is_headed() && columns.len() == 1 && is_clear {
            let [label, answer] =
                [block.text.unwrap_or(columns[0]), columns[0]].map(|it| firsts[&it]);
            let [text, its] = [label, answer].map(|cell| quoted(&cell.text));
            let message = format!("{text} was taken to be a label, with the answer {its}");
            reading.assume(label.at, message, CURE);
            block.answer = columns.pop();
        }
        for column in columns {
            if table.lacks_heading(column) {
                let Cell { at, text } = firsts[&column];
                let message = format!("{} stands in a column with no heading", quoted(text));
                reading.refuse(*at, message, CURE);
            } else {
                let Cell { at, text } = &table.header[column];
                let message = format!("the column {} was ignored", quoted(text));
                reading.report(*at, Diagnostic::warning(Code::Ignored, message).cure(CURE));
            }
        }
        blocks.push(block);
    }
    blocks
}

impl Table<'_> {
    fn heading(&self, column: usize) -> &str {
        self.header.get(column).map_or("", |cell| &cell.text)
    }

    /// A header in which no word is known tells nothing.
    fn is_headed(&self) -> bool {
        let is_known =
            |text: &str| is_square(text) || is_text(text) || is_answer(text) || text == "Q";
        self.header.iter().take(MOST_COLUMNS).any(|cell| is_known(&cell.text))
    }

    fn lacks_heading(&self, column: usize) -> bool {
        self.heading(column).is_empty() || !self.is_headed()
    }

    /// The first cell of each column that has one, but for row numbers from 0, as pandas writes them.
    fn first_cells(&self) -> BTreeMap<usize, &Cell<'_>> {
        let mut firsts = BTreeMap::new();
        for (column, cell) in self.rows.iter().flat_map(|row| row.iter().enumerate()) {
            if !cell.text.is_empty() && firsts.len() < MOST_COLUMNS {
                firsts.entry(column).or_insert(cell);
            }
        }
        let numbers = self.rows.iter().map(|row| numbers::whole(&row.first()?.text));
        let counts_from_0 = numbers.eq((0..self.rows.len() as i64).map(Some));
        if counts_from_0 && self.header.first().is_some_and(|first| first.text.is_empty()) {
            firsts.remove(&0);
        }
        firsts
    }

    /// A table begins where a heading comes again; or with no header, after a gap or at more squares.
    fn side_by_side(&self, columns: Vec<usize>) -> Vec<Vec<usize>> {
        let is_headed = self.is_headed();
        let mut tables = Vec::<Vec<usize>>::new();
        for &column in &columns {
            let name = self.heading(column);
            let is_repeat = |earlier: &str| {
                let is_text_again =
                    is_label(name) && is_label(earlier) && squashed(name) == squashed(earlier);
                is_text_again
                    || is_square(name) && is_square(earlier)
                    || !name.is_empty() && name == earlier
            };
            let begins_another = |table: &[usize]| match *table {
                _ if is_headed => table.iter().any(|&earlier| is_repeat(self.heading(earlier))),
                [_, .., last] if last + 1 < column => true,
                [first, _] => {
                    let are_squares = [first, column].iter().all(|&it| is_numbered(&self.rows, it));
                    are_squares && columns.last() != Some(&column)
                }
                _ => false,
            };
            match tables.last_mut().filter(|table| !begins_another(table)) {
                Some(table) => table.push(column),
                None => tables.push(vec![column]),
            }
        }
        tables
    }

    /// Takes those of the `columns` that have a meaning. A column is of squares if its heading says so,
    /// or if it has none, comes first and holds numbers.
    fn take_block(&self, columns: &mut Vec<usize>) -> Block {
        let first = columns[0];
        let is_pair = columns.len() == 2;
        let has_room =
            columns.iter().filter(|&&column| !is_answer(self.heading(column))).count() > 1;
        let is_number = is_numbering(self.heading(first));
        let is_first_of_squares =
            (is_number || self.lacks_heading(first)) && is_numbered(&self.rows, first);

        let mut take = |test: &dyn Fn(usize, &str) -> bool| {
            let index = columns.iter().position(|&column| test(column, self.heading(column)))?;
            Some(columns.remove(index))
        };
        let square = take(&|_, name| is_square(name));
        let square = square
            .or_else(|| take(&|column, _| has_room && column == first && is_first_of_squares));
        let text = take(&|_, name| is_label(name)).or_else(|| take(&|_, name| !is_answer(name)));
        // Beside the right answer may stand the choices: `A`, `B`, or `Answer 1`, `Answer 2`.
        let has_choices = self.header.iter().any(|cell| cell.text == "B");
        let answer =
            take(&|_, name| words(name).next().is_some_and(|it| is_among(it, "correct right")))
                .or_else(|| {
                    take(&|_, name| is_answer(name) && (numbers::count(name) == 0 || is_pair))
                })
                .or_else(|| take(&|_, name| name == "A" && !has_choices));
        Block { square, text, answer }
    }
}

/// Like `No.`, `#` or `Question number`.
fn is_numbering(heading: &str) -> bool {
    heading.ends_with('#')
        || words(heading).last().is_some_and(|last| is_among(last, "number no nr"))
}

fn is_label(heading: &str) -> bool {
    is_text(heading) && !is_numbering(heading)
}
