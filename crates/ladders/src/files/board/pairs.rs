//! The grammar of jumps in text: `3 12`, `3 -> 12, 8 -> 21`, `(3, 12)` or `from square 3 up to 12`.

use crate::files::cells::Cell;
use crate::files::document::{is_blank, offset};
use crate::files::names::is_among;
use crate::files::numbers;
use crate::runtime::limits;

/// The longer come before those that they begin with.
const ARROWS: [&str; 10] = ["-->", "->", "=>", "→", "–", "—", "-", ":", "=", ">"];

/// A number in a row, and what stands before it.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub value: i64,
    pub at: usize,
    /// The index of its cell.
    pub column: usize,
    pub follows_arrow: bool,
}

/// The numbers of a text, or `None` if it has anything but those and what may stand between them.
pub(super) fn numbers_in(text: &str) -> Option<Vec<Number>> {
    let mut numbers = Vec::new();
    add_numbers(&Cell { at: 0, text: text.into() }, 0, &mut numbers).then_some(numbers)
}

/// Adds the numbers of a cell, and tells whether the grammar has all of it.
pub(super) fn add_numbers(cell: &Cell, column: usize, numbers: &mut Vec<Number>) -> bool {
    if let Some(value) = numbers::whole(&cell.text) {
        numbers.push(Number { value, at: cell.at, column, follows_arrow: false });
        return true;
    }
    let first = numbers.len();
    let mut rest = cell.text.trim_end_matches('.');
    let mut follows_arrow = false;
    let mut is_in_brackets = false;
    while !rest.is_empty() && numbers.len() < limits::ROW_CELLS {
        let word = &rest[..rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len())];
        let digits = numbers::leading(rest);
        let may_be_arrow = numbers.len() > first && !follows_arrow;
        let arrow = ARROWS.iter().find(|arrow| rest.starts_with(*arrow)).copied();
        let length = if let Some(value) = numbers::whole(digits) {
            let at = cell.at + offset(&cell.text, rest);
            numbers.push(Number { value, at, column, follows_arrow });
            follows_arrow = false;
            digits.len()
        } else if may_be_arrow
            && let Some(arrow) = arrow.or(Some(word).filter(|it| is_among(it, "to")))
        {
            follows_arrow = true;
            arrow.len()
        } else if rest.starts_with('(') && !is_in_brackets {
            is_in_brackets = true;
            1
        } else if rest.starts_with(')') && numbers.last().is_some_and(|it| it.follows_arrow) {
            is_in_brackets = false;
            1
        } else if is_in_brackets && may_be_arrow && rest.starts_with(',') {
            follows_arrow = true;
            1
        } else if is_among(word, "square up down")
            || is_among(word, "from") && numbers.len() == first
        {
            word.len()
        } else if rest.starts_with([',', ';', '|']) && !follows_arrow {
            1
        } else {
            return false;
        };
        let next = rest[length..].trim_start_matches(is_blank);
        // In `17 -12`, the second number is how far the jump goes.
        let is_negative = next.len() < rest.len() - length && numbers::is_negative(next);
        if is_negative {
            return false;
        }
        rest = next;
    }
    rest.is_empty() && !follows_arrow && !is_in_brackets && numbers.len() > first
}

/// The numbers two by two, if it is plain which belong together. Among several pairs, each must have
/// an arrow, or else stand apart from the one before.
pub(super) fn paired(
    numbers: &[Number],
    is_apart: impl Fn(&Number, &Number) -> bool,
) -> Option<&[[Number; 2]]> {
    let (pairs, []) = numbers.as_chunks::<2>() else { return None };
    let have_arrows = pairs.iter().all(|[_, to]| to.follows_arrow);
    let are_apart = pairs.windows(2).all(|two| is_apart(&two[0][1], &two[1][0]));
    let is_chain = pairs.iter().any(|[from, _]| from.follows_arrow);
    (!pairs.is_empty() && !is_chain && (have_arrows || are_apart)).then_some(pairs)
}
