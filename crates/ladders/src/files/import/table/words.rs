//! Rows that hold no jump: headers, headings, titles, comments and settings.

use super::{Likeness, Stray, Table};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::{
    Cell, Key, Kind, Malformed, Member, Node, Value, cell_value, filled, joined, numbers, trim,
    unguarded,
};
use crate::files::import::reading::{
    Field, Header, Name, Order, is_misspelt, kind_of_all, kinds_side_by_side, several_boards,
};

/// What may stand between a label's square and its words.
const AFTER_SQUARE: [char; 6] = [',', ';', ':', '=', ' ', '\t'];

/// `#` alone heads a column of row numbers, and `#N/A` is what a spreadsheet could not work out.
pub(super) fn is_comment(cells: &[Cell]) -> bool {
    let first = &*cells[0].text;
    let errors = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "####"];
    let is_cell = filled(cells).count() > 1
        && (first == "#" || errors.iter().any(|error| first.starts_with(error)));
    let is_ini = first.rfind(';') == Some(0);
    is_ini || ["#", "//", "```", "-- "].iter().any(|mark| first.starts_with(mark)) && !is_cell
}

impl Table<'_, '_> {
    /// One that is only a heading, such as `# snakes: head, tail`, holds up to the next comment.
    pub(super) fn comment(&mut self, cells: &[Cell]) {
        let text = joined(cells, " ");
        let name = Name::of(&text);
        self.use_all(cells);
        // `#1 4 14` may be a numbered jump.
        if numbers::count(&text) == 3 && text[1..].starts_with(|c: char| c.is_ascii_digit()) {
            self.reading.ignore(cells[0].at, &text);
        }
        if numbers::count(&text) > 0 {
            return;
        }
        if name.unknown == 0 && (name.jumps || name.order().is_some()) {
            self.seen.kind = name.kind();
            self.seen.order = name.order().unwrap_or(Order::FROM_TO);
            self.seen.heading_is_comment = true;
        } else if self.seen.heading_is_comment {
            self.seen.kind = None;
        }
    }

