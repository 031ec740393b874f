//! Jumps under a header that names their ends. A table's rows, objects with keys, and lists that stand
//! side by side all come here.

use super::shape::is_comment;
use super::unknown;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::cells::{Cell, filled};
use crate::files::names::{End, Kind, Meaning, is_among, is_square, kind_named};
use crate::files::numbers;
use crate::files::reading::{Reading, USUAL_SIZE, several_boards};
use crate::files::tree::{Member, Node, Value};

const NAME_THE_ENDS: &str = "name both ends of each jump, as from and to; put # before a title";

/// What each column of a table holds.
pub(super) struct Header {
    pub names: Vec<String>,
    pairs: Vec<Pair>,
    /// The column that gives each row's kind.
    pub type_column: Option<usize>,
    /// The columns that mean nothing here.
    notes: Vec<usize>,
    /// The first column, if it has no name. It may number the rows.
    has_unnamed_first: bool,
    /// Where each name stands.
    places: Vec<usize>,
}

/// The two columns of a jump.
#[derive(Clone, Copy)]
struct Pair {
    columns: [usize; 2],
    ends: [End; 2],
    kind: Option<Kind>,
}

impl Header {
    /// `None` unless the names give the ends of jumps, two by two.
    pub(super) fn new(names: &[Cell]) -> Option<Self> {
        let mut header = Self {
            names: names.iter().map(|name| name.text.to_string()).collect(),
            places: names.iter().map(|name| name.at).collect(),
            has_unnamed_first: names.first()?.text.is_empty(),
            pairs: Vec::new(),
            type_column: None,
            notes: Vec::new(),
        };
        let mut unpaired: Vec<(usize, Option<Kind>, End)> = Vec::new();
        for (column, name) in names.iter().enumerate() {
            // A line of code, such as `Snake(tail=5, head=17)`, is no header.
            if name.text.contains(['=', '{']) {
                return None;
            }
            let meaning = match Meaning::of_column(&name.text) {
                Meaning::Unknown if is_square(&name.text) => Meaning::End(None, End::From),
                meaning => meaning,
            };
            match meaning {
                Meaning::End(kind, end) => {
                    match unpaired.iter().position(|other| other.1 == kind) {
                        Some(index) => {
                            let (first, _, first_end) = unpaired.remove(index);
                            header.pairs.push(Pair {
                                columns: [first, column],
                                ends: [first_end, end],
                                kind,
                            });
                        }
                        None => unpaired.push((column, kind, end)),
                    }
                }
                Meaning::Type if header.type_column.is_none() => header.type_column = Some(column),
                Meaning::RowNumber | Meaning::Aside => {}
                _ if numbers::whole(&name.text).is_some() => return None,
                _ => header.notes.push(column),
            }
        }
        let are_opposite = header.pairs.iter().all(Pair::has_opposite_ends);
        (are_opposite && unpaired.is_empty() && !header.pairs.is_empty()).then_some(header)
    }

    /// Whether its first column is of no use, and so may have a cell that begins with `#`.
    pub(super) fn takes_a_hash(&self) -> bool {
        self.type_column != Some(0) && self.pairs.iter().all(|pair| !pair.columns.contains(&0))
    }

    /// Whether a row has the two squares of some jump.
    pub(super) fn has_jump(&self, row: &[Cell]) -> bool {
        let is_number = |&column: &usize| numbers::whole(text(row, column)).is_some();
        self.pairs.iter().any(|pair| pair.columns.iter().all(is_number))
    }

    /// The cells of a row such as `label,5,,Hop` in our own CSV: those under `from` and `value`.
    pub(super) fn setting_in<'r, 'c>(
        &self,
        row: &'r [Cell<'c>],
    ) -> impl Iterator<Item = &'r Cell<'c>> {
        let values = self.notes.iter().filter(|&&column| is_among(&self.names[column], "value"));
        let mut columns = self.pairs[0].columns;
        columns.sort_by_key(|&column| is_among(&self.names[column], "to"));
        let columns: Vec<usize> = columns.into_iter().chain(values.copied()).collect();
        columns
            .into_iter()
            .filter_map(|column| row.get(column))
            .filter(|cell| !cell.text.is_empty())
    }

    /// Reads a row. `kind_above` gives the kind that a heading gives a column.
    pub(super) fn read(
        &self,
        reading: &mut Reading,
        row: &[Cell],
        kind_above: impl Fn(usize) -> Option<Kind>,
    ) {
        let mut own_kind = None;
        if let Some(cell) =
            self.type_column.and_then(|it| row.get(it)).filter(|it| !it.text.is_empty())
        {
            let Some(kind) = kind_named(&cell.text) else {
                let message = format!("{} is no kind of jump", quoted(&cell.text));
                return reading.refuse(cell.at, message, "write ladder or snake");
            };
            own_kind = kind;
        }
        let is_empty =
            |pair: &&Pair| pair.columns.iter().all(|&column| is_missing(text(row, column)));
        if self.pairs.iter().all(|pair| is_empty(&pair))
            && let Some(first) = filled(row).next()
        {
            let message = "this row has nothing in the columns of the jumps".into();
            return reading.refuse(
                first.at,
                message,
                "fill in both squares, or put # before the row",
            );
        }
        for pair in self.pairs.iter().filter(|pair| !is_empty(pair)) {
            if let Some(square) = self.plain_square(pair, row) {
                reading.may_assume_size &= square <= USUAL_SIZE;
                continue;
            }
            pair.read(reading, row, own_kind.or(pair.kind).or(kind_above(pair.columns[0])));
        }
        self.check_notes(reading, row);
    }

    /// Under a header like `square,to`, a square may be listed that has no jump.
    fn plain_square(&self, pair: &Pair, row: &[Cell]) -> Option<i64> {
        let [square, to] = pair.columns;
        let is_plain = is_missing(text(row, to)) && is_square(&self.names[square]);
        numbers::whole(text(row, square)).filter(|_| is_plain)
    }

    fn check_notes(&self, reading: &mut Reading, row: &[Cell]) {
        for column in self.notes.iter().copied().chain(self.names.len()..row.len()) {
            let Some(cell) = row.get(column).filter(|cell| !is_missing(&cell.text)) else {
                continue;
            };
            let is_row_number =
                column == 0 && self.has_unnamed_first && numbers::whole(&cell.text).is_some();
            match self.names.get(column).filter(|name| !name.is_empty()) {
                Some(name) if is_among(name, "board game level") => {
                    let sign = format!("it has a column {}", quoted(name));
                    reading.report_once(self.places[column], several_boards(&sign));
                }
                Some(name) => {
                    unknown::key(reading, name, self.places[column], unknown::is_prose(&cell.text))
                }
                None if is_row_number => {}
                None if is_comment(cell, false) => return,
                None if unknown::is_note(&cell.text) => unknown::note(reading, cell.at),
                None => {
                    let message =
                        format!("{} stands in a column with no heading", quoted(&cell.text));
                    reading.refuse(cell.at, message, "give the column a heading, or take it out");
                }
            }
        }
    }
}

