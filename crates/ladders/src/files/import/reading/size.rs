//! Settles the size of a board whose files leave it in doubt.

use super::Reading;
use crate::diagnostic::{Code, Diagnostic, Entry, Setting};
use crate::runtime::limits;

/// The side of the usual board.
const USUAL_SIDE: i64 = 10;

/// Whether a square board with this side is the least that has the square `largest`.
pub(crate) fn is_least_side(side: i64, largest: i64) -> bool {
    (1..=limits::SQUARES.into()).contains(&side)
        && ((side - 1).pow(2) + 1..=side.pow(2)).contains(&largest)
}

pub(crate) fn largest_square(jumps: &[(i64, i64)]) -> i64 {
    jumps.iter().map(|&(from, to)| from.max(to)).max().unwrap_or(0)
}

impl Reading<'_> {
    /// Rows and columns give the size, unless the document has that too.
    pub(crate) fn multiply_sides(&mut self) {
        match (self.current.rows, self.current.columns) {
            _ if self.collector.draft.size.is_some() => {}
            (Some((rows, at)), Some((columns, _))) => {
                let size = rows.saturating_mul(columns);
                self.set_size(size, at);
                self.collector.size_is_certain = true;
                let message = format!(
                    "the size was taken to be {size}, from {rows} rows of {columns} squares"
                );
                self.assume_size(Code::AssumedSize, message);
            }
            (Some((side, at)), None) | (None, Some((side, at))) => {
                self.ignore(at, &side.to_string())
            }
            (None, None) => {}
        }
    }

    pub(crate) fn settle_size(&mut self) {
        let draft = &self.collector.draft;
        let marked = draft
            .roll_again
            .iter()
            .chain(&draft.miss_turn)
            .chain(draft.labels.iter().map(|(square, _)| square));
        let largest = marked.copied().fold(largest_square(&draft.jumps), i64::max);
        let most_exceed = |size| {
            2 * draft.jumps.iter().filter(|&&(from, to)| from.max(to) > size).count()
                > draft.jumps.len()
        };
        match draft.size {
            // The size may be in what could not be read, or follow from it.
            None if self.collector.findings.errors() > 0 => {
                self.collector.draft.size = Some(limits::SQUARES.into())
            }
            _ if self.collector.size_is_certain || self.changes.size.is_some() => {}
            None if is_least_side(USUAL_SIDE, largest) => {
                let size = USUAL_SIDE.pow(2);
                self.collector.draft.size = Some(size);
                let message = format!(
                    "no size is given, so it was taken to be {size}; \
                    the largest square named is {largest}"
                );
                self.assume_size(Code::AssumedSize, message);
            }
            Some(side @ 1..) if most_exceed(side) && side.saturating_mul(side) >= largest => {
                let size = side.saturating_mul(side);
                self.collector.draft.size = Some(size);
                let message = format!(
                    "most jumps go beyond the size {side}, \
                    so that was taken as the side of a board of {size} squares"
                );
                self.assume_size(Code::SideLength, message);
            }
            _ => {}
        }
    }

    pub(crate) fn assume_size(&mut self, code: Code, message: String) {
        if self.changes.size.is_none() {
            let warning = Diagnostic::warning(code, message).about(Entry::Setting(Setting::Size));
            self.collector.findings.push(
                warning
                    .cure_by(Setting::Size, "if that is wrong, give the number of the last square"),
            );
        }
    }
}
