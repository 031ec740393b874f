//! Reads lines of text and the rows of tables. Each must be one of these, or the file is refused:
//!
//! | A row | Such as |
//! |---|---|
//! | Nothing, or a comment | `-----`, `# not 20` |
//! | A title, above all jumps | `Our board` |
//! | A heading | `Ladders`, `Snakes (3)`, `Ladders,,Snakes` |
//! | A header, and then its rows | `top,bottom,note` |
//! | A name and its value | `size 30`, `overshoot: stay`, `from,3,17` |
//! | Jumps | `3 12`, `Snake: 17-5, 28-9`, `1. 3 -> 12,a note` |
//! | A count, or who plays | `3`, `2-4 players` |

use super::counts::{self, Lone};
use super::headings::Headings;
use super::jump_rows::JumpRows;
use super::shape::{
    Named, as_matrix, header_in, is_comment, kinds_in, named, names_players, tidied,
    without_comment,
};
use super::tables::{self, Header};
use super::titles::{is_title, names_a_column, names_another_size, names_the_game};
use super::{track, unknown, values};
use crate::diagnostic::words::quoted;
use crate::files::cells::{Cell, Rows, filled, is_decoration, joined};
use crate::files::document::{Malformed, trim};
use crate::files::names::{Key, Kind, Meaning, is_among, kind_named};
use crate::files::numbers;
use crate::files::reading::Reading;
use crate::files::tree::Member;

const EXAMPLE: &str =
    "write one jump on each line, like 3,12 or 17 -> 5; put # before any other line";
/// More than this many rows on their side, or numbers alone on their lines, make no board.
const MOST_KEPT: usize = 100;

/// `kind` is that of the jumps until a heading gives another.
pub(super) fn read(
    reading: &mut Reading,
    text: &str,
    separator: u8,
    kind: Option<Kind>,
) -> Result<(), Malformed> {
    if let Some(matrix) = as_matrix(text) {
        track::read(reading, &matrix);
        return Ok(());
    }
    let mut lines = Lines { separator, headings: Headings::under(kind), ..Lines::default() };
    let mut rows = Rows::new(text, Some(separator));
    let mut row = Vec::new();
    while rows.next(&mut row)? {
        row = tidied(row, separator);
        if let Some(header) = &lines.header {
            lines.jumps.drop_row_number(reading, &mut row, header.names.len());
        }
        lines.row(reading, &row)?;
    }
    tables::read_columns(
        reading,
        &lines.sideways.iter().collect::<Vec<_>>(),
        lines.headings.kind_above(0),
    );
    counts::read(reading, &lines.lones);
    if let Some((pair, at)) = lines.jumps.first_pair {
        counts::read_first_pair(reading, pair, at);
    }
    Ok(())
}

#[derive(Default)]
struct Lines<'t> {
    separator: u8,
    header: Option<Header>,
    headings: Headings,
    jumps: JumpRows,
    /// The rows of a table that lies on its side.
    sideways: Vec<Member<'t>>,
    lones: Vec<Lone>,
    /// Where the row before stands, if it may have been a header with names that are not known.
    unknown_header: Option<usize>,
    /// Whether a header was refused, so that nothing can be made of the numbers below it.
    lacks_ends: bool,
    /// How many lines gave nothing for a square.
    strays: usize,
}

