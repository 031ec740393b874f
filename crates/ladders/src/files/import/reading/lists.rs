//! Boards that are written as a number for every square: tracks, offsets and zigzag matrices.

use super::names::Order;
use super::{Pair, Reading};
use crate::diagnostic::{Code, Diagnostic, Setting};
use crate::game::Overshoot;

/// A number, and the byte where it stands.
pub(crate) type Placed = (i64, usize);

/// What stands on a square without a jump, in a matrix and in some tracks.
pub(crate) const NO_JUMP: i64 = -1;

impl Reading<'_> {
    /// An entry for each square from 0: where it sends a token, or how far.
    pub(in crate::files::import) fn track(&mut self, entries: &[Placed], at: usize) {
        let count = |plain: fn(i64) -> i64| {
            entries.iter().zip(0..).filter(|&(&(entry, _), square)| entry == plain(square)).count()
        };
        let own = count(|square| square);
        let none = count(|_| NO_JUMP);
        let zero = count(|_| 0);
        let next = count(|square| square + 1);
        let most = own.max(none).max(zero).max(next);
        let fault = if most < 2 || 3 * most < entries.len() {
            let message = format!(
                "these {} numbers are neither pairs, nor a track, nor offsets",
                entries.len()
            );
            let cure = "write pairs like [[3, 12], [17, 5]], or where each square from 0 leads, \
                like [0, 1, 5, 3, 4, 5]";
            Diagnostic::error(Code::BadValue, message).cure(cure)
        } else if most == next {
            Diagnostic::error(
                Code::BadValue,
                "this track begins with square 1, but a track begins with square 0",
            )
            .cure("put a 0 in front")
        } else {
            let are_offsets = most == zero && most > own;
            let size = entries.len() as i64 - 1;
            if most != own {
                let meaning = if are_offsets { "how far" } else { "where" };
                let message = format!(
                    "the list was taken to tell {meaning} each square from 0 to {size} sends a token"
                );
                self.report(
                    at,
                    Diagnostic::warning(Code::Assumed, message)
                        .cure("if that is wrong, write the jumps as pairs"),
                );
            }
            let jumps = entries.iter().zip(0i64..).map(|(&(entry, at), square)| match entry {
                _ if are_offsets => (square, (square.saturating_add(entry), at)),
                NO_JUMP => (square, (square, at)),
                _ => (square, (entry, at)),
            });
            return self.whole_board(size, at, jumps.filter(|&(square, (to, _))| to != square));
        };
        self.report(at, fault);
    }

    /// The board as it is printed: square 1 at the bottom left, and each row running the other way.
    pub(in crate::files::import) fn zigzag(&mut self, rows: &[Vec<Placed>], at: usize) {
        let width = rows[0].len();
        if let Some(row) = rows.iter().find(|row| row.len() != width) {
            let message = format!(
                "this row of the matrix has {} squares, but the first has {width}",
                row.len()
            );
            return self.report(
                row[0].1,
                Diagnostic::error(Code::BadValue, message)
                    .cure("give each square a number, with -1 for no jump"),
            );
        }
        let entries = rows.iter().rev().enumerate().flat_map(|(height, row)| {
            (0..width)
                .map(move |along| row[if height % 2 == 0 { along } else { width - 1 - along }])
        });
        let jumps = (1..).zip(entries).filter(|&(_, (to, _))| to != NO_JUMP);
        self.whole_board((rows.len() * width) as i64, at, jumps);
        self.has_zigzag = true;
    }

    /// A zigzag matrix comes from a programming puzzle, whose rules hold unless others were chosen.
    pub(crate) fn settle_rules(&mut self) {
        if !self.has_zigzag {
            return;
        }
        let mut assume = |setting, rule: &str| {
            let warning =
                Diagnostic::warning(Code::Assumed, format!("a zigzag matrix implies that {rule}"));
            self.collector
                .findings
                .push(warning.cure_by(setting, "if that is wrong, choose the rule"));
        };
        self.collector.draft.rules.start.get_or_insert_with(|| {
            assume(Setting::Start, "tokens start on square 1");
            1
        });
        self.collector.draft.rules.overshoot.get_or_insert_with(|| {
            assume(Setting::Overshoot, "a token stays put on a roll past the finish");
            Overshoot::Stay
        });
    }

    fn whole_board(&mut self, size: i64, at: usize, jumps: impl Iterator<Item = (i64, Placed)>) {
        self.set_size(size, at);
        self.collector.size_is_certain = true;
        jumps.for_each(|(from, (to, at))| {
            self.jump(Pair { kind: None, order: Order::FROM_TO, numbers: [from, to], at })
        });
    }
}

/// Rows of two are pairs, unless there are two of them.
pub(crate) fn is_zigzag(rows: &[Vec<Placed>]) -> bool {
    let is_wide = rows.len() >= 2 && rows.iter().all(|row| row.len() >= rows.len().min(3));
    is_wide && rows.iter().flatten().any(|&(entry, _)| entry == NO_JUMP)
}
