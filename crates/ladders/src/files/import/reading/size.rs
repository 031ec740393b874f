//! Settles the size of a board whose files leave it in doubt.

use super::{Placed, Reading};
use crate::diagnostic::{Code, Diagnostic, Entry, Setting};
use crate::runtime::limits;

pub(crate) const USUAL_SIZE: i64 = 100;

/// Whether a square board with this side is the least that has the square `largest`.
pub(crate) fn is_least_side(side: i64, largest: i64) -> bool {
    (1..=limits::SQUARES.into()).contains(&side)
        && ((side - 1).pow(2) + 1..=side.pow(2)).contains(&largest)
}

pub(crate) fn largest_square(jumps: &[(i64, i64)]) -> i64 {
    jumps.iter().map(|&(from, to)| from.max(to)).max().unwrap_or(0)
}

pub(crate) fn most_exceed(jumps: &[(i64, i64)], size: i64) -> bool {
    2 * jumps.iter().filter(|&&(from, to)| from.max(to) > size).count() > jumps.len()
}

/// The size of the board whose side this is, if the jumps are too large for it to be the size.
fn squared(jumps: &[(i64, i64)], side: i64) -> Option<i64> {
    let size = side.checked_mul(side).filter(|_| side > 0 && most_exceed(jumps, side))?;
    (size / 4..=size).contains(&largest_square(jumps)).then_some(size)
}

impl Reading<'_> {
    /// Among the numbers of a document that may be its size, takes those that suit its jumps.
    pub(crate) fn choose_size(&mut self) {
        let jumps = &self.collector.draft.jumps[self.current.first_jump..];
        let largest = largest_square(jumps);
        // A number far beyond every jump is more likely to be in pixels.
        let is_far = |size: i64, times: i64| largest > 0 && size / times > largest;
        let fill_board = jumps.len() >= 6 || is_least_side(USUAL_SIZE.isqrt(), largest);
        let is_near = |&(size, _): &Placed| !is_far(size, if fill_board { 3 } else { 100 });

        let sizes = self.current.sizes.iter().take(20).filter(|_| self.changes.size.is_none());
        let holds_jumps = |size| !most_exceed(jumps, size) || squared(jumps, size).is_some();
        let sizes: Vec<Placed> = sizes.copied().filter(|it| holds_jumps(it.0)).collect();
        let is_side = |side| sizes.iter().any(|other| squared(jumps, side) == Some(other.0));
        let near: Vec<_> = sizes.iter().filter(|it| is_near(it) && !is_side(it.0)).collect();

        let sides = self.current.rows.zip(self.current.columns);
        let area =
            sides.map(|((rows, at), (columns, _))| (rows.max(0).saturating_mul(columns), at));
        let area = area.filter(|&(size, _)| !is_far(size, 100));
        let finishes =
            self.current.finishes.iter().filter(|it| (1..=it.0).contains(&largest) && is_near(it));
        let finish = finishes
            .clone()
            .next()
            .filter(|first| finishes.clone().all(|it| it.0 == first.0))
            .copied();

        near.into_iter().for_each(|&(size, at)| self.set_size(size, at));
        match (area, finish, &sizes[..]) {
            _ if self.collector.draft.size.is_some() => {}
            (Some((size, at)), ..) => self.take_size(size, at, "its rows and columns"),
            (_, Some((size, at)), _) => self.take_size(size, at, "a name like that of a finish"),
            (.., &[(size, at), ..]) => {
                let message = format!("the size {size} is far past every jump, and may be pixels");
                let fault = Diagnostic::error(Code::NoSize, message);
                self.report(at, fault.cure_by(Setting::Size, "give the last square"));
            }
            _ => {}
        }
    }

    pub(crate) fn take_size(&mut self, size: i64, at: usize, source: &str) {
        self.set_size(size, at);
        self.collector.size_is_certain = true;
        self.current.unknown_keys.retain(|key| key.1 != at);
        let message = format!("the size was taken to be {size}, from {source}");
        self.assume_size(Code::AssumedSize, message);
    }

    pub(crate) fn settle_size(&mut self) {
        let draft = &self.collector.draft;
        let labelled = draft.labels.iter().map(|(square, _)| square);
        let marked = draft.roll_again.iter().chain(&draft.miss_turn).chain(labelled);
        let largest = marked.copied().fold(largest_square(&draft.jumps), i64::max);
        let (size, code, message) = match draft.size {
            // The size may be in what could not be read, or follow from it.
            None if self.collector.findings.errors() > 0 => {
                self.collector.draft.size = Some(limits::SQUARES.into());
                return;
            }
            _ if self.collector.size_is_certain || self.changes.size.is_some() => return,
            None if let Some(doubt) = self.doubt_of_size.take() => {
                self.collector.findings.push(doubt);
                return self.settle_size();
            }
            None if is_least_side(USUAL_SIZE.isqrt(), largest) => {
                let message = format!(
                    "no size is given, so it was taken to be {USUAL_SIZE}; \
                    the largest square named is {largest}"
                );
                (USUAL_SIZE, Code::AssumedSize, message)
            }
            None => return,
            Some(side) => {
                let Some(size) = squared(&draft.jumps, side) else { return };
                let message = format!(
                    "most jumps go beyond the size {side}, \
                    so that was taken as the side of a board of {size} squares"
                );
                (size, Code::SideLength, message)
            }
        };
        self.collector.draft.size = Some(size);
        self.assume_size(code, message);
    }

    pub(crate) fn assume_size(&mut self, code: Code, message: String) {
        if self.changes.size.is_none() {
            let warning = Diagnostic::warning(code, message).about(Entry::Setting(Setting::Size));
            let cure = "if that is wrong, give the number of the last square";
            self.collector.findings.push(warning.cure_by(Setting::Size, cure));
        }
    }
}
