//! Tables: CSV and its like, sheets, and plain lines of text. They are read a row at a time, since a
//! title, a heading, a header or a setting may come anywhere.

mod columns;
mod counts;
mod header;
mod labels;
mod lines;
mod phrase;
mod words;

use self::counts::Lone;
pub(super) use self::header::pair_columns;
use self::header::{Header, kinds_side_by_side};
use self::phrase::Phrase;
pub(super) use self::phrase::pairs_in;
use self::words::is_comment;
use super::reading::{Pair, Reading};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::collector::Kind;
use crate::files::common::document::Malformed;
use crate::files::common::numbers;
use crate::files::common::rows::{Cell, Rows, Separator, filled, first_rows};
use crate::files::import::reading::lists::Placed;
use crate::files::import::reading::names::{Name, Order};

/// In the order of preference: a comma may also be a decimal point.
const SEPARATORS: [u8; 4] = *b"\t;|,";

/// The one that gives a header, or else the most rows with two numbers.
pub(super) fn separator(text: &str) -> Separator {
    let score = |separator| {
        let rows = first_rows(text, Some(separator));
        let numbers = |cells: &Vec<Cell>| {
            if cells.len() > 1 {
                cells.iter().filter_map(|cell| numbers::whole(&cell.text)).take(2).count()
            } else {
                0
            }
        };
        let numbers: usize = rows.iter().map(numbers).sum();
        let names_columns = |cells: &Vec<Cell>| {
            !is_comment(cells)
                && (numbers > 0 && Header::of(cells, &[]).is_some()
                    || kinds_side_by_side(cells).is_some())
        };
        (separator != b' ' && rows.iter().any(names_columns), numbers)
    };
    // Spaces also stand within names and notes. They make columns only where every word is an end.
    let is_side_by_side = |cells: &Vec<Cell>| {
        filled(cells).count() >= 4 && filled(cells).all(|cell| Name::of(&cell.text).end().is_some())
    };
    let best = [b' ']
        .into_iter()
        .chain(SEPARATORS.into_iter().rev())
        .map(|separator| (score(separator), separator))
        .max_by_key(|&(score, _)| score)?;
    match best {
        ((false, 0), _) | (_, b' ') => {
            first_rows(text, Some(b' ')).iter().any(is_side_by_side).then_some(b' ')
        }
        (_, separator) => Some(separator),
    }
}

pub(super) fn is_header(line: &str, separator: Separator) -> bool {
    !line.contains(['=', ':'])
        && first_rows(line, separator).first().is_some_and(|cells| Header::of(cells, &[]).is_some())
}

/// Words that are no heading. What follows them tells whether they matter.
struct Stray {
    at: usize,
    text: String,
    likeness: Likeness,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Likeness {
    Title,
    /// Such as `von,nach`.
    Header,
    /// Such as `NaN,23`, but also `Year,2024`.
    Jump,
}

struct Table<'a, 'b> {
    reading: &'b mut Reading<'a>,
    text: &'b str,
    header: Option<Header>,
    has_repeated_header: bool,
    has_row_names: bool,
    kinds_above: Vec<(usize, Kind)>,
    /// What the latest heading says.
    kind: Option<Kind>,
    order: Order,
    heading_is_comment: bool,
    jumps_at_heading: usize,
    stray: Option<Stray>,
    /// The first value in a column that names the board.
    board: Option<String>,
    /// Where the first jump stands, if nothing but its two numbers says that it is one.
    first_pair: Option<usize>,
    /// The number of the latest row, if rows are numbered.
    row_number: Option<i64>,
    /// The count above a list of players, and how many have come.
    players: Option<(Lone, usize)>,
    lones: Vec<Lone>,
    grid: Vec<Vec<Placed>>,
}

impl Reading<'_> {
    pub(super) fn table(&mut self, text: &str, separator: Separator) -> Result<(), Malformed> {
        let errors = self.collector.findings.errors();
        let mut table = Table {
            reading: self,
            text,
            header: None,
            has_repeated_header: false,
            has_row_names: false,
            kinds_above: Vec::new(),
            kind: None,
            order: Order::FROM_TO,
            heading_is_comment: false,
            jumps_at_heading: 0,
            stray: None,
            board: None,
            first_pair: None,
            row_number: None,
            players: None,
            lones: Vec::new(),
            grid: Vec::new(),
        };
        let mut rows = Rows::new(text, separator);
        let mut cells = Vec::new();
        let mut phrase = Phrase::default();
        while rows.next(&mut cells)? {
            table.row(&cells, &mut phrase)?;
        }
        drop((cells, phrase));
        table.pass_stray();
        table.settle_players();
        table.settle_grid();
        table.settle_lones(table.reading.collector.findings.errors() == errors);
        Ok(())
    }
}

