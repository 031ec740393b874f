//! Reads a row by the names of its cells: a row of a table, an object, or lists side by side.

use super::{
    Field, Header, Name, Pair, Reading, Role, Slot, is_among, several_boards, suggest_jumps, words,
};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Entry};
use crate::files::common::{Cell, Kind, numbers, unguarded};
use crate::files::import::table::pairs_in;

fn text<'a>(cells: &'a [Cell], column: usize) -> &'a str {
    cells.get(column).map_or("", |cell| &cell.text)
}

/// Data frames write these for the cells below the shorter of two lists.
pub(crate) fn is_vacant(text: &str) -> bool {
    matches!(text, "" | "-" | "NA" | "NaN" | "nan" | "<NA>" | "null" | "NULL" | "None")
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
    pub(crate) fn setting<'a>(&self, cells: &[Cell<'a>]) -> Option<Vec<Cell<'a>>> {
        let [Slot { kinds: Some(key), columns, .. }] = self.slots[..] else { return None };
        Field::of(text(cells, key))?;
        let value = self.roles.iter().position(|&role| role == Role::Value);
        let columns = [key].into_iter().chain(columns).chain(value);
        Some(columns.filter_map(|column| cells.get(column).cloned()).collect())
    }

    /// Whether a row is like `colour,,,5`, with a value and no squares.
    pub(crate) fn has_only_value(&self, cells: &[Cell]) -> bool {
        let is_filled = |column: usize| !text(cells, column).is_empty();
        let value = self.roles.iter().position(|&role| role == Role::Value);
        value.is_some_and(is_filled)
            && !self.slots.iter().flat_map(|slot| slot.columns).any(is_filled)
    }

    /// Whether a row without a number is still meant as a jump, like `three,twelve`.
    pub(crate) fn has_words_for_squares(&self, cells: &[Cell]) -> bool {
        let has_word = |column| text(cells, column).contains(char::is_alphanumeric);
        let mut ends = self.slots.iter().map(|slot| slot.columns);
        ends.any(|[one, other]| one != other && has_word(one) && has_word(other))
    }

    /// Whether a row is surely one of the table, and not a heading or a setting in its midst.
    pub(crate) fn fits(&self, cells: &[Cell]) -> bool {
        let is_number = |&column: &usize| numbers::whole(text(cells, column)).is_some();
        let has_jump =
            |slot: &Slot| slot.columns.iter().all(is_number) && slot.named_kind(cells).is_some();
        let has_label = |role: &Role| matches!(role, Role::Label(square) if is_number(square));
        self.slots.iter().any(has_jump) || self.roles.iter().any(has_label)
    }
}

