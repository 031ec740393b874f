//! Rows that hold no jump: headers, headings, titles, comments and settings.

use super::header::{Header, kinds_side_by_side};
use super::{Likeness, Stray, Table};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::collector::Kind;
use crate::files::common::document::{Malformed, trim};
use crate::files::common::numbers;
use crate::files::common::rows::{Cell, filled, joined, unguarded};
use crate::files::common::settings::{Key, cell_value};
use crate::files::common::tree::{Member, Node, Value};
use crate::files::import::reading::key::Field;
use crate::files::import::reading::names::{Name, Order, is_misspelt};
use crate::files::import::reading::{kind_of_all, several_boards};

/// What spreadsheets put in a cell that they cannot work out.
const SPREADSHEET_ERRORS: &[&str] =
    &["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "####"];

/// What may stand between a label's square and its words.
const AFTER_SQUARE: [char; 6] = [',', ';', ':', '=', ' ', '\t'];

/// `#` alone heads a column of row numbers.
pub(super) fn is_comment(cells: &[Cell]) -> bool {
    let first = &*cells[0].text;
    let is_cell = filled(cells).count() > 1
        && (first == "#" || SPREADSHEET_ERRORS.iter().any(|error| first.starts_with(error)));
    ["#", "//", "```"].iter().any(|mark| first.starts_with(mark)) && !is_cell
}

impl Table<'_, '_> {
    /// One that is only a heading, such as `# snakes: head, tail`, holds up to the next comment.
    pub(super) fn comment(&mut self, cells: &[Cell]) {
        let text = joined(cells, " ");
        let name = Name::of(&text);
        // `#1 4 14` may be a numbered jump.
        if numbers::count(&text) == 3 && text[1..].starts_with(|c: char| c.is_ascii_digit()) {
            self.reading.ignore(cells[0].at, &text);
        }
        if numbers::count(&text) > 0 {
            return;
        }
        if name.unknown == 0 && (name.jumps || name.order().is_some()) {
            self.kind = name.kind();
            self.order = name.order().unwrap_or(Order::FROM_TO);
            self.heading_is_comment = true;
        } else if self.heading_is_comment {
            self.kind = None;
        }
    }

    /// Returns whether the row is a header.
    pub(super) fn header(&mut self, cells: &[Cell]) -> Result<bool, Malformed> {
        let header = match Header::of(cells, &self.kinds_above) {
            Some(header) => header.map_err(|lone| {
                let message = format!(
                    "the column {} has no column for the other end of its jumps",
                    quoted(&cells[lone].text)
                );
                let fault = Diagnostic::error(Code::BadValue, message)
                    .cure("name two columns from and to, or head and tail, or bottom and top");
                Malformed { at: cells[lone].at, fault }
            })?,
            None => match kinds_side_by_side(cells) {
                Some(kinds) => {
                    self.kinds_above = kinds;
                    Header::of_kinds(&self.kinds_above)
                }
                None => return Ok(false),
            },
        };
        match (self.reading.jumps(), &self.lones[..]) {
            ([], [title]) => self.reading.assume_size(
                Code::AssumedSize,
                format!("the {} above the header was taken as the size", title.value),
            ),
            (jumps @ [_, ..], _)
                if !header.slots.is_empty()
                    && !std::mem::replace(&mut self.has_repeated_header, true)
                    && kind_of_all(jumps).is_none() =>
            {
                let warning = Diagnostic::warning(
                    Code::Assumed,
                    "the rows below this second header were taken as part of the same board",
                );
                self.reading.report(cells[0].at, warning.cure("give each board a file of its own"));
            }
            _ => {}
        }
        self.pass_stray();
        self.reading.current.has_names = true;
        self.reading.current.has_header = true;
        self.header = Some(header);
        Ok(true)
    }

    /// Returns whether the row is a setting, such as `SIZE=100`, `Squares: 100` or `size,100`.
    pub(super) fn setting(&mut self, cells: &[Cell]) -> Result<bool, Malformed> {
        let Some(column) = cells.iter().position(|cell| !cell.text.is_empty()) else {
            return Ok(false);
        };
        let first = &cells[column];
        let later = &cells[column + 1..];
        let by_mark = first.text.split_at(
            first
                .text
                .find(|c: char| c.is_ascii_digit() || "=:".contains(c))
                .unwrap_or(first.text.len()),
        );
        // `die d4` is a setting, but `Enter your board` is a title.
        let by_space = first.text.split_once(' ').filter(|(_, value)| !value.contains(' '));
        let known =
            |(name, rest): (&'_ str, &'_ str)| Some((Field::of(name)?, name.len(), rest.len()));
        let Some((key, name, rest)) = known(by_mark).or(by_space
            .and_then(known)
            .filter(|(key, ..)| !matches!(key, Field::Setting(Key::Name))))
        else {
            return Ok(false);
        };
        let name = trim(&first.text[..name]);
        let rest = trim(first.text[first.text.len() - rest..].trim_start_matches(['=', ':']));

        // After `key =`, the rest of the line is the value, whatever separators are in it.
        let line = self
            .text
            .get(first.at + first.text.len() - rest.len()..)
            .and_then(|after| after.lines().next())
            .filter(|line| line.starts_with(rest));
        let (value, at) = match filled(later).next() {
            Some(next) if rest.is_empty() => (joined(later, ","), next.at),
            None if rest.is_empty() => return Ok(false),
            _ => {
                let value = line.unwrap_or(rest).split(" #").next().unwrap_or_default();
                (
                    value.trim_matches([' ', '\t', ',', ';', '"']).into(),
                    first.at + first.text.len() - rest.len(),
                )
            }
        };
        let value = match key {
            Field::Setting(Key::Labels) => match filled(later).next().filter(|_| rest.is_empty()) {
                // A cell of its own may hold a square such as `9,00`.
                Some(square) if !square.text.contains([' ', ':', '=']) => {
                    label(&value, square.text.len(), at)
                }
                _ => label(&value, value.find(AFTER_SQUARE).unwrap_or(value.len()), at),
            },
            Field::Setting(key) => cell_value(key, &value, at),
            _ => cell_value(Key::Size, &value, at),
        };
        let member = Member { key: name.into(), at: first.at, node: Node { at, value } };
        if matches!(key, Field::Format) {
            self.reading.format(&member.node)?;
            self.reading.current.is_strict = self.reading.collector.format.is_some();
        }
        self.reading.setting(key, &member);
        Ok(true)
    }

    /// A row without a number.
    pub(super) fn words(&mut self, cells: &[Cell]) {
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
            self.order = order.unwrap_or(Order::FROM_TO);
        } else if let Some(order) = order {
            if name.unknown > 0 && order != Order::FROM_TO {
                let warning = Diagnostic::warning(
                    Code::Assumed,
                    format!("{} was taken to name the columns", quoted(&text)),
                );
                self.reading.report(at, warning.cure("if it is a title, take it out"));
            }
            self.order = order;
            self.reading.current.has_names = true;
        } else if is_misspelt(&text) {
            self.reading.jumps_under_unknown_key(at, &text);
            self.heading(None, at);
        } else if text.contains(char::is_alphanumeric) {
            self.pass_stray();
            let is_short = |cell: &Cell| cell.text.split_whitespace().count() <= 2;
            let may_be_header =
                filled(cells).count() > 1 && filled(cells).all(is_short) && self.header.is_none();
            self.stray = Some(Stray {
                at,
                text,
                likeness: if may_be_header { Likeness::Header } else { Likeness::Title },
            });
        }
    }

    pub(super) fn heading(&mut self, kind: Option<Kind>, at: usize) {
        self.pass_stray();
        let jumps = self.reading.jumps().len();
        if self.kind.is_some() && jumps > self.jumps_at_heading {
            self.reading.current.lists.push(self.kind);
        }
        if kind.is_some() && self.reading.current.lists.contains(&kind) {
            self.reading.report_once(at, several_boards("this heading comes a second time"));
        }
        self.kind = kind;
        self.jumps_at_heading = jumps;
        self.heading_is_comment = false;
    }
}

/// A square and its words, as a tree would have them.
fn label(text: &str, square_length: usize, at: usize) -> Value<'_> {
    let (square, words) = text.split_at(square_length);
    let words = trim(words).strip_prefix(AFTER_SQUARE).map_or(trim(words), trim);
    let node = Node { at, value: Value::Text(unguarded(words).into()) };
    Value::Map([Member { key: square.into(), at, node }].into())
}