impl Table<'_, '_> {
    fn row(&mut self, cells: &[Cell], phrase: &mut Phrase) -> Result<(), Malformed> {
        let cells = self.without_row_name(cells);
        let Some(first) = filled(cells).next() else { return Ok(()) };
        let fits = self.header.as_ref().is_some_and(|header| header.fits(cells));
        // In a column of its own, `#1` or `#ff0000` is no comment.
        if is_comment(cells) && !(fits && !first.text.contains(' ') && self.is_ignored(0)) {
            self.comment(cells);
            return Ok(());
        }
        self.check_overflow(cells);
        if let Some(setting) =
            self.header.as_ref().filter(|_| !fits).and_then(|header| header.setting(cells))
        {
            if !self.setting(&setting)? {
                let fault = Diagnostic::error(
                    Code::BadValue,
                    format!("{} has no value", quoted(&setting[0].text)),
                );
                self.reading.report(
                    setting[0].at,
                    fault.cure("give one in a column named value, or take the row out"),
                );
            }
            return Ok(());
        }
        let has_letters = || cells.iter().any(|cell| cell.text.contains(char::is_alphabetic));
        if !fits
            && has_letters()
            && (self.player(first) || self.header(cells)? || self.setting(cells)?)
        {
            return Ok(());
        }
        let is_words = !fits && !cells.iter().any(|cell| cell.text.contains(char::is_numeric));
        let is_unknown_setting =
            || self.header.as_ref().is_some_and(|header| header.has_only_value(cells));
        if self.reading.current.is_strict && (is_words || is_unknown_setting()) {
            let message = format!("the row {} is not known here", quoted(&first.text));
            let fault = Diagnostic::error(Code::UnknownKey, message);
            self.reading.report(first.at, fault.cure("take it out, or begin a note with #"));
            return Ok(());
        }
        match self.header.take() {
            Some(header) if is_words && !header.has_words_for_squares(cells) => {
                self.header = Some(header);
                self.words(cells);
            }
            Some(header) => {
                if fits || !self.counted_heading(cells, phrase)? {
                    self.row_under(&header, cells);
                }
                self.header = Some(header);
            }
            None if is_words => self.words(cells),
            None => self.line(cells, phrase)?,
        }
        Ok(())
    }

    /// R numbers its rows from 1, in a column that it leaves out of the header.
    fn without_row_name<'c, 'd>(&mut self, cells: &'c [Cell<'d>]) -> &'c [Cell<'d>] {
        let is_longer = self.header.as_ref().is_some_and(|header| {
            cells.len() == header.roles.len() + 1 && !cells[cells.len() - 1].text.is_empty()
        });
        let is_first = cells[0].text == "1"
            && self.text[..cells[0].at].ends_with('"')
            && self.reading.jumps().is_empty();
        self.has_row_names |= is_longer && is_first;
        &cells[usize::from(is_longer && self.has_row_names)..]
    }

    fn is_ignored(&self, column: usize) -> bool {
        self.header
            .as_ref()
            .is_some_and(|header| header.roles.get(column) == Some(&header::Role::Other))
    }

    fn jump(&mut self, pair: Pair) {
        match self.stray.take() {
            Some(Stray { at, text, likeness: Likeness::Jump }) => {
                self.reading.report(at, not_two_squares(&text))
            }
            Some(Stray { at, text, likeness: Likeness::Header }) => {
                let message = format!(
                    "the names in {} do not say where a jump begins and ends",
                    quoted(&text)
                );
                let cure = "name the columns from and to, or head and tail, or bottom and top; or begin a title with #";
                self.reading.report(at, Diagnostic::error(Code::BadValue, message).cure(cure));
            }
            Some(Stray { at, text, .. }) if !self.reading.jumps().is_empty() => {
                let message = format!(
                    "{} stands among the jumps, and may begin another board",
                    quoted(&text)
                );
                let cure = "head a list with Ladders or Snakes, begin a note with #, and give each board a file of its own";
                self.reading.report(at, Diagnostic::error(Code::BadValue, message).cure(cure));
            }
            _ => {}
        }
        self.reading.jump(pair);
    }

    /// Stray words that no jump follows are a title if they come first, and otherwise a note.
    fn pass_stray(&mut self) {
        if let Some(Stray { at, text, .. }) = self
            .stray
            .take()
            .filter(|stray| stray.likeness == Likeness::Jump || !self.reading.jumps().is_empty())
        {
            self.reading.ignore(at, &text);
        }
    }
}

fn not_two_squares(text: &str) -> Diagnostic {
    Diagnostic::error(Code::BadValue, format!("{} is not two squares", quoted(text)))
        .cure(cure(text, "write a jump as two whole numbers, like 3,12"))
}

fn not_a_square(text: &str) -> Diagnostic {
    let message = if text.is_empty() {
        "a square is missing here".into()
    } else {
        format!("{} is not a square", quoted(text))
    };
    Diagnostic::error(Code::BadValue, message).cure(cure(text, "write a whole number"))
}

fn cure(text: &str, usual: &str) -> String {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let has_month = text
        .split(|c: char| !c.is_alphabetic())
        .any(|word| MONTHS.iter().any(|month| word.eq_ignore_ascii_case(month)));
    match numbers::count(text) {
        _ if text.split([' ', ';']).any(numbers::has_thousands) => {
            "write whole numbers without a mark for thousands, which may also be a decimal point"
                .into()
        }
        1.. if has_month || text.contains('/') => {
            format!("{usual}; a spreadsheet may have made this a date")
        }
        _ => usual.into(),
    }
}