impl<'t> Lines<'t> {
    fn row(&mut self, reading: &mut Reading, row: &[Cell<'t>]) -> Result<(), Malformed> {
        let Some(first) = filled(row).next().filter(|_| !is_decoration(row)) else { return Ok(()) };
        let unknown_header = self.unknown_header.take();
        let has_names = !first.text.starts_with(|c: char| c.is_ascii_digit());
        let may_be_heading =
            || has_names && row.iter().all(|cell| numbers::whole(&cell.text).is_none());
        if let Some(header) = &self.header
            && header.has_jump(row)
            && !is_comment(first, header.takes_a_hash())
        {
            header.read(reading, row, |column| self.headings.kind_above(column));
        } else if may_be_heading()
            && let Some(header) = header_in(row, self.separator)
        {
            self.header = Some(header);
        } else if may_be_heading()
            && let Some(kinds) = kinds_in(row)
        {
            self.headings.read(reading, kinds, first.at);
        } else if is_comment(first, false) {
            self.unknown_header = unknown_header;
            let is_title = reading.jumps().is_empty() && first.text.contains(char::is_alphabetic);
            reading.may_assume_size &= !(is_title && names_another_size(&joined(row, " ")));
        } else if self.header.is_some() {
            return self.row_without_jump(reading, row, first);
        } else if self.lacks_ends && !has_names {
            return Ok(());
        } else if let Some(at) = unknown_header
            && !has_names
            && filled(row).count() > 1
            && reading.jumps().is_empty()
        {
            self.refuse_header(reading, at);
        } else {
            let entries = reading.entries;
            self.line(reading, row)?;
            self.strays += usize::from(reading.entries == entries);
            return unknown::check_strays(self.strays, "lines that hold no jump", first.at);
        }
        Ok(())
    }

    fn refuse_header(&mut self, reading: &mut Reading, at: usize) {
        tables::no_ends(reading, at);
        self.lacks_ends = true;
    }

    /// Under a header, only a setting may lack the squares of a jump.
    fn row_without_jump(
        &mut self,
        reading: &mut Reading,
        row: &[Cell<'t>],
        first: &Cell,
    ) -> Result<(), Malformed> {
        let Some(header) = &self.header else { return Ok(()) };
        let in_type_column = header.type_column.and_then(|column| row.get(column));
        if let Some(name) =
            in_type_column.filter(|it| !it.text.is_empty() && kind_named(&it.text).is_none())
            && numbers::count(&name.text) == 0
        {
            if let Some(extra) = filled(&row[header.names.len().min(row.len())..])
                .find(|it| !it.text.starts_with('#'))
            {
                let message = "this stands beyond the last column".into();
                reading.refuse(extra.at, message, "put a value that has a separator in quotes");
            }
            let values: Vec<Cell> = header.setting_in(row).cloned().collect();
            return self.named_value(reading, name, &values);
        }
        match Meaning::of(&named(first).name.text) {
            Meaning::Setting(_) | Meaning::Aside => self.line(reading, row),
            Meaning::Jumps { is_plural: true, .. } if header.type_column.is_none() => {
                self.line(reading, row)
            }
            _ if names_players(first) => self.line(reading, row),
            _ => {
                header.read(reading, row, |column| self.headings.kind_above(column));
                Ok(())
            }
        }
    }

    /// A row that no header governs.
    fn line(&mut self, reading: &mut Reading, row: &[Cell<'t>]) -> Result<(), Malformed> {
        let whole = without_comment(row);
        let Some(column) = whole.iter().position(|cell| !cell.text.is_empty()) else {
            return Ok(());
        };
        let first = &whole[column];
        let Named { name, value, has_mark } = named(first);
        // Like `from 3 to 12`.
        let is_phrase = is_among(&name.text, "from square") && !has_mark && !value.text.is_empty();
        let is_name_alone = value.text.is_empty();
        let mut cells = whole.clone();
        cells[column] = value;
        if name.text.is_empty() || is_phrase {
            return self.unnamed(reading, &cells, &cells[column]);
        }
        // Among jumps, a row like `seventeen,five` is a slip, and no key with its value.
        let may_be_key =
            !self.jumps.have_begun() || !matches!(Meaning::of(&name.text), Meaning::Unknown);
        let has_mark = has_mark || is_name_alone && filled(&whole).count() > 1 && may_be_key;
        let is_word =
            |cell: &Cell| !cell.text.contains([':', '=']) && numbers::count(&cell.text) == 0;
        let may_be_header = filled(&whole).count() > 1 && filled(&whole).all(is_word);
        let values: Vec<Cell> = filled(&cells).cloned().collect();
        // `L 3 12` is a ladder, but `l7` is a slip for 17.
        let is_letter = name.text.len() == 1
            && !first.text.trim_start_matches(char::is_alphabetic).starts_with(char::is_numeric);
        let one_jump = kind_named(&name.text).filter(|_| is_letter);
        let meaning = match one_jump {
            Some(kind) => Meaning::Jumps { kind, is_plural: false },
            None => Meaning::of(&name.text),
        };
        match meaning {
            Meaning::Jumps { .. } if names_the_game(&name.text) && self.title(reading, row) => {}
            Meaning::Jumps { .. } if names_the_game(&name.text) && !has_mark => {
                not_understood(reading, row);
            }
            Meaning::Jumps { kind, is_plural: true } if let Some(count) = count_in(&values) => {
                reading.current.counts.push((kind, (count, name.at)));
                self.headings.read(reading, vec![(0, kind)], name.at);
            }
            Meaning::Jumps { kind, .. } if self.jumps(reading, &cells, Some(kind)) => {}
            Meaning::Jumps { .. } => not_understood(reading, row),
            Meaning::Aside if !has_mark && self.player(row) => {}
            Meaning::Section if values.is_empty() => self.headings.end(),
            Meaning::Unknown | Meaning::Section | Meaning::RowNumber if !has_mark => {
                if !self.player(row)
                    && !values::rule_in(reading, first)
                    && !self.title(reading, row)
                {
                    not_understood(reading, row);
                }
            }
            _ if may_be_header && names_a_column(&name.text) && !self.jumps.have_begun() => {
                self.refuse_header(reading, name.at);
            }
            _ => {
                let is_known = matches!(meaning, Meaning::Setting(_) | Meaning::Aside);
                self.unknown_header = Some(name.at).filter(|_| may_be_header && !is_known);
                return self.named_value(reading, &name, &values);
            }
        }
        Ok(())
    }

    /// A row that begins with a number.
    fn unnamed(
        &mut self,
        reading: &mut Reading,
        cells: &[Cell],
        first: &Cell,
    ) -> Result<(), Malformed> {
        if self.jumps(reading, cells, None) {
            return Ok(());
        }
        let is_alone = filled(cells).count() == 1;
        let digits = numbers::leading(&first.text);
        let noun = trim(&first.text[digits.len()..]);
        let number = numbers::whole(digits).filter(|_| is_alone && numbers::count(noun) == 0);
        match (number, Meaning::of(noun)) {
            (Some(number), _) if noun.is_empty() => {
                check_kept(self.lones.len(), first.at)?;
                self.lones.push(Lone {
                    number: (number, first.at),
                    has_empty_cell: cells.len() > 1,
                    jumps_above: reading.jumps().len(),
                    names: 0,
                });
            }
            (Some(size), Meaning::Setting(Key::Size)) => reading.set_size(size, first.at),
            (Some(count), Meaning::Jumps { kind, is_plural }) if is_plural || count == 1 => {
                reading.current.counts.push((kind, (count, first.at)));
                self.headings.read(reading, vec![(0, kind)], first.at);
            }
            _ if is_alone && names_players(first) => unknown::aside(reading, &first.text, first.at),
            _ => not_understood(reading, cells),
        }
        Ok(())
    }

    /// Reads a row's jumps, and tells whether that is what it has. `named` is the kind that it begins with.
    fn jumps(
        &mut self,
        reading: &mut Reading,
        cells: &[Cell],
        named: Option<Option<Kind>>,
    ) -> bool {
        let may_be_counts = self.lones.len() < 2;
        self.jumps.read(reading, cells, named, &self.headings, may_be_counts)
    }

    fn named_value(
        &mut self,
        reading: &mut Reading,
        name: &Cell,
        cells: &[Cell],
    ) -> Result<(), Malformed> {
        check_kept(self.sideways.len(), name.at)?;
        self.sideways.extend(values::read(reading, name, cells)?);
        Ok(())
    }

    /// Takes a row for a player's name, if a count of players has just announced one.
    fn player(&mut self, row: &[Cell]) -> bool {
        let is_name = !numbers::has_two_together(&joined(row, " "));
        let follows_jumps = self.lones.len() > 1 && self.jumps.have_begun();
        let Some(count) = self.lones.last_mut().filter(|_| is_name && follows_jumps) else {
            return false;
        };
        let has_room = (count.names as i64) < count.number.0;
        count.names += usize::from(has_room);
        has_room
    }

    /// Takes a row for a title, if it stands above all jumps and can be none itself.
    fn title(&mut self, reading: &mut Reading, row: &[Cell]) -> bool {
        let text = joined(row, ", ");
        if self.jumps.have_begun() || !is_title(&text) {
            return false;
        }
        reading.may_assume_size &= !names_another_size(&text);
        if numbers::count(&text) > 0 {
            unknown::aside(reading, &text, row[0].at);
        }
        true
    }
}

/// The number in a heading like `Snakes (3)` or `SNAKES=3`.
fn count_in(values: &[Cell]) -> Option<i64> {
    let [only] = values else { return None };
    numbers::whole(&only.text)
}

fn not_understood(reading: &mut Reading, row: &[Cell]) {
    let at = filled(row).next().map_or(0, |first| first.at);
    reading.refuse(at, format!("{} is not understood", quoted(&joined(row, ","))), EXAMPLE);
}

fn check_kept(kept: usize, at: usize) -> Result<(), Malformed> {
    if kept < MOST_KEPT {
        return Ok(());
    }
    let cause = format!("there are more than the limit of {MOST_KEPT} such rows");
    Err(Malformed::limit(at, cause, EXAMPLE))
}
