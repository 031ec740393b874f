//! Where in a file a diagnostic points.

use std::fmt;

/// A spot in a file, or a cell of a sheet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Place {
    /// The file, as the user named it.
    pub file: String,
    /// The sheet, if the file is a workbook.
    pub sheet: Option<String>,
    /// The line or row, counted from 1.
    pub line: usize,
    /// Counted from 1: in characters, or on a sheet in cells.
    pub column: usize,
    /// The line, unless this is a sheet.
    pub excerpt: Option<Excerpt>,
}

/// A line of a file, or the part of a long one that is round a fault.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Excerpt {
    /// What comes before the fault.
    pub before: String,
    /// The fault. It is empty if something is missing.
    pub marked: String,
    /// What comes after it.
    pub after: String,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, .. } = self;
        match &self.sheet {
            Some(sheet) => write!(f, "{file}, sheet {sheet:?}, cell {}{line}", letters(*column)),
            None => write!(f, "{file}:{line}:{column}"),
        }
    }
}

/// `A` to `Z`, then `AA`.
fn letters(column: usize) -> String {
    let Some(index) = column.checked_sub(1) else { return String::new() };
    format!("{}{}", letters(index / 26), (b'A' + (index % 26) as u8) as char)
}
