//! Makes sense of the numbers that are no pairs: a size, counts, a track or a matrix.

use super::{Table, not_two_squares};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::import::reading::lists::is_zigzag;
use crate::files::import::reading::size::{is_least_side, largest_square};
use crate::files::import::reading::{kind_of_all, several_boards};

/// A number that has a row to itself.
#[derive(Clone, Copy)]
pub(super) struct Lone {
    pub value: i64,
    pub at: usize,
    /// How many jumps come before it.
    pub jumps: usize,
}

impl Table<'_, '_> {
    /// Rows of three numbers or more.
    pub(super) fn settle_grid(&mut self) {
        let grid = std::mem::take(&mut self.grid);
        let is_alone = self.reading.jumps().is_empty();
        match &grid[..] {
            [] => {}
            [track] if is_alone => self.reading.track(track, track[0].1),
            [first, ..] if is_alone && is_zigzag(&grid) => {
                // Puzzles put the number of rows first.
                self.lones.retain(|lone| lone.value != grid.len() as i64);
                self.reading.zigzag(&grid, first[0].1);
            }
            _ => {
                for row in grid {
                    let fault = Diagnostic::error(
                        Code::BadValue,
                        format!("this row has {} numbers, but a jump has two", row.len()),
                    );
                    let cure = "write one jump on each line, \
                        or name the columns in a first row, like id,from,to";
                    self.reading.report(row[0].1, fault.cure(cure));
                }
            }
        }
    }

    pub(super) fn settle_lones(&mut self, is_sound: bool) {
        let lones = std::mem::take(&mut self.lones);
        let all = self.reading.jumps().len();
        if all == 0 && lones.len() > 2 && lones[1..].iter().any(|lone| lone.value != 0) {
            return self.reading.track(
                &lones.iter().map(|lone| (lone.value, lone.at)).collect::<Vec<_>>(),
                lones[0].at,
            );
        }
        let Some(&first) = lones.first() else { return self.two_counts_first() };
        let ends = lones[1..].iter().map(|next| next.jumps).chain([all]);
        let mut groups: Vec<_> =
            lones.iter().zip(ends).map(|(&lone, end)| (lone, lone.jumps..end)).collect();
        if first.jumps > 0 {
            return lones.iter().for_each(|lone| {
                self.reading.report(lone.at, not_two_squares(&lone.value.to_string()))
            });
        }
        let is_size = self.is_size(first.value, groups[0].1.len());
        groups.drain(..usize::from(is_size));
        let listed: Vec<_> = groups.iter().filter(|(_, range)| !range.is_empty()).collect();
        let kinds: Vec<_> = listed
            .iter()
            .map(|(_, range)| kind_of_all(&self.reading.jumps()[range.clone()]))
            .collect();
        let sign = match kinds[..] {
            [_, _, _, ..] => Some((listed[2].0.at, "it has more than two counted groups of pairs")),
            [one, other] if one.is_none() || other.is_none() || one == other => Some((
                listed[1].0.at,
                "its two counted groups are not one of ladders and one of snakes",
            )),
            _ => None,
        };
        if let Some((at, sign)) = sign {
            return self.reading.report(at, several_boards(sign));
        }
        // Puzzles begin with the number of boards, and no board of one square has a jump.
        if is_size && (first.value != 1 || all == 0) {
            self.reading.set_size(first.value, first.at);
        }
        // After a fault, counts would only seem to be wrong too.
        for (count, range) in groups.into_iter().filter(|_| is_sound) {
            self.reading.check_count(count.value, range.len(), "jump", count.at);
        }
    }

    /// Whether the first number is the size, rather than a count of the `listed` jumps after it.
    fn is_size(&self, number: i64, listed: usize) -> bool {
        let jumps = self.reading.jumps();
        let holds_most =
            2 * jumps.iter().filter(|&&(from, to)| from.max(to) <= number).count() >= jumps.len();
        number != listed as i64
            && (listed == 0
                || listed == jumps.len()
                    && (holds_most || is_least_side(number, largest_square(jumps))))
    }

    /// Puzzles also put both counts on the first line, where they look like a jump.
    fn two_counts_first(&mut self) {
        let [(one, other), rest @ ..] = self.reading.jumps() else { return };
        let Some((first, second)) =
            usize::try_from(*one).ok().and_then(|one| rest.split_at_checked(one))
        else {
            return;
        };
        let are_counts = second.len() as i64 == *other
            && kind_of_all(first).zip(kind_of_all(second)).is_some_and(|(one, other)| one != other);
        if let Some(at) = self.first_pair.filter(|_| are_counts) {
            let message = format!(
                "{one} and {other} were taken as the counts of the two lists below, and not as a jump"
            );
            self.reading.report(
                at,
                Diagnostic::warning(Code::Assumed, message)
                    .cure("if that is wrong, put from,to above them"),
            );
            self.reading.forget_first_jump();
        }
    }
}
