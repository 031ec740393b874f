//! Boards that are written as a number for every square: tracks, offsets and zigzag matrices.

use crate::diagnostic::{Code, Diagnostic, Setting};
use crate::files::reading::{Placed, Reading};
use crate::files::tree::{Node, Value};

/// What stands on a square without a jump, in a matrix and in some tracks.
const NO_JUMP: i64 = -1;

/// Whether a node is a list of numbers, or a matrix. Rows of two are pairs, unless there are two rows.
pub(super) fn is_one(node: &Node) -> bool {
    let Value::List(items) = &node.value else { return false };
    let is_wide = |row: &Node| is_numbers(row) && row.children().count() >= items.len().min(3);
    let is_matrix = items.len() > 1 && items.iter().all(is_wide);
    let mut entries = items.iter().flat_map(Node::children);
    is_numbers(node) && items.len() > 2 || is_matrix && entries.any(|it| entry(it).0 == NO_JUMP)
}

fn is_numbers(node: &Node) -> bool {
    let is_entry = |item: &Node| item.is_null() || item.whole().is_some();
    matches!(node.value, Value::List(_)) && node.children().all(is_entry)
}

fn entry(node: &Node) -> Placed {
    (node.whole().unwrap_or(NO_JUMP), node.at)
}

/// Reads a node that [`is_one`].
pub(super) fn read(reading: &mut Reading, node: &Node) {
    let entries = |list: &Node| list.children().map(entry).collect::<Vec<_>>();
    if is_numbers(node) {
        track(reading, &entries(node), node.at);
    } else {
        zigzag(reading, &node.children().map(entries).collect::<Vec<_>>(), node.at);
    }
}

/// An entry for each square: where it sends a token, or how far. Most squares have no jump, and what
/// they hold tells which it is.
fn track(reading: &mut Reading, entries: &[Placed], at: usize) {
    let count = |plain: fn(i64) -> i64| {
        entries.iter().zip(0..).filter(|&(&(entry, _), square)| entry == plain(square)).count()
    };
    let own = count(|square| square);
    let next = count(|square| square + 1);
    let zero = count(|_| 0);
    let most = own.max(next).max(zero).max(count(|_| NO_JUMP));
    if most < 2 || 3 * most < entries.len() {
        let message = "these numbers are neither pairs, nor a track, nor offsets";
        let cure = "write pairs like [[3, 12], [17, 5]], or where each square from 0 leads, \
            like [0, 1, 5, 3, 4, 5]";
        return reading.refuse(at, message.into(), cure);
    } else if most == next {
        let message = "this track begins with square 1, but a track begins with square 0";
        return reading.refuse(at, message.into(), "put a 0 in front");
    }

    let length = entries.len() as i64;
    let are_offsets = most == zero && most > own;
    let first_square = match reading.changes.size.or(reading.draft.size) {
        _ if most == own => 0,
        Some(size) if size == length && are_offsets => 1,
        Some(size) if size == length => {
            let message =
                "this track has no entry for square 0, so its squares may count from 0 or from 1";
            return reading.refuse(
                at,
                message.into(),
                "write the jumps as pairs, like [[3, 12], [17, 5]]",
            );
        }
        None if length % 10 == 0 => {
            let message =
                format!("these {length} entries may begin with square 0 or with square 1");
            let cure = "give the number of the last square";
            return reading
                .report(at, Diagnostic::error(Code::NoSize, message).cure_by(Setting::Size, cure));
        }
        _ => 0,
    };
    let size = length - 1 + first_square;
    if most != own {
        let meaning = if are_offsets { "how far" } else { "where" };
        let message = format!(
            "the list was taken to tell {meaning} each square from {first_square} to {size} sends a token"
        );
        reading.assume(at, message, "if that is wrong, write the jumps as pairs");
    }
    reading.set_size(size, at);
    for (&(entry, at), square) in entries.iter().zip(first_square..) {
        let to = match entry {
            _ if are_offsets => square.saturating_add(entry),
            NO_JUMP => square,
            _ => entry,
        };
        if to != square {
            reading.jump(None, square, to, at);
        }
    }
}

/// The board as it is printed: square 1 at the bottom left, and each row running the other way.
fn zigzag(reading: &mut Reading, rows: &[Vec<Placed>], at: usize) {
    let width = rows[0].len();
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        let message = format!("this row has {} squares, but the first has {width}", row.len());
        let cure = "give each square of the matrix a number, with -1 for no jump";
        return reading.refuse(row[0].1, message, cure);
    }
    reading.set_size((rows.len() * width) as i64, at);
    reading.has_zigzag = true;
    for (height, row) in rows.iter().rev().enumerate() {
        for along in 0..width {
            let square = (height * width + along + 1) as i64;
            let (to, at) = row[if height % 2 == 0 { along } else { width - 1 - along }];
            if to != NO_JUMP && to != square {
                reading.jump(None, square, to, at);
            }
        }
    }
}
