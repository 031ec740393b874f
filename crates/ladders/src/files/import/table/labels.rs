//! A table of labels: squares with their words, or only words.

use super::{SEPARATORS, not_a_square};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Entry};
use crate::files::common::document::{Document, Malformed};
use crate::files::common::numbers;
use crate::files::common::rows::{Cell, Rows, Separator, filled, first_rows, joined, unguarded};
use crate::files::import::reading::Reading;
use crate::files::import::reading::names::{Name, is_text, squashed};

const CURE: &str =
    "write a column of squares and one of text, headed square and text; or one column of words";

/// Where the labels stand in each row.
struct Layout {
    /// How many rows are a title or the header.
    skipped: usize,
    /// Whether the last of those surely is the header.
    has_header: bool,
    square: Option<usize>,
    /// Without one, the text is all of the row but its square.
    text: Option<usize>,
}

impl<'a> Reading<'a> {
    /// These labels replace any that the board has on the same squares.
    pub(crate) fn read_labels(&mut self, document: &'a Document<'a>) -> Result<(), Diagnostic> {
        self.begin(document);
        let earlier = std::mem::take(&mut self.collector.draft.labels);
        let words = self.collector.draft.words.len();
        let errors = self.collector.findings.errors();
        self.label_rows(document).map_err(|Malformed { at, fault }| document.locate(at, fault))?;
        if self.collector.draft.labels.is_empty()
            && self.collector.draft.words.len() == words
            && self.collector.findings.errors() == errors
        {
            return Err(Diagnostic::error(
                Code::Unsupported,
                format!("{:?} holds no labels", document.file),
            )
            .cure(CURE));
        }
        let replaced: std::collections::HashSet<_> =
            self.collector.draft.labels.iter().map(|&(square, _)| square).collect();
        self.collector
            .draft
            .labels
            .extend(earlier.into_iter().filter(|(square, _)| !replaced.contains(square)));
        Ok(())
    }

    fn label_rows(&mut self, document: &Document) -> Result<(), Malformed> {
        let text = &*document.text;
        let separators = if document.sheet.is_some() { &SEPARATORS[..1] } else { b"\t;|,:=" };
        // Under a header of one word, or with numbers like `1,000`, a separator is part of the text.
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        let is_one_column = document.sheet.is_none()
            && (is_text(first_line) && first_line.trim_end().chars().all(char::is_alphabetic)
                || numbers::has_thousands(first_line));
        let laid_out = separators.iter().filter(|_| !is_one_column).find_map(|&separator| {
            Some((Some(separator), layout(&first_rows(text, Some(separator)))?))
        });
        let (separator, layout): (Separator, _) = laid_out.unwrap_or_else(|| {
            let separator = document.sheet.as_ref().map(|_| b'\t');
            let skipped = first_rows(text, separator).first().is_some_and(|first| {
                is_text(&joined(first, " ")) && numbers::count(&joined(first, " ")) == 0
            });
            (
                separator,
                Layout { skipped: skipped.into(), has_header: false, square: None, text: None },
            )
        });

        if let Some(mark @ (b':' | b'=')) = separator {
            let warning = Diagnostic::warning(
                Code::Assumed,
                format!("the number before each {} was taken to be a square", mark as char),
            );
            self.report(
                0,
                warning.cure("if it is part of the text, put a row that says words above it"),
            );
        }
        let mut rows = Rows::new(text, separator);
        let mut cells = Vec::new();
        let mut seen = 0;
        while rows.next(&mut cells)? {
            let Some(at) = filled(&cells).next().map(|first| first.at) else { continue };
            seen += 1;
            if seen > layout.skipped {
                self.label_row(&cells, &layout, separator, at);
            } else if !layout.has_header {
                let warning = Diagnostic::warning(
                    Code::Assumed,
                    format!(
                        "{} was taken as a heading, and not as a label",
                        quoted(&joined(&cells, " "))
                    ),
                );
                self.report(
                    at,
                    warning
                        .cure("if it is a label, put a header above it, like square,text or words"),
                );
            }
        }
        Ok(())
    }

    fn label_row(&mut self, cells: &[Cell], layout: &Layout, separator: Separator, at: usize) {
        let text = |column: usize| cells.get(column).map_or("", |cell| &*cell.text);
        let rest: Vec<_> = (0..cells.len())
            .filter(|&column| Some(column) != layout.square)
            .map(text)
            .filter(|text| !text.is_empty())
            .collect();
        let label = match (layout.text, separator) {
            (Some(column), _) => text(column).into(),
            // Text that is typed by hand has separators in it, and no quotes.
            (None, Some(separator @ (b',' | b';' | b':' | b'=')))
                if rest.first().is_some_and(|first| numbers::whole(first).is_none()) =>
            {
                rest.join(&format!(
                    "{}{} ",
                    if separator == b'=' { " " } else { "" },
                    separator as char
                ))
            }
            (None, _) if rest.len() <= 1 => rest.concat(),
            (None, _) => {
                return self.report(
                    at,
                    Diagnostic::error(
                        Code::BadValue,
                        "this row has more than one column that may be its label",
                    )
                    .cure(CURE),
                );
            }
        };
        let label = unguarded(&label).to_owned();
        match layout.square.map(|column| (numbers::whole(text(column)), column)) {
            _ if label.is_empty() => {}
            Some((Some(square), _)) => self.label(square, label, at),
            Some((None, column)) => self
                .report(cells.get(column).map_or(at, |cell| cell.at), not_a_square(text(column))),
            None => {
                self.collector.note(Entry::Word(self.collector.draft.words.len()), at);
                self.collector.draft.words.push(label);
            }
        }
    }
}

/// `None` unless these first rows have several columns.
fn layout(rows: &[Vec<Cell>]) -> Option<Layout> {
    let is_number = |cell: &Cell| numbers::whole(&cell.text).is_some();
    let is_square = |cell: &Cell| {
        Name::of(&cell.text).is_square() || matches!(&*squashed(&cell.text), "number" | "no")
    };
    let above = rows.iter().take(5).take_while(|cells| !cells.iter().any(is_number));
    let named = above.clone().enumerate().find_map(|(row, cells)| {
        let text = cells.iter().position(|cell| is_text(&cell.text)).filter(|_| cells.len() > 1)?;
        Some((row, text, cells.iter().position(is_square)))
    });
    if let Some((row, text, square)) = named {
        // Hand-typed text in the last column may run on past it.
        let is_last_of_two = rows[row].len() == 2 && square == Some(0);
        let numbered = (0..rows[row].len()).find(|&column| {
            !rows[row][column].text.is_empty()
                && column != text
                && holds_squares(&rows[row + 1..], column)
        });
        return Some(Layout {
            skipped: row + 1,
            has_header: true,
            square: square.or(numbered),
            text: Some(text).filter(|_| !is_last_of_two),
        });
    }
    let skipped = above.count();
    let square =
        (0..rows.get(skipped)?.len()).find(|&column| holds_squares(&rows[skipped..], column))?;
    (skipped <= 2).then_some(Layout {
        skipped,
        has_header: false,
        square: Some(square),
        text: None,
    })
}

/// Whether most rows have a number in this column, and something else too.
fn holds_squares(rows: &[Vec<Cell>], column: usize) -> bool {
    let has_square = |cells: &&Vec<Cell>| {
        cells.len() > 1
            && cells.get(column).is_some_and(|cell| numbers::whole(&cell.text).is_some())
    };
    2 * rows.iter().filter(has_square).count() > rows.len()
}