    fn use_all(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|cell| self.reading.ledger.use_text(cell.at, cell.text.len()));
    }

    /// Returns whether the row is a header.
    pub(super) fn header(&mut self, cells: &[Cell]) -> Result<bool, Malformed> {
        let header = match (Header::of(cells, &self.seen.kinds_above), kinds_side_by_side(cells)) {
            (Some(Ok(header)), _) => header,
            (Some(Err(lone)), _) => {
                let Cell { at, text } = &cells[lone];
                let message = format!("the column {} has none for the other end", quoted(text));
                let cure = "name two columns from and to, or head and tail, or bottom and top";
                let fault = Diagnostic::error(Code::BadValue, message).cure(cure);
                return Err(Malformed { at: *at, fault });
            }
            (None, Some(kinds)) => {
                self.seen.kinds_above = kinds;
                Header::of_kinds(&self.seen.kinds_above)
            }
            (None, None) => return Ok(false),
        };
        let jumps = self.reading.jumps();
        match (&jumps[..jumps.len().min(100)], &self.seen.lones[..]) {
            ([], [title]) => {
                let message = format!("the {} above the header was taken as the size", title.value);
                self.reading.assume_size(Code::AssumedSize, message);
            }
            (jumps @ [_, ..], _) if !header.slots.is_empty() && kind_of_all(jumps).is_none() => {
                let message = "the rows below this second header were taken as the same board";
                self.reading.assume(cells[0].at, message, "give each board a file of its own");
            }
            _ => {}
        }
        self.pass_stray();
        self.reading.current.has_names = true;
        self.reading.current.has_header = true;
        self.seen.header = Some(header);
        Ok(true)
    }

    /// Returns whether the row is a setting, such as `SIZE=100`, `Squares: 100` or `size,100`.
    pub(super) fn setting(&mut self, cells: &[Cell]) -> Result<bool, Malformed> {
        let [first, later @ ..] = from_first(cells) else { return Ok(false) };
        let known = |(name, rest)| Some((Field::of(name)?, trim(name), rest));
        // `die d4` is a setting, but `Enter your board` is a title.
        let by_space = first.text.split_once(' ').filter(|(_, value)| !value.contains(' '));
        let by_space =
            by_space.and_then(known).filter(|it| !matches!(it.0, Field::Setting(Key::Name)));
        let Some((key, name, rest)) = known(split_key(&first.text)).or(by_space) else {
            return Ok(false);
        };
        let rest = trim(rest.trim_start_matches(['=', ':', '*']));

        let next = filled(later).next().filter(|_| rest.is_empty());
        let at = next.map_or(first.at + first.text.len() - rest.len(), |next| next.at);
        // After `key =`, the rest of the line is the value, whatever separators are in it.
        let line = self.reading.ledger.text.get(at..).and_then(|after| after.lines().next());
        let line = line.filter(|line| line.starts_with(rest)).unwrap_or(rest);
        let value = match next {
            Some(_) => joined(later, ","),
            None if rest.is_empty() => return Ok(false),
            None => line
                .split(" #")
                .next()
                .unwrap_or(line)
                .trim_matches([' ', '\t', ',', ';', '"'])
                .into(),
        };
        // A cell of its own may hold a square such as `9,00`.
        let square = next.map(|next| &next.text).filter(|square| !square.contains([' ', ':', '=']));
        let value = match key {
            Field::Setting(Key::Labels | Key::Answers) => {
                label(&value, square.map(|it| it.len()), at)
            }
            Field::Setting(key) => cell_value(key, &value, at),
            _ => cell_value(Key::Size, &value, at),
        };
        let member = Member { key: name.into(), at: first.at, node: Node { at, value } };
        if matches!(key, Field::Format) {
            self.reading.format(&member.node)?;
            self.reading.current.is_strict = self.reading.collector.format.is_some();
        }
        self.use_all(cells);
        self.reading.setting(key, &member);
        Ok(true)
    }

    /// A row without a number.
    pub(super) fn words(&mut self, cells: &[Cell], has_header: bool) {
        let text = joined(cells, " ");
        let name = Name::of(&text);
        let at = filled(cells).next().map_or(0, |first| first.at);
        let first_word = Name::of(text.split_whitespace().next().unwrap_or_default());
        // `Ladders game` at the top is a title, but `Ladders (they go up):` is a heading.
        let is_explained =
            first_word.plural && (text.contains([':', '(']) || !self.reading.jumps().is_empty());
        let order = name
            .order()
            .filter(|order| name.unknown == 0 || name.unknown <= 2 && order.is_one_family());
        // In `square,move` the second number may be a distance.
        let is_vague = name.square && name.kind().is_none() && !name.plural;
        if name.jumps && !is_vague && (name.unknown == 0 || is_explained) {
            self.heading(name.kind(), at);
            self.seen.order = order.unwrap_or(Order::FROM_TO);
        } else if let Some(order) = order {
            if name.unknown > 0 && order != Order::FROM_TO {
                let message = format!("{} was taken to name the columns", quoted(&text));
                self.reading.assume(at, message, "if it is a title, take it out");
            }
            self.seen.order = order;
            self.reading.current.has_names = true;
        } else if is_misspelt(&text) {
            self.reading.jumps_under_unknown_key(at, &text);
            self.heading(None, at);
        } else if text.contains(char::is_alphanumeric) {
            self.pass_stray();
            let is_short = |cell: &Cell| cell.text.split_whitespace().count() <= 2;
            let may_be_header =
                filled(cells).count() > 1 && filled(cells).all(is_short) && !has_header;
            let likeness = if may_be_header { Likeness::Header } else { Likeness::Title };
            self.seen.stray = Some(Stray { at, text, likeness });
        }
    }

    pub(super) fn heading(&mut self, kind: Option<Kind>, at: usize) {
        self.pass_stray();
        let jumps = self.reading.jumps().len();
        if jumps > self.seen.jumps_at_heading && self.reading.current.lists.len() < 100 {
            let above = &self.reading.jumps()[self.seen.jumps_at_heading..];
            self.reading.current.lists.push(self.seen.kind.or(kind_of_all(above)));
        }
        if kind.is_some() && self.reading.current.lists.contains(&kind) {
            self.reading.report(at, several_boards("such jumps also stand above this heading"));
        }
        self.seen.kind = kind;
        self.seen.jumps_at_heading = jumps;
        self.seen.heading_is_comment = false;
    }
}

/// A square and its words, as a tree would have them.
fn label(text: &str, square_length: Option<usize>, at: usize) -> Value<'_> {
    let length = square_length.or(text.find(AFTER_SQUARE)).unwrap_or(text.len());
    let (square, words) = text.split_at(length);
    let words = trim(words).strip_prefix(AFTER_SQUARE).map_or(trim(words), trim);
    let node = Node { at, value: Value::Text(unguarded(words).into()) };
    Value::Map([Member { key: square.into(), at, node }].into())
}

/// A row without the empty cells that it begins with.
pub(super) fn from_first<'a, 'b>(cells: &'b [Cell<'a>]) -> &'b [Cell<'a>] {
    &cells[cells.iter().take_while(|cell| cell.text.is_empty()).count()..]
}

/// Cuts a text before its first digit, `=` or `:`.
pub(super) fn split_key(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| c.is_ascii_digit() || "=:".contains(c)).unwrap_or(text.len()))
}
