//! Reads a row that has numbers in it, and no header above it.

use super::counts::Lone;
use super::phrase::Phrase;
use super::{Likeness, Stray, Table, not_two_squares};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::document::{Malformed, trim};
use crate::files::common::numbers;
use crate::files::common::rows::{Cell, filled, joined};
use crate::files::common::tree::check_length;
use crate::files::import::reading::key::Field;
use crate::files::import::reading::names::{Name, is_misspelt};

impl Table<'_, '_> {
    pub(super) fn line(&mut self, cells: &[Cell], phrase: &mut Phrase) -> Result<(), Malformed> {
        if self.counted_heading(cells, phrase)? {
            return Ok(());
        }
        let jumps = self.reading.jumps().len();
        let is_plain = !phrase.has_words && !phrase.is_unclear;
        let row_number = match phrase.numbers[..] {
            // This is how pandas heads a series that has no name.
            [zero] if is_plain && jumps == 0 && zero.value == 0 && cells[0].text.is_empty() => {
                return Ok(());
            }
            [number] if is_plain => {
                self.lones.push(Lone { value: number.value, at: number.at, jumps });
                return check_length(self.lones.len(), number.at);
            }
            [size] if phrase.squares && !phrase.is_unclear => {
                self.reading.set_size(size.value, size.at);
                return Ok(());
            }
            // This is how pandas names two columns that have no names.
            [zero, one] if is_plain && jumps == 0 && (zero.value, one.value) == (0, 1) => {
                self.reading.ignore(zero.at, &joined(cells, ","));
                return Ok(());
            }
            // Rows may be numbered, but only all of them, and in order.
            [first, _, _] if self.grid.is_empty() => {
                let begins =
                    (0..=1).contains(&first.value) && (jumps == 0 || self.row_number.is_some());
                Some(first.value).filter(|&number| {
                    begins || self.row_number.is_some_and(|latest| latest + 1 == number)
                })
            }
            _ => None,
        };

        let mixes = self.row_number.is_some() && row_number.is_none();
        if let Some(pairs) =
            phrase.pairs(row_number.is_some().into(), self.kind, self.order).filter(|_| !mixes)
        {
            if row_number.is_some() && is_plain {
                let warning = Diagnostic::warning(
                    Code::Assumed,
                    "the first of each row's three numbers was taken to number the rows",
                );
                self.reading.report_once(
                    phrase.numbers[0].at,
                    warning.cure(
                        "if that is wrong, name the columns in a first row, like from,to,note",
                    ),
                );
            }
            self.row_number = row_number;
            if jumps == 0 && is_plain && row_number.is_none() && self.kind.is_none() {
                self.first_pair = Some(phrase.numbers[0].at);
            }
            pairs.for_each(|pair| self.jump(pair));
        } else if is_plain && phrase.numbers.len() > 2 {
            self.grid.push(phrase.numbers.iter().map(|number| (number.value, number.at)).collect());
        } else {
            self.unclear(cells);
        }
        Ok(())
    }

    /// Scans the row, and returns whether it is like `Snakes: 3`.
    pub(super) fn counted_heading(
        &mut self,
        cells: &[Cell],
        phrase: &mut Phrase,
    ) -> Result<bool, Malformed> {
        phrase.scan(cells)?;
        let ([count], true) = (&phrase.numbers[..], phrase.plural && !phrase.is_unclear) else {
            return Ok(false);
        };
        self.reading.current.counts.push((phrase.kind(), count.value, count.at));
        self.heading(phrase.kind(), count.at);
        Ok(true)
    }

    /// Such a row is passed over only if it is clearly no jump with a slip in it.
    fn unclear(&mut self, cells: &[Cell]) {
        let text = joined(cells, " ");
        let at = filled(cells).next().map_or(0, |first| first.at);
        let (key, rest) = text.split_at(
            text.find(|c: char| c.is_numeric() || "=:".contains(c)).unwrap_or(text.len()),
        );
        let (key, name) = (trim(key), Name::of_kind(trim(key)));
        let has_key = name.unknown > 0 && key.split_whitespace().count() <= 3;
        let has_pair = super::pairs_in(rest, None).is_some()
            && !rest.contains(|c: char| c.is_alphabetic() || c == '-');
        let is_title = self.reading.jumps().is_empty()
            && self.kind.is_none()
            && if key.is_empty() {
                filled(cells).count() == 1 && text.matches(char::is_alphabetic).count() > 4
            } else {
                name.unknown > 0 || name.kind().is_none()
            };
        if has_key && (has_pair || is_misspelt(key)) {
            self.reading.jumps_under_unknown_key(at, key);
        } else if has_key && rest.starts_with(['=', ':']) && numbers::count(rest) < 2 {
            self.reading.ignore_key(at, key, None);
        } else if is_title
            && filled(cells).count() > 1
            && filled(cells).any(|cell| numbers::whole(&cell.text).is_some())
        {
            self.pass_stray();
            self.stray = Some(Stray { at, text, likeness: Likeness::Jump });
        } else if is_title {
            self.reading.ignore(at, &text);
        } else {
            self.reading.report(at, not_two_squares(&text));
        }
    }

    /// Returns whether a row is one of the names that follow a count, after the jumps.
    pub(super) fn player(&mut self, first: &Cell) -> bool {
        let jumps = self.reading.jumps().len();
        let count = self
            .lones
            .last()
            .copied()
            .filter(|lone| jumps > 0 && lone.jumps == jumps && lone.value > 0);
        if self.players.is_none() && count.is_none()
            || !first.text.starts_with(char::is_alphabetic)
            || Name::of(&first.text).jumps
            || Field::of(&first.text).is_some()
        {
            return false;
        }
        if self.players.is_none() {
            self.players = self.lones.pop().map(|count| (count, 0));
        }
        self.players
            .as_mut()
            .filter(|(count, _)| count.jumps == jumps)
            .map(|(_, names)| *names += 1)
            .is_some()
    }

    pub(super) fn settle_players(&mut self) {
        if let Some((count, names)) = self.players {
            self.reading.check_count(count.value, names, "name", count.at);
            let warning = Diagnostic::warning(
                Code::Ignored,
                "the list of names was ignored, since players are no part of a board",
            );
            self.reading.report(count.at, warning);
        }
    }
}
