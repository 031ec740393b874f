//! Boards that are written as a number for every square: tracks, offsets and zigzag matrices.

use super::Reading;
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
        if most < 2 || 3 * most < entries.len() {
            let message = "these numbers are neither pairs, nor a track, nor offsets";
            let cure = "write pairs like [[3, 12], [17, 5]], or where each square from 0 leads, \
                like [0, 1, 5, 3, 4, 5]";
            return self.bad_value(at, message, cure);
        } else if most == next {
            let message = "this track begins with square 1, but a track begins with square 0";
            return self.bad_value(at, message, "put a 0 in front");
        }
        let are_offsets = most == zero && most > own;
        if most != own {
            let meaning = if are_offsets { "how far" } else { "where" };
            let size = entries.len() - 1;
            let message = format!(
                "the list was taken to tell {meaning} each square from 0 to {size} sends a token"
            );
            self.assume(at, message, "if that is wrong, write the jumps as pairs");
        }
        let squares = entries.iter().zip(0i64..).map(|(&(entry, at), square)| match entry {
            _ if are_offsets => (square, (square.saturating_add(entry), at)),
            NO_JUMP => (square, (square, at)),
            _ => (square, (entry, at)),
        });
        self.whole_board(entries.len() - 1, at, squares);
    }

    /// The board as it is printed: square 1 at the bottom left, and each row running the other way.
    pub(in crate::files::import) fn zigzag(&mut self, rows: &[Vec<Placed>], at: usize) {
        let width = rows[0].len();
        if let Some(row) = rows.iter().find(|row| row.len() != width) {
            let message = format!("this row has {} squares, but the first has {width}", row.len());
            let cure = "give each square of the matrix a number, with -1 for no jump";
            return self.bad_value(row[0].1, message, cure);
        }
        let entries = rows.iter().rev().enumerate().flat_map(|(height, row)| {
            (0..width)
                .map(move |along| row[if height % 2 == 0 { along } else { width - 1 - along }])
        });
        let leads_to = |(square, (to, at))| (square, (if to == NO_JUMP { square } else { to }, at));
        self.whole_board(rows.len() * width, at, (1..).zip(entries).map(leads_to));
        self.has_zigzag = true;
    }

    /// A zigzag matrix comes from a programming puzzle, whose rules hold unless others were chosen.
    pub(crate) fn settle_rules(&mut self) {
        if !self.has_zigzag {
            return;
        }
        let findings = &mut self.collector.findings;
        let mut assume = |setting, rule: &str| {
            let message = format!("a zigzag matrix implies that {rule}");
            let warning = Diagnostic::warning(Code::Assumed, message);
            findings.push(warning.cure_by(setting, "if that is wrong, choose the rule"));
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

    /// Each square comes with where it leads.
    fn whole_board(&mut self, size: usize, at: usize, all: impl Iterator<Item = (i64, Placed)>) {
        self.set_size(size as i64, at);
        self.collector.size_is_certain = true;
        for (from, (to, at)) in all {
            // A `null` is no number, and must not use the next one.
            self.ledger.use_text(at, 2);
            if from != to {
                self.collector.jump(None, from, to, at);
            }
        }
    }
}

/// Rows of two are pairs, unless there are two of them.
pub(crate) fn is_zigzag(rows: &[Vec<Placed>]) -> bool {
    let is_wide = rows.len() >= 2 && rows.iter().all(|row| row.len() >= rows.len().min(3));
    is_wide && rows.iter().flatten().any(|&(entry, _)| entry == NO_JUMP)
}
