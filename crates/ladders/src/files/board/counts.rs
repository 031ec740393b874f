//! Numbers that count a file's jumps, as in a programming puzzle:
//!
//! ```text
//! [size]  count, and so many pairs  [count, and so many pairs]  [count, and so many players]
//! ```

use crate::diagnostic::Code;
use crate::diagnostic::words::counted;
use crate::files::names::Kind;
use crate::files::numbers;
use crate::files::reading::{Placed, Reading, several_boards};

/// A number that stands alone on its line.
pub(super) struct Lone {
    pub number: Placed,
    pub has_empty_cell: bool,
    /// How many of the document's jumps stand above it.
    pub jumps_above: usize,
    /// How many names stand below it.
    pub names: usize,
}

/// The first may be the size. Each of the others must count what follows it.
pub(super) fn read(reading: &mut Reading, lones: &[Lone]) {
    let all = reading.jumps().len();
    let ends = lones.iter().skip(1).map(|lone| lone.jumps_above).chain([all]);
    let mut kinds = Vec::new();
    // Once one list is counted, all must be. Otherwise half a jump could pass for a count.
    let mut counted_above = 0;
    for (index, (lone, end)) in lones.iter().zip(ends).enumerate() {
        let (number, at) = lone.number;
        let pairs = &reading.jumps()[lone.jumps_above..end];
        let ladders = pairs.iter().filter(|(from, to)| to > from).count();
        let kind = (ladders == pairs.len(), ladders == 0);
        if lone.jumps_above > counted_above && lone.names == 0 {
            let message = format!("{number} stands alone, where a jump has two squares");
            reading.refuse(at, message, "add the other square, or take the line out");
        } else if lone.names > 0 {
            check(reading, lone.number, lone.names, "player");
        } else if number == pairs.len() as i64 {
            kinds.push(kind);
            counted_above = end;
        } else if index > 0 {
            check(reading, lone.number, pairs.len(), "jump");
            counted_above = end;
        } else if numbers::YEARS.contains(&number) {
            doubt_size(reading, lone.number, "a year");
        } else if lone.has_empty_cell && lones.len() == 1 {
            doubt_size(reading, lone.number, "a jump that lacks a square");
        } else {
            reading.set_size(number, at);
        }
    }
    // One list may have both kinds. Of two, one has only ladders and the other only snakes.
    let is_one_board =
        matches!(kinds[..], [] | [_] | [(true, _), (_, true)] | [(_, true), (true, _)]);
    if !is_one_board {
        let sign = "it has more lists than one of ladders and one of snakes";
        reading.report(lones[0].number.1, several_boards(sign));
        // The first number may have counted the boards.
        reading.draft.size = None;
    }
}

fn doubt_size(reading: &mut Reading, (number, at): Placed, other: &str) {
    let cure =
        format!("write size {number} if it is the size, and otherwise mend it or take it out");
    reading.refuse(at, format!("{number} may be the size, or {other}"), &cure);
}

/// A first line such as `3 3` is read as the numbers of ladders and snakes, since it can be no jump.
pub(super) fn read_first_pair(reading: &mut Reading, [first, second]: [i64; 2], at: usize) {
    let below = reading.jumps().len().saturating_sub(usize::from(first != second));
    let adds_up = first.checked_add(second) == Some(below as i64);
    if first == second && adds_up {
        let message =
            format!("{first} and {second} were taken as the numbers of ladders and snakes");
        reading.assume(at, message, "if that is wrong, take the line out");
    } else if first == second {
        reading.jump(None, first, second, at);
    } else if adds_up {
        let message =
            format!("{first} and {second} may be a jump, or the numbers of ladders and snakes");
        let cure = format!("write {first} -> {second} for a jump, and otherwise take the line out");
        reading.error(at, Code::Conflict, message, &cure);
    }
}

/// Checks counts that have a name, such as `Snakes: 3`.
pub(super) fn check_claims(reading: &mut Reading) {
    let all = reading.jumps().len();
    let ladders = reading.jumps().iter().filter(|(from, to)| to > from).count();
    for (kind, claim) in std::mem::take(&mut reading.current.counts) {
        match kind {
            Some(Kind::Ladder) => check(reading, claim, ladders, "ladder"),
            Some(Kind::Snake) => check(reading, claim, all - ladders, "snake"),
            None => check(reading, claim, all, "jump"),
        }
    }
}

fn check(reading: &mut Reading, (claimed, at): Placed, listed: usize, noun: &str) {
    if claimed != listed as i64 {
        let message =
            format!("this says {claimed}, but the list has {}", counted(listed as u64, noun));
        reading.error(at, Code::Conflict, message, "correct the number or the list");
    }
}
