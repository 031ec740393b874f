//! Makes sense of what only the whole table explains: a size, counts, a track or a matrix.

use super::Table;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::import::reading::{
    is_least_side, is_zigzag, kind_of_all, largest_square, most_exceed, several_boards,
};

/// A number that has a row to itself.
#[derive(Clone, Copy)]
pub(super) struct Lone {
    pub value: i64,
    pub at: usize,
    /// How many jumps come before it.
    pub jumps: usize,
}

impl Table<'_, '_> {
    pub(super) fn settle(&mut self) {
        if let Some(at) = self.seen.range.filter(|_| !self.seen.has_noted_snake) {
            let message = "this may be a jump with a note, or a range in a title";
            self.reading.bad_value(at, message, "put # before the note, or before the whole title");
        }
        if let Some(count) = self.seen.lones.pop_if(|_| self.seen.players > 0) {
            self.reading.check_count(count.value, self.seen.players as usize, "name", count.at);
            let message = "the list of names was ignored, since players are no part of a board";
            self.reading.report(count.at, Diagnostic::warning(Code::Ignored, message));
        }
        match self.seen.sideways.first() {
            Some(row) if !self.reading.jumps().is_empty() => {
                let message =
                    "this row lies on its side, with one end of several jumps, but others do not";
                self.reading.bad_value(row.at, message, "write one jump on each line, like 3,12");
            }
            Some(_) => drop(self.reading.columns(None, &self.seen.sideways)),
            None => self.settle_grid(),
        }
        self.settle_lones();
    }

    /// Rows of three numbers or more.
    fn settle_grid(&mut self) {
        let grid = std::mem::take(&mut self.seen.grid);
        let is_alone = self.reading.jumps().is_empty();
        match &grid[..] {
            [] => {}
            [track] if is_alone => self.reading.track(track, track[0].1),
            [first, ..] if is_alone && is_zigzag(&grid) => {
                // Puzzles put the number of rows first.
                self.seen.lones.retain(|lone| lone.value != grid.len() as i64);
                self.reading.zigzag(&grid, first[0].1);
            }
            [row, ..] => {
                let message = format!("this row has {} numbers, but a jump has two", row.len());
                let cure = "write one jump on each line, or name the columns in a first row, like id,from,to";
                self.reading.bad_value(row[0].1, message, cure);
            }
        }
    }

    fn settle_lones(&mut self) {
        let lones = std::mem::take(&mut self.seen.lones);
        let all = self.reading.jumps().len();
        if all == 0 && lones.len() > 2 && lones[1..].iter().any(|lone| lone.value != 0) {
            let track: Vec<_> = lones.iter().map(|lone| (lone.value, lone.at)).collect();
            return self.reading.track(&track, lones[0].at);
        }
        let Some(&first) = lones.first() else { return self.two_counts_first() };
        let ends = lones[1..].iter().map(|next| next.jumps).chain([all]);
        let mut groups: Vec<_> =
            lones.iter().zip(ends).map(|(&lone, end)| (lone, lone.jumps..end)).collect();
        if first.jumps > 0 {
            return self.reading.not_two_squares(first.at, &first.value.to_string());
        }
        let is_size = self.is_size(first.value, groups[0].1.len());
        groups.drain(..usize::from(is_size));
        let listed: Vec<_> = groups.iter().filter(|(_, range)| !range.is_empty()).collect();
        let kind = |group: usize| kind_of_all(&self.reading.jumps()[listed[group].1.clone()]);
        let has_each_kind = || kind(0).zip(kind(1)).is_some_and(|(one, other)| one != other);
        if listed.len() > 2 || listed.len() == 2 && !has_each_kind() {
            let sign = "its counted groups are not one of ladders and one of snakes";
            return self.reading.report(listed[listed.len().min(3) - 1].0.at, several_boards(sign));
        }
        // Puzzles begin with the number of boards, and no board of one square has a jump.
        if is_size && (first.value != 1 || all == 0) {
            self.reading.set_size(first.value, first.at);
        }
        // After a fault, counts would only seem to be wrong too.
        let is_sound = self.reading.collector.findings.errors() == 0;
        for (count, range) in groups.into_iter().filter(|_| is_sound) {
            self.reading.check_count(count.value, range.len(), "jump", count.at);
        }
    }

    /// Whether the first number is the size, rather than a count of the `listed` jumps after it.
    fn is_size(&self, number: i64, listed: usize) -> bool {
        let jumps = self.reading.jumps();
        let suits = !most_exceed(jumps, number) || is_least_side(number, largest_square(jumps));
        number != listed as i64 && (listed == 0 || listed == jumps.len() && suits)
    }

    /// Puzzles also put both counts on the first line, where they look like a jump.
    fn two_counts_first(&mut self) {
        let [(one, other), rest @ ..] = self.reading.jumps() else { return };
        let Some((first, second)) = rest.split_at_checked(*one as usize) else { return };
        let are_counts = second.len() as i64 == *other
            && kind_of_all(first).zip(kind_of_all(second)).is_some_and(|(one, other)| one != other);
        let Some(at) = self.seen.first_pair.filter(|_| are_counts) else { return };
        if one == other || rest.iter().any(|(from, _)| from == one) {
            let message =
                format!("{one} and {other} were taken as the counts of the two lists below");
            self.reading.assume(at, message, "if that is wrong, write them like from 1 to 2");
            self.reading.forget_first_jump();
        } else {
            let message =
                format!("{one} and {other} may be a jump, or the counts of the two lists below");
            let cure = "if they are counts, take them out; if not, write them like from 1 to 2";
            self.reading.error(at, Code::Conflict, message, cure);
        }
    }
}
