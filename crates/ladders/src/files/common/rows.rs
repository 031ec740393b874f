//! Cuts text into rows and cells. A CSV library would not tell where each cell stands, and would
//! let a stray quote swallow the rest of the file.

use std::borrow::Cow;

use crate::files::common::{Malformed, check_length, offset, trim};
use crate::wording::{FORMULA, csv_cell};

/// What stands between cells. With none, each line is one cell; a space stands for any run of them.
pub(crate) type Separator = Option<u8>;

/// The shape of a document shows in this many bytes from its start.
pub(crate) const SAMPLE: usize = 1 << 16;

#[derive(Clone)]
pub(crate) struct Cell<'a> {
    pub at: usize,
    /// Without quotes, or white space at its ends.
    pub text: Cow<'a, str>,
}

pub(crate) struct Rows<'a> {
    text: &'a str,
    separator: Separator,
    /// Where the next row begins.
    pub at: usize,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(text: &'a str, separator: Separator) -> Self {
        Self { text, separator, at: 0 }
    }

    /// Fills `cells` with the next row, if there is one.
    pub(crate) fn next(&mut self, cells: &mut Vec<Cell<'a>>) -> Result<bool, Malformed> {
        if self.at >= self.text.len() {
            return Ok(false);
        }
        cells.clear();
        let begin = self.at;
        loop {
            if self.separator == Some(b' ') {
                self.at = offset(self.text, self.text[self.at..].trim_start_matches(' '));
            }
            let rest = &self.text[self.at..];
            let (text, length) = self.quoted(rest).unwrap_or_else(|| {
                let length =
                    rest.bytes().position(|byte| self.ends_cell(byte)).unwrap_or(rest.len());
                (trim(&rest[..length]).into(), length)
            });
            let at = if let Cow::Borrowed(text) = text { offset(self.text, text) } else { self.at };
            cells.push(Cell { at, text });
            check_length(cells.len(), begin)?;
            self.at += length + 1;
            if rest.as_bytes().get(length).is_none_or(|&byte| byte == b'\n') {
                return Ok(true);
            }
        }
    }

    fn ends_cell(&self, byte: u8) -> bool {
        byte == b'\n' || Some(byte) == self.separator
    }

    /// The text and length of a cell that is in quotes from end to end.
    fn quoted(&self, rest: &'a str) -> Option<(Cow<'a, str>, usize)> {
        let inside = rest.trim_start_matches(' ').strip_prefix('"')?;
        let mut close = inside.find('"')?;
        while inside[close + 1..].starts_with('"') {
            close += 2 + inside[close + 2..].find('"')?;
        }
        let after =
            inside[close + 1..].trim_start_matches(|c| c == ' ' && self.separator != Some(b' '));
        let text = trim(&inside[..close]);
        let text = if text.contains('"') { text.replace("\"\"", "\"").into() } else { text.into() };
        after
            .bytes()
            .next()
            .is_none_or(|byte| self.ends_cell(byte))
            .then(|| (text, rest.len() - after.len()))
    }
}

/// The first rows of a text, for telling its shape.
pub(crate) fn first_rows(text: &str, separator: Separator) -> Vec<Vec<Cell<'_>>> {
    let mut rows = Rows::new(&text[..text.floor_char_boundary(SAMPLE)], separator);
    let next = || {
        let mut cells = Vec::new();
        rows.next(&mut cells).unwrap_or(false).then_some(cells)
    };
    std::iter::from_fn(next).filter(|cells| filled(cells).next().is_some()).take(100).collect()
}

pub(crate) fn filled<'a, 'b>(cells: &'b [Cell<'a>]) -> impl Iterator<Item = &'b Cell<'a>> + Clone {
    cells.iter().filter(|cell| !cell.text.is_empty())
}

/// The cells that are not empty, as one text.
pub(crate) fn joined(cells: &[Cell], separator: &str) -> String {
    filled(cells).map(|cell| &*cell.text).collect::<Vec<_>>().join(separator)
}

/// A cell that [`unguarded`] turns back into this text, even if it begins with an apostrophe.
pub(crate) fn guarded(text: &str) -> String {
    if text.starts_with('\'') { csv_cell(&format!("'{text}")) } else { csv_cell(text) }
}

/// A cell's text, without the apostrophe that guarded it.
pub(crate) fn unguarded(text: &str) -> &str {
    let needs_guard = |rest: &&str| rest.starts_with(FORMULA) || rest.starts_with('\'');
    text.strip_prefix('\'').filter(needs_guard).unwrap_or(text)
}
