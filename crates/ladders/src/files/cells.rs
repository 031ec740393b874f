//! Cuts text into rows and cells, each with its place.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::document::{Malformed, offset, trim};
use crate::diagnostic::words::grouped;
use crate::runtime::limits;
use crate::wording::{FORMULA, csv_cell};

/// What stands between cells. With none, each line is one cell.
pub(super) type Separator = Option<u8>;

/// The shape of a document shows in this many bytes from its start.
const SAMPLE: usize = 1 << 16;

#[derive(Clone)]
pub(super) struct Cell<'a> {
    /// The byte of the document where it begins.
    pub at: usize,
    /// Without quotes, or white space at its ends.
    pub text: Cow<'a, str>,
}

impl Cell<'_> {
    /// The cell with only a `part` of its text.
    pub(super) fn part<'p>(&self, part: &'p str) -> Cell<'p> {
        let part = trim(part);
        Cell { at: self.at + offset(&self.text, part), text: part.into() }
    }
}

pub(super) struct Rows<'a> {
    text: &'a str,
    /// Where the next cell begins.
    at: usize,
    reader: Reader,
    /// The latest cell, as the reader gives it: without its quotes.
    unquoted: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, separator: Separator) -> Self {
        // No document has a zero byte.
        let reader = ReaderBuilder::new().delimiter(separator.unwrap_or(0)).build();
        Self { text, at: 0, reader, unquoted: Vec::new() }
    }

    /// Fills `cells` with the next row, and tells whether there is one. Empty lines are no rows.
    pub(super) fn next(&mut self, cells: &mut Vec<Cell<'a>>) -> Result<bool, Malformed> {
        cells.clear();
        while let Some((written, is_last)) = self.next_field() {
            cells.push(self.cell(trim(written))?);
            if cells.len() > limits::ROW_CELLS {
                let limit = grouped(limits::ROW_CELLS as u64);
                let cause = format!("this row has more than the limit of {limit} cells");
                return Err(Malformed::limit(cells[0].at, cause, "write one jump in each row"));
            }
            if is_last {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next cell as it is written, and whether it ends its row.
    fn next_field(&mut self) -> Option<(&'a str, bool)> {
        let start = self.at;
        let mut buffer = [0; 64];
        self.unquoted.clear();
        loop {
            let input = &self.text.as_bytes()[self.at..];
            let (result, read, written) = self.reader.read_field(input, &mut buffer);
            self.at += read;
            self.unquoted.extend_from_slice(&buffer[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end } => {
                    // A separator or a line end follows every cell but the file's last.
                    let end = self.at - usize::from(!input.is_empty());
                    return Some((&self.text[start..end], record_end));
                }
                ReadFieldResult::End => return None,
            }
        }
    }

    fn cell(&self, written: &'a str) -> Result<Cell<'a>, Malformed> {
        let at = offset(self.text, written);
        let inside = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let text = match inside {
            Some(inside) if !inside.contains('"') => trim(inside).into(),
            Some(inside) if !inside.replace("\"\"", "").contains('"') => {
                trim(&String::from_utf8_lossy(&self.unquoted)).to_owned().into()
            }
            // A stray quote has taken in the rows below it.
            _ if written.contains('\n') => {
                let cause = "this quotation mark is not closed on its line".into();
                return Err(Malformed::syntax(at, cause, "close it, or take it out"));
            }
            _ => written.into(),
        };
        Ok(Cell { at, text })
    }
}

/// Where each row's cells are written, with their quotes, for a caller that changes some and keeps the rest.
pub fn rows_as_written(text: &str, separator: u8) -> impl Iterator<Item = Vec<Range<usize>>> {
    let mut rows = Rows::new(text, Some(separator));
    std::iter::from_fn(move || {
        let mut cells = Vec::new();
        loop {
            let (written, is_last) = rows.next_field()?;
            let cell = trim(written);
            cells.push(offset(text, cell)..offset(text, cell) + cell.len());
            if is_last {
                return Some(cells);
            }
        }
    })
}

/// The first rows of a text that are not blank, for telling its shape.
pub(super) fn first_rows(text: &str, separator: Separator) -> Vec<Vec<Cell<'_>>> {
    let mut rows = Rows::new(&text[..text.floor_char_boundary(SAMPLE)], separator);
    let next = || {
        let mut cells = Vec::new();
        rows.next(&mut cells).unwrap_or(false).then_some(cells)
    };
    std::iter::from_fn(next).filter(|cells| filled(cells).next().is_some()).take(100).collect()
}

pub(super) fn filled<'a, 'b>(cells: &'b [Cell<'a>]) -> impl Iterator<Item = &'b Cell<'a>> + Clone {
    cells.iter().filter(|cell| !cell.text.is_empty())
}

/// The cells that are not empty, as one text.
pub(super) fn joined(cells: &[Cell], separator: &str) -> String {
    filled(cells).map(|cell| &*cell.text).collect::<Vec<_>>().join(separator)
}

/// Whether a row is empty, a line under a heading, or what PowerShell or Excel put first.
pub(super) fn is_decoration(row: &[Cell]) -> bool {
    let is_line = |Cell { text, .. }: &Cell| {
        // `:-|` is a face.
        let shortest = if text.starts_with(':') && text.contains('|') { 4 } else { 3 };
        text.len() >= shortest && text.chars().all(|c| "-=:|".contains(c))
    };
    // Under a header in Markdown, one dash in each cell is enough.
    let is_dashes =
        |cell: &Cell| cell.text.contains('-') && cell.text.chars().all(|c| "-:".contains(c));
    let is_divider = filled(row).count() > 1 && filled(row).all(is_dashes);
    let notices = ["#TYPE ", "sep="];
    is_divider
        || filled(row).all(is_line)
        || notices.iter().any(|mark| row[0].text.starts_with(mark))
}

/// A cell that [`unguarded`] turns back into this text, even if it begins with an apostrophe.
pub(super) fn guarded(text: &str) -> String {
    if text.starts_with('\'') { csv_cell(&format!("'{text}")) } else { csv_cell(text) }
}

/// A cell's text, without the apostrophe that guarded it.
pub(super) fn unguarded(text: &str) -> &str {
    let needs_guard = |rest: &&str| rest.starts_with(FORMULA) || rest.starts_with('\'');
    text.strip_prefix('\'').filter(needs_guard).unwrap_or(text)
}
