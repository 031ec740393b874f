//! Tables: CSV and its like, sheets, and plain lines of text. They are read a row at a time, since a
//! title, a heading, a header or a setting may come anywhere.

mod counts;
mod lines;
mod phrase;
mod words;

use self::counts::Lone;
use self::phrase::Phrase;
pub(super) use self::phrase::pairs_in;
use self::words::is_comment;
use super::reading::{Header, Name, Order, Placed, Reading, Role, kinds_side_by_side};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::{
    Cell, Kind, Malformed, Member, Rows, Separator, filled, first_rows, numbers,
};

/// The one that gives a header, or else the most rows with two numbers.
pub(super) fn separator(text: &str) -> Separator {
    let score = |separator| {
        let rows = first_rows(text, Some(separator));
        let numbers = |cells: &Vec<Cell>| {
            cells.iter().filter_map(|cell| numbers::whole(&cell.text)).take(2).count()
        };
        let numbers: usize = rows.iter().filter(|cells| cells.len() > 1).map(numbers).sum();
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
    // The last of equals wins. A comma comes early, since it may also be a decimal point.
    let best = b" ,|;\t".map(|separator| (score(separator), separator));
    match best.into_iter().max_by_key(|&(score, _)| score)? {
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

#[derive(Default)]
struct Seen {
    header: Option<Header>,
    has_row_names: bool,
    kinds_above: Vec<(usize, Kind)>,
    /// What the latest heading says.
    kind: Option<Kind>,
    order: Order,
    heading_is_comment: bool,
    jumps_at_heading: usize,
    stray: Option<Stray>,
    /// Where the first jump stands, if nothing but its two numbers says that it is one.
    first_pair: Option<usize>,
    /// Where the first jump stands that reads like `2-4 giocatori`.
    range: Option<usize>,
    /// Whether a row like `17-5 Greed` shows that such rows are jumps.
    has_noted_snake: bool,
    /// The number of the latest row, if rows are numbered.
    row_number: Option<i64>,
    /// How many names have followed the latest count.
    players: i64,
    lones: Vec<Lone>,
    grid: Vec<Vec<Placed>>,
    /// Rows like `from,3,17`.
    sideways: Vec<Member<'static>>,
}

struct Table<'a, 'b> {
    reading: &'b mut Reading<'a>,
    seen: Seen,
}

impl Reading<'_> {
    pub(super) fn table(&mut self, separator: Separator) -> Result<(), Malformed> {
        let mut rows = Rows::new(self.ledger.text, separator);
        let mut table = Table { reading: self, seen: Seen::default() };
        let mut cells = Vec::new();
        let mut phrase = Phrase::default();
        while rows.next(&mut cells)? {
            let jumps = table.reading.jumps().len();
            table.row(&cells, &mut phrase)?;
            if table.reading.jumps().len() > jumps {
                table.refuse_stray(jumps);
            }
        }
        drop((cells, phrase));
        table.pass_stray();
        table.settle();
        Ok(())
    }
}

impl Table<'_, '_> {
    fn row(&mut self, cells: &[Cell], phrase: &mut Phrase) -> Result<(), Malformed> {
        let cells = self.without_row_name(cells);
        let Some(first) = filled(cells).next() else { return Ok(()) };
        self.reading.ledger.divide(first.at);
        let header = self.seen.header.as_ref();
        let fits = header.is_some_and(|header| header.fits(cells));
        // In a column of its own, `#1` or `#ff0000` is no comment.
        let has_notes_first =
            header.is_some_and(|header| matches!(header.roles[0], Role::Note | Role::Unknown));
        if is_comment(cells) && !(fits && has_notes_first && !first.text.contains(' ')) {
            self.comment(cells);
            return Ok(());
        }
        let setting = header.filter(|_| !fits).and_then(|header| header.setting(cells));
        let has_only_value = header.is_some_and(|header| !fits && header.has_only_value(cells));
        self.check_overflow(cells);
        if let Some(setting) = setting {
            if !self.setting(&setting)? {
                let message = format!("{} has no value", quoted(&setting[0].text));
                let cure = "give one in a column named value, or take the row out";
                self.reading.bad_value(setting[0].at, message, cure);
            }
            return Ok(());
        }
        let has = |test: fn(char) -> bool| cells.iter().any(|cell| cell.text.contains(test));
        if !fits
            && has(char::is_alphabetic)
            && (self.player(first)
                || self.sideways(cells)
                || self.header(cells)?
                || self.setting(cells)?)
        {
            return Ok(());
        }
        let is_words = !fits && !has(char::is_numeric);
        if self.reading.current.is_strict && (is_words || has_only_value) {
            let message = format!("the row {} is not known here", quoted(&first.text));
            let cure = "take it out, or begin a note with #";
            self.reading.error(first.at, Code::UnknownKey, message, cure);
            return Ok(());
        }
        let header = self.seen.header.take();
        match &header {
            Some(header) if fits || is_words && header.has_words_for_squares(cells) => {
                self.reading.row(header, cells, self.seen.kind);
            }
            _ if is_words => self.words(cells, header.is_some()),
            _ if self.counted_heading(cells, phrase)? => {}
            Some(_) if lines::is_footer(cells) => self.unclear(cells),
            Some(header) => self.reading.row(header, cells, self.seen.kind),
            None => self.line(cells, phrase)?,
        }
        self.seen.header = header;
        Ok(())
    }

    /// R numbers its rows from 1, in a column that it leaves out of the header.
    fn without_row_name<'c, 'd>(&mut self, cells: &'c [Cell<'d>]) -> &'c [Cell<'d>] {
        let is_longer = self.seen.header.as_ref().is_some_and(|header| {
            cells.len() == header.roles.len() + 1 && !cells[cells.len() - 1].text.is_empty()
        });
        let is_first = cells[0].text == "1"
            && self.reading.ledger.text[..cells[0].at].ends_with('"')
            && self.reading.jumps().is_empty();
        self.seen.has_row_names |= is_longer && is_first;
        &cells[usize::from(is_longer && self.seen.has_row_names)..]
    }

    /// In our own CSV, a value with a comma and no quotes runs on past the last column.
    fn check_overflow(&mut self, cells: &[Cell]) {
        let header = self.seen.header.as_ref().filter(|_| self.reading.current.is_strict);
        let Some([last, extra, ..]) = header.and_then(|header| cells.get(header.roles.len() - 1..))
        else {
            return;
        };
        if last.text.is_empty() || extra.text.is_empty() || extra.text.starts_with('#') {
            return;
        }
        let message = format!("{} stands beyond the last column", quoted(&extra.text));
        let fault = match numbers::count(&extra.text) {
            0 => Diagnostic::warning(Code::Ignored, message + ", and was ignored"),
            _ => Diagnostic::error(Code::BadValue, message),
        };
        let cure = "put a value that has commas in double quotes, or begin a note with #";
        self.reading.report(extra.at, fault.cure(cure));
    }

    /// Stray words that a jump follows can only be a title, with no `jumps` above them.
    fn refuse_stray(&mut self, jumps: usize) {
        let Some(Stray { at, text, likeness }) = self.seen.stray.take() else { return };
        let (cause, cure) = match likeness {
            Likeness::Title if jumps == 0 => return,
            Likeness::Jump => return self.reading.not_two_squares(at, &text),
            Likeness::Header => (
                "does not say where a jump begins and ends",
                "name the columns from and to, or head and tail, or bottom and top; or begin a title with #",
            ),
            Likeness::Title => (
                "stands among the jumps, and may begin another board",
                "head a list with Ladders or Snakes, begin a note with #, and give each board a file of its own",
            ),
        };
        self.reading.bad_value(at, format!("{} {cause}", quoted(&text)), cure);
    }

    /// Stray words that no jump follows are a title if they come first, and otherwise a note.
    fn pass_stray(&mut self) {
        if let Some(Stray { at, text, likeness }) = self.seen.stray.take()
            && (likeness == Likeness::Jump || !self.reading.jumps().is_empty())
        {
            self.reading.ignore(at, &text);
        }
    }
}
