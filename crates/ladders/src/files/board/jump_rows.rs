//! Rows of jumps that have no header, and the numbers that count rows.

use super::headings::Headings;
use super::pairs::{self, Number};
use super::unknown;
use crate::files::cells::{Cell, filled};
use crate::files::names::{Kind, kind_named};
use crate::files::numbers;
use crate::files::reading::Reading;

#[derive(Default)]
pub(super) struct JumpRows {
    /// Two bare numbers that came before all jumps, and where. They may be counts.
    pub first_pair: Option<([i64; 2], usize)>,
    /// Whether the rows have numbers, once there has been one.
    are_numbered: Option<bool>,
    /// That of the latest row. They count up, and may begin again.
    row_number: i64,
}

/// What stands in a row of jumps.
#[derive(Default)]
struct Row {
    numbers: Vec<Number>,
    /// The kind that one of its cells names.
    named: Option<Option<Kind>>,
    /// Where it has a note.
    note: Option<usize>,
}

impl Row {
    fn parse(cells: &[Cell], named: Option<Option<Kind>>) -> Option<Self> {
        let mut row = Self { named, ..Self::default() };
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            let before = row.numbers.len();
            if pairs::add_numbers(cell, column, &mut row.numbers) {
                continue;
            }
            row.numbers.truncate(before);
            let is_note = unknown::is_note(&cell.text) && !cell.text.starts_with(char::is_numeric);
            match kind_named(&cell.text) {
                // A note or a kind may follow a whole jump, but not stand within one.
                _ if before < 2 => return None,
                Some(kind) if row.named.is_none() => row.named = Some(kind),
                _ if is_note => row.note = Some(cell.at),
                _ => return None,
            }
        }
        Some(row)
    }

    /// pandas heads columns that have no names with 0 and 1.
    fn numbers_the_columns(&self, cells: &[Cell]) -> bool {
        let count = filled(cells).count();
        let values = self.numbers.iter().map(|number| number.value);
        self.named.is_none() && cells.len() > 1 && count > 0 && values.eq(0..count as i64)
    }
}

impl JumpRows {
    pub(super) fn have_begun(&self) -> bool {
        self.are_numbered.is_some()
    }

    /// Reads a row's jumps, and tells whether that is what it has. `named` is the kind that it begins with.
    pub(super) fn read(
        &mut self,
        reading: &mut Reading,
        cells: &[Cell],
        named: Option<Option<Kind>>,
        headings: &Headings,
        may_be_counts: bool,
    ) -> bool {
        let Some(mut row) = Row::parse(cells, named) else { return false };
        let is_first = !self.have_begun();
        if is_first && row.numbers_the_columns(cells) {
            return true;
        }
        let is_numbered =
            row.numbers.len() == 3 && [0, 1, self.row_number + 1].contains(&row.numbers[0].value);
        let row_number = is_numbered.then(|| row.numbers.remove(0));
        if is_numbered {
            // The colon of `1: 3 12` is no arrow.
            row.numbers[0].follows_arrow = false;
        }
        let differ_in_kind = |one: &Number, other: &Number| {
            headings.kind_above(one.column) != headings.kind_above(other.column)
        };
        let is_apart = |last: &Number, next: &Number| {
            next.column > last.column + 1 || differ_in_kind(last, next)
        };
        let Some(pairs) = pairs::paired(&row.numbers, is_apart) else { return false };
        // Under `Ladders,Snakes`, the row `4,17` has half of each.
        if pairs.iter().any(|[from, to]| differ_in_kind(from, to)) {
            return false;
        }
        if *self.are_numbered.get_or_insert(is_numbered) != is_numbered {
            return false;
        }
        if let Some(number) = row_number {
            self.count_row(reading, number.value, number.at);
        }
        if let Some(at) = row.note {
            unknown::note(reading, at);
        }
        for [from, to] in pairs {
            let kind = row.named.flatten().or(headings.kind_above(from.column));
            let is_bare = pairs.len() == 1 && kind.is_none() && !to.follows_arrow;
            if is_first && is_bare && may_be_counts {
                self.first_pair = Some(([from.value, to.value], from.at));
                if from.value == to.value {
                    continue;
                }
            }
            reading.jump(kind, from.value, to.value, from.at);
        }
        true
    }

    /// R and pandas number the rows, and give that column no place in a header of so many `names`.
    pub(super) fn drop_row_number(
        &mut self,
        reading: &mut Reading,
        row: &mut Vec<Cell>,
        names: usize,
    ) {
        if row.len() != names + 1 || numbers::whole(&row[names].text).is_none() {
            return;
        }
        let Some(number) = numbers::whole(&row[0].text) else { return };
        let are_numbered = self.are_numbered == Some(true);
        let is_first = (are_numbered || reading.jumps().is_empty()) && (0..=1).contains(&number);
        let is_next = are_numbered && number == self.row_number + 1;
        if is_first || is_next {
            self.are_numbered = Some(true);
            self.count_row(reading, number, row.remove(0).at);
        }
    }

    fn count_row(&mut self, reading: &mut Reading, number: i64, at: usize) {
        self.row_number = number;
        if number <= 1 {
            let message = "the first number of each row was taken to count the rows".into();
            reading.assume(at, message, "if that is wrong, name every column in a first row");
        }
    }
}
