//! A gradebook's text as rows of cells, and a copy that differs only in the cells that are filled.

use std::ops::Range;

use ladders::shared::{decode, quoted_path, rows_as_written};

use crate::Error;

pub(super) const MOST_BYTES: usize = 64 << 20;
/// A title or a note may stand above the headings.
const MOST_ROWS_ABOVE: usize = 10;

pub(super) type Row = Vec<Cell>;

pub(super) struct Cell {
    /// Without its quotes, or white space at its ends.
    pub text: String,
    /// Where it is written, with its quotes.
    span: Range<usize>,
}

pub(super) struct Sheet {
    text: String,
    /// The byte-order mark, which also tells the encoding. It may be empty.
    mark: &'static [u8],
    separator: u8,
    pub headings: Row,
    /// The rows below the headings that are not blank.
    pub rows: Vec<Row>,
}

impl Sheet {
    pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let file = quoted_path(name);
        let cure = "give the CSV file as the platform exports it; in a spreadsheet, save it as \"CSV UTF-8\"";
        if bytes.len() > MOST_BYTES {
            return Err(Error::new(format!("{file} is past the limit of 64 MiB"), cure));
        }
        let text = decode(name, bytes).ok().filter(|text| !text.contains('\0'));
        let text = text.ok_or_else(|| Error::new(format!("{file} is not text in UTF-8"), cure))?;
        let marks: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];
        let mark = marks.into_iter().find(|mark| bytes.starts_with(mark)).unwrap_or_default();

        // The headings are the first of the widest rows, with the separator that makes them widest.
        let mut widest = (0, b',', 0);
        for separator in *b",;\t" {
            for (index, row) in rows_as_written(&text, separator).take(MOST_ROWS_ABOVE).enumerate()
            {
                let cells = row.into_iter().map(|span| Cell::new(&text, span));
                let width = cells.filter(|cell| cell.text.contains(char::is_alphabetic)).count();
                if width > widest.0 {
                    widest = (width, separator, index);
                }
            }
        }
        let (_, separator, above) = widest;
        let cut = |row: Vec<Range<usize>>| row.into_iter().map(|it| Cell::new(&text, it)).collect();
        let mut rows = rows_as_written(&text, separator).skip(above).map(cut);
        let headings: Row = rows.next().unwrap_or_default();
        let rows = rows.filter(|row: &Row| row.iter().any(|cell| !cell.text.is_empty())).collect();
        Ok(Self { text: text.into(), mark, separator, headings, rows })
    }

    /// The line of the first row whose cells do not match the headings one for one.
    pub(super) fn uneven_line(&self) -> Option<usize> {
        let is_open = |cell: &Cell| {
            let written = &self.text[cell.span.clone()];
            written.starts_with('"') && written.matches('"').count() % 2 == 1
        };
        let is_uneven = |row: &&Row| row.len() != self.headings.len() || row.iter().any(is_open);
        let row = self.rows.iter().find(is_uneven)?;
        Some(self.text[..row[0].span.start].matches('\n').count() + 1)
    }

    /// The first column that has one of these headings, in any letter case.
    pub(super) fn column(&self, names: &[&str]) -> Option<usize> {
        let is_named = |cell: &Cell| names.iter().any(|name| name.eq_ignore_ascii_case(&cell.text));
        self.headings.iter().position(is_named)
    }

    /// The file again, with a number in each of these cells. They are given from the top down.
    pub(super) fn filled(&self, numbers: &[(&Cell, String)]) -> Vec<u8> {
        let mut copy = String::new();
        let mut copied = 0;
        for (cell, number) in numbers {
            let was_quoted = self.text[cell.span.clone()].starts_with('"');
            let quote =
                if was_quoted || number.as_bytes().contains(&self.separator) { "\"" } else { "" };
            copy.extend([&self.text[copied..cell.span.start], quote, number, quote]);
            copied = cell.span.end;
        }
        copy += &self.text[copied..];
        let body = match self.mark {
            b"\xFF\xFE" => copy.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            b"\xFE\xFF" => copy.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => copy.into_bytes(),
        };
        [self.mark, &body].concat()
    }
}

impl Cell {
    fn new(sheet: &str, span: Range<usize>) -> Self {
        let written = &sheet[span.clone()];
        let inside = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let text = inside.map_or(written.into(), |inside| inside.trim().replace("\"\"", "\""));
        Self { text, span }
    }

    /// Its number, with a point or a comma before the decimals.
    pub(super) fn number(&self) -> Option<f64> {
        number(&self.text)
    }
}

/// As Canvas reads a number: the last point or comma is the decimal one, and any others group thousands.
pub(super) fn number(text: &str) -> Option<f64> {
    let (units, decimals) = text.rsplit_once(['.', ',']).unwrap_or((text, "0"));
    let plain = format!("{}.{decimals}", units.replace(['.', ','], ""));
    // Moodle writes "-" for no date, and "-.0" would parse.
    plain.parse().ok().filter(|_| units.ends_with(|c: char| c.is_ascii_digit()))
}