impl Reading<'_> {
    /// The `kind` holds where neither the row nor the header names one.
    pub(crate) fn row(&mut self, header: &Header, cells: &[Cell], kind: Option<Kind>) {
        header.slots.iter().for_each(|slot| self.slot(slot, cells, kind));
        let mut ends = header.slots.iter().flat_map(|slot| slot.columns);
        let is_empty =
            !header.slots.is_empty() && ends.all(|column| is_vacant(text(cells, column)));
        let mut ignored_numbers = 0;
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            let is_number = || numbers::whole(&cell.text).is_some();
            match header.roles.get(column) {
                Some(&Role::Label(square)) => self.words_on(cells, square, cell, false),
                Some(&Role::Answer(square)) => self.words_on(cells, square, cell, true),
                Some(Role::Size) => match numbers::whole(&cell.text) {
                    Some(size) => self.set_size(size, cell.at),
                    None => self.not_a_square(cell.at, &cell.text),
                },
                Some(Role::Board) => {
                    if *self.current.board.get_or_insert_with(|| cell.text.to_string()) != cell.text
                    {
                        let sign = format!("the column {} changes", quoted(&header.names[column]));
                        self.report(cell.at, several_boards(&sign));
                    }
                }
                _ if is_empty && !is_number() && numbers::count(&cell.text) > 1 => {
                    let message = format!("{} is not two squares", quoted(&cell.text));
                    let cure = "put each square in its own column, with one separator in all rows";
                    self.bad_value(cell.at, message, cure);
                }
                Some(Role::Used) => {}
                None if is_number() => {
                    let message = "this number stands beyond the last column of the header";
                    let cure = "give each jump a row of its own, or name the column";
                    self.bad_value(cell.at, message, cure);
                }
                role => {
                    ignored_numbers += usize::from(column > 0 && is_number());
                    let is_prose =
                        cell.text.contains(char::is_alphabetic) && !Name::of(&cell.text).jumps;
                    // A stray quote can draw the following rows into a note.
                    if (role == Some(&Role::Note) || is_prose) && !cell.text.contains('\n') {
                        self.ledger.use_text(cell.at, cell.text.len());
                    }
                }
            }
        }
        if ignored_numbers > 1 {
            let message = "the table has other columns of numbers, which were ignored";
            self.report(cells[0].at, Diagnostic::warning(Code::Ignored, message));
        }
    }

    /// Takes a label or an answer, for the square in a column.
    fn words_on(&mut self, cells: &[Cell], column: usize, words: &Cell, is_answer: bool) {
        let at = cells.get(column).unwrap_or(words).at;
        let Some(square) = numbers::whole(text(cells, column)) else {
            return self.not_a_square(at, text(cells, column));
        };
        self.ledger.use_text(words.at, words.text.len());
        self.current.has_board = true;
        self.current.has_names = true;
        if self.collector.admit(Entry::Label(square), words.at) {
            let draft = &mut self.collector.draft;
            let list = if is_answer { &mut draft.answers } else { &mut draft.labels };
            list.push((square, unguarded(&words.text).into()));
        }
    }

    fn slot(&mut self, slot: &Slot, cells: &[Cell], kind: Option<Kind>) {
        let texts = slot.columns.map(|column| text(cells, column));
        let squares = texts.map(numbers::whole);
        let place = |column: usize| cells[column.min(cells.len() - 1)].at;
        let has_no_jump = is_vacant(texts[1]) || squares[1].is_some() && squares[0] == squares[1];
        if texts.into_iter().all(is_vacant) || slot.lists_squares && has_no_jump {
            return;
        }
        let kinds = slot.kinds.unwrap_or(0);
        let Some(named) = slot.named_kind(cells) else {
            return self.not_a_kind(place(kinds), text(cells, kinds));
        };
        let mut kind = named.kind().or(slot.kind).or(kind);
        // A top and a bottom tell nothing without the kind, whatever the column that holds it is called.
        if kind.is_none() && slot.order.is_upright() {
            let names = cells.iter().map(|cell| Name::of(&cell.text));
            kind = names.filter(Name::is_jumps).find_map(|name| name.kind());
            if kind.is_none() && slot.kinds.is_some() {
                let message = "this row does not say whether it is a ladder or a snake";
                return self.bad_value(place(kinds), message, "give the kind in every row");
            }
        }
        let [one, other] = slot.columns.map(place);
        match squares {
            _ if slot.columns[0] == slot.columns[1] => match pairs_in(texts[0], one, kind) {
                Some(pairs) => pairs.into_iter().for_each(|pair| self.jump(pair)),
                None => self.not_two_squares(one, texts[0]),
            },
            [Some(first), Some(second)] => {
                let numbers = [(first, one), (second, other)];
                self.jump(Pair { kind, order: slot.order, numbers, at: one.min(other) });
            }
            [None, _] => self.not_a_square(one, texts[0]),
            [_, None] => self.not_a_square(other, texts[1]),
        }
    }

    pub(crate) fn not_a_kind(&mut self, at: usize, text: &str) {
        self.bad_value(at, format!("{} is not a kind of jump", quoted(text)), &suggest_jumps(text));
    }

    pub(crate) fn not_two_squares(&mut self, at: usize, text: &str) {
        let cure = cure(text, "write a jump as two whole numbers, like 3,12");
        self.bad_value(at, format!("{} is not two squares", quoted(text)), &cure);
    }

    pub(crate) fn not_a_square(&mut self, at: usize, text: &str) {
        let message = match text {
            "" => "a square is missing here".into(),
            _ => format!("{} is not a square", quoted(text)),
        };
        self.bad_value(at, message, &cure(text, "write a whole number"));
    }
}

fn cure(text: &str, usual: &str) -> String {
    let is_month = |word| is_among(word, "jan feb mar apr may jun jul aug sep oct nov dec");
    if text.split([' ', ';']).any(numbers::has_thousands) {
        "write whole numbers without a mark for thousands, which may also be a decimal point".into()
    } else if numbers::count(text) > 0 && (words(text).any(is_month) || text.contains('/')) {
        format!("{usual}; a spreadsheet may have made this a date")
    } else {
        usual.into()
    }
}