fn text<'r>(row: &'r [Cell], column: usize) -> &'r str {
    row.get(column).map_or("", |cell| &cell.text)
}

/// R and pandas write these where a shorter column has ended.
fn is_missing(text: &str) -> bool {
    ["", "NA", "NaN", "nan"].contains(&text)
}

impl Pair {
    fn has_opposite_ends(&self) -> bool {
        let [first, second] = self.ends;
        let are_opposite = |kind| self.begins(first, kind) != self.begins(second, kind);
        are_opposite(Kind::Ladder) || are_opposite(Kind::Snake)
    }

    /// Whether the names tell which end is higher, and not where a token goes.
    fn is_upright(&self) -> bool {
        self.ends.iter().any(|end| matches!(end, End::Top | End::Bottom))
    }

    /// Whether a jump of this kind begins at this end.
    fn begins(&self, end: End, kind: Kind) -> bool {
        match end {
            End::From | End::To => end == End::From,
            End::Head | End::Tail if !self.is_upright() => end == End::Head,
            End::Top | End::Head => kind == Kind::Snake,
            End::Bottom | End::Tail => kind == Kind::Ladder,
        }
    }

    fn read(&self, reading: &mut Reading, row: &[Cell], kind: Option<Kind>) {
        let [Some(first), Some(second)] = self.columns.map(|column| square(reading, row, column))
        else {
            return;
        };
        let at = row[self.columns[0]].at;
        let has_head_and_tail = self.ends.iter().all(|end| matches!(end, End::Head | End::Tail));
        let (from, to) = match kind {
            None if self.is_upright() => {
                let message = "a top and a bottom do not tell whether these are ladders or snakes";
                let cure = "add a column named type, or a heading such as Snakes above the table";
                return reading.refuse(at, message.into(), cure);
            }
            // People disagree on which end of a ladder is its head, but not on where it leads.
            Some(Kind::Ladder) if has_head_and_tail => (first.min(second), first.max(second)),
            _ if self.begins(self.ends[0], kind.unwrap_or(Kind::Snake)) => (first, second),
            _ => (second, first),
        };
        reading.jump(kind, from, to, at);
    }
}

fn square(reading: &mut Reading, row: &[Cell], column: usize) -> Option<i64> {
    let cell = row.get(column).or(row.last())?;
    let square = numbers::whole(text(row, column));
    if square.is_none() {
        reading.not_a_square(cell.at, text(row, column));
    }
    square
}

/// Reads a table that is given as its columns, each a list or a map by row number.
pub(super) fn read_columns(reading: &mut Reading, columns: &[&Member], kind: Option<Kind>) {
    let Some(first) = columns.first() else { return };
    let names: Vec<Cell> = columns.iter().map(|column| column.key_cell()).collect();
    let Some(header) = Header::new(&names) else { return no_ends(reading, first.at) };
    if columns.iter().any(|column| !row_keys(&column.node).eq(row_keys(&first.node))) {
        let message = "these columns do not have the same rows".into();
        return reading.error(
            first.at,
            Code::Conflict,
            message,
            "give each the same keys, in order",
        );
    }
    let mut values: Vec<_> = columns.iter().map(|column| column.node.children()).collect();
    let height = columns.iter().map(|column| column.node.children().count()).max().unwrap_or(0);
    for _ in 0..height {
        let cell = |(values, column): (_, &&Member)| {
            Iterator::next(values).map_or(Cell { at: column.at, text: "".into() }, Node::cell)
        };
        let row: Vec<Cell> = values.iter_mut().zip(columns).map(cell).collect();
        header.read(reading, &row, |_| kind);
    }
}

fn row_keys<'n>(column: &'n Node) -> impl Iterator<Item = &'n str> {
    let members = if let Value::Map(members) = &column.value { &members[..] } else { &[] };
    members.iter().map(|member| &*member.key)
}

pub(super) fn no_ends(reading: &mut Reading, at: usize) {
    let fault =
        Diagnostic::error(Code::UnknownKey, "these names do not tell where a jump begins and ends");
    reading.report_once(at, fault.cure(NAME_THE_ENDS));
}
