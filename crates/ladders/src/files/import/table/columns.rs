//! Reads a row by the header above it.

use super::header::{Header, Role, Slot};
use super::phrase::pairs_in;
use super::{Table, not_a_square, not_two_squares};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::numbers;
use crate::files::common::rows::{Cell, unguarded};
use crate::files::import::reading::key::Field;
use crate::files::import::reading::names::{Name, suggest_jumps};
use crate::files::import::reading::{Pair, several_boards};

fn text<'a>(cells: &'a [Cell], column: usize) -> &'a str {
    cells.get(column).map_or("", |cell| &cell.text)
}

/// Data frames write these for the cells below the shorter of two lists.
fn is_vacant(text: &str) -> bool {
    matches!(text, "" | "-" | "NA" | "NaN" | "nan" | "<NA>" | "null" | "NULL" | "None")
}

/// Whether a cell like `4-14` stands in a column that is named for jumps.
fn holds_jump(column: &str, text: &str) -> bool {
    numbers::count(text) > 1 && Name::of(column).jumps && pairs_in(text, None).is_some()
}

impl Slot {
    /// What the row's own cell for its kind says, unless that is no kind of jump.
    fn named_kind(&self, cells: &[Cell]) -> Option<Name> {
        let name = Name::of_kind(self.kinds.map_or("", |column| text(cells, column)));
        (name.jumps || name.unknown == 0 && !name.has_end()).then_some(name)
    }
}

impl Header {
    /// The key and the value of a row such as `size,,,100`, whatever the order of the columns.
    pub(super) fn setting<'a>(&self, cells: &[Cell<'a>]) -> Option<Vec<Cell<'a>>> {
        let [Slot { kinds: Some(key), columns, .. }] = self.slots[..] else { return None };
        Field::of(text(cells, key))?;
        let value = self.roles.iter().position(|&role| role == Role::Value);
        Some(
            [key]
                .into_iter()
                .chain(columns)
                .chain(value)
                .filter_map(|column| cells.get(column).cloned())
                .collect(),
        )
    }

    /// Whether a row is like `colour,,,5`, with a value and no squares.
    pub(super) fn has_only_value(&self, cells: &[Cell]) -> bool {
        let is_filled = |column: usize| !text(cells, column).is_empty();
        let value = self.roles.iter().position(|&role| role == Role::Value);
        value.is_some_and(is_filled)
            && !self.slots.iter().flat_map(|slot| slot.columns).any(is_filled)
    }

    /// Whether a row without a number is still meant as a jump, like `three,twelve`.
    pub(super) fn has_words_for_squares(&self, cells: &[Cell]) -> bool {
        self.slots.iter().any(|slot| {
            slot.columns[0] != slot.columns[1]
                && slot
                    .columns
                    .iter()
                    .all(|&column| text(cells, column).contains(char::is_alphanumeric))
        })
    }

    /// Whether a row is surely one of the table, and not a heading or a setting in its midst.
    pub(super) fn fits(&self, cells: &[Cell]) -> bool {
        let is_number = |&column: &usize| numbers::whole(text(cells, column)).is_some();
        let has_jump =
            |slot: &Slot| slot.columns.iter().all(is_number) && slot.named_kind(cells).is_some();
        self.slots.iter().any(has_jump)
            || self
                .roles
                .iter()
                .any(|role| matches!(role, Role::Label(square) if is_number(square)))
    }
}

impl Table<'_, '_> {
    /// In our own CSV, a value with a comma and no quotes runs on past the last column.
    pub(super) fn check_overflow(&mut self, cells: &[Cell]) {
        let Some(header) = self.header.as_ref().filter(|_| self.reading.current.is_strict) else {
            return;
        };
        let columns = header.roles.len();
        let extra = text(cells, columns);
        if text(cells, columns - 1).is_empty() || extra.is_empty() || extra.starts_with('#') {
            return;
        }
        let message = format!("{} stands beyond the last column", quoted(extra));
        let fault = match numbers::count(extra) {
            0 => Diagnostic::warning(Code::Ignored, message + ", and was ignored"),
            _ => Diagnostic::error(Code::BadValue, message),
        };
        let cure = "put a value that has commas in double quotes, or begin a note with #";
        self.reading.report(cells[columns].at, fault.cure(cure));
    }

    pub(super) fn row_under(&mut self, header: &Header, cells: &[Cell]) {
        let before = self.reading.jumps().len();
        header.slots.iter().for_each(|slot| self.slot(slot, cells));
        let is_empty = header
            .slots
            .iter()
            .all(|slot| slot.columns.iter().all(|&column| is_vacant(text(cells, column))));
        // Beside a list of squares, one number is enough to make a jump.
        let lacks_jump = self.reading.jumps().len() == before
            && header.slots.iter().any(|slot| slot.lists_squares);
        let mut ignored_numbers = 0;
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            let number = || numbers::whole(&cell.text);
            match header.roles.get(column) {
                Some(Role::Used | Role::Other)
                    if is_empty
                        && !header.slots.is_empty()
                        && number().is_none()
                        && numbers::count(&cell.text) > 1 =>
                {
                    let cure = "put each square in its own column, \
                        with the same separator as in the other rows";
                    self.reading.report(cell.at, not_two_squares(&cell.text).cure(cure));
                }
                Some(Role::Used) => {}
                Some(&Role::Label(square)) => match numbers::whole(text(cells, square)) {
                    Some(square) => {
                        self.reading.label(square, unguarded(&cell.text).into(), cell.at)
                    }
                    None => self.reading.report(
                        cells.get(square).unwrap_or(cell).at,
                        not_a_square(text(cells, square)),
                    ),
                },
                Some(Role::Size) => match number() {
                    Some(size) => self.reading.set_size(size, cell.at),
                    None => self.reading.report(cell.at, not_a_square(&cell.text)),
                },
                Some(Role::Board)
                    if *self.board.get_or_insert_with(|| cell.text.to_string()) != cell.text =>
                {
                    self.reading.report_once(
                        cell.at,
                        several_boards(&format!(
                            "the column {} changes",
                            quoted(&header.names[column])
                        )),
                    );
                }
                Some(&role)
                    if role == Role::Doubtful && number().is_some()
                        || role != Role::Board && holds_jump(&header.names[column], &cell.text) =>
                {
                    let message = format!(
                        "the column {} is not understood, and may hold jumps",
                        quoted(&header.names[column])
                    );
                    let cure =
                        "name the columns like ladder from, ladder to, snake from and snake to";
                    self.reading.report_once(
                        cell.at,
                        Diagnostic::error(Code::UnknownKey, message).cure(cure),
                    );
                }
                None if number().is_some() => {
                    let fault = Diagnostic::error(
                        Code::BadValue,
                        "this number stands beyond the last column of the header",
                    );
                    self.reading.report(
                        cell.at,
                        fault.cure("give each jump a row of its own, or name the column"),
                    );
                }
                _ if column > 0 && number().is_some() => ignored_numbers += 1,
                // A stray quote can draw the following rows into a note.
                _ if cell.text.lines().skip(1).any(|line| numbers::count(line) > 1) => {
                    self.reading.ignore(cell.at, &cell.text)
                }
                _ => {}
            }
        }
        if ignored_numbers > usize::from(!lacks_jump) {
            let warning = Diagnostic::warning(
                Code::Ignored,
                "the table has other columns of numbers, which were ignored",
            );
            self.reading
                .report_once(cells[0].at, warning.cure("if they are jumps, name them from and to"));
        }
    }

    fn slot(&mut self, slot: &Slot, cells: &[Cell]) {
        let texts = slot.columns.map(|column| text(cells, column));
        let place = |column: usize| cells[column.min(cells.len() - 1)].at;
        let has_no_jump = is_vacant(texts[1])
            || numbers::whole(texts[1]).is_some_and(|to| Some(to) == numbers::whole(texts[0]));
        if texts.iter().all(|text| is_vacant(text)) || slot.lists_squares && has_no_jump {
            return;
        }
        let Some(named) = slot.named_kind(cells) else {
            let column = slot.kinds.unwrap_or(0);
            let message = format!("{} is not a kind of jump", quoted(text(cells, column)));
            return self.reading.report(
                place(column),
                Diagnostic::error(Code::BadValue, message).cure(suggest_jumps(text(cells, column))),
            );
        };
        let mut kind = named.kind().or(slot.kind).or(self.kind);
        let at = place(slot.columns[0].min(slot.columns[1]));
        // A top and a bottom tell nothing without the kind, whatever the column that holds it is called.
        if kind.is_none() && slot.order.is_upright() {
            kind = cells
                .iter()
                .map(|cell| Name::of(&cell.text))
                .filter(Name::is_jumps)
                .find_map(|name| name.kind());
            if let Some(column) = slot.kinds.filter(|_| kind.is_none()) {
                let fault = Diagnostic::error(
                    Code::BadValue,
                    "this row does not say whether it is a ladder or a snake",
                );
                return self
                    .reading
                    .report(place(column), fault.cure("give the kind in every row"));
            }
        }
        match texts.map(numbers::whole) {
            _ if slot.columns[0] == slot.columns[1] => match pairs_in(texts[0], kind) {
                Some(pairs) => pairs.into_iter().for_each(|pair| self.jump(Pair { at, ..pair })),
                None => self.reading.report(at, not_two_squares(texts[0])),
            },
            [Some(first), Some(second)] => {
                self.jump(Pair { kind, order: slot.order, numbers: [first, second], at })
            }
            [first, _] => {
                let bad = usize::from(first.is_some());
                self.reading.report(place(slot.columns[bad]), not_a_square(texts[bad]));
            }
        }
    }
}
