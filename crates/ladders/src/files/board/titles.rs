//! The titles that stand above a board's rows. What may be a jump or a header is no title.

use super::unknown;
use crate::files::names::{Meaning, is_among, is_square, jumps_named, words};
use crate::files::numbers;
use crate::files::reading::USUAL_SIZE;

pub(super) fn is_title(text: &str) -> bool {
    let is_misspelt = words(text).count() == 1 && unknown::resembled(text).is_some();
    let is_header = words(text).count() == 2 && words(text).any(names_a_column);
    !is_misspelt && !is_header && !may_be_a_jump(text) && !text.contains('=')
}

/// Like `Snakes and Ladders`, which is a title and no heading.
pub(super) fn names_the_game(text: &str) -> bool {
    words(text).filter_map(jumps_named).count() > 1
}

/// Like `Square` or `Start`.
pub(super) fn names_a_column(name: &str) -> bool {
    is_square(name) || matches!(Meaning::of_column(name), Meaning::End(..))
}

/// Like `Wormhole 17-5` or `Ladder at 4 goes to 14`, but not `Week 3, 2024`.
fn may_be_a_jump(text: &str) -> bool {
    let parts = text.split(' ').filter(|part| !numbers::is_year(part) && !numbers::is_date(part));
    let text = parts.collect::<Vec<_>>().join(" ");
    let names_a_kind = words(&text).filter_map(jumps_named).count() == 1;
    let leads_somewhere = words(&text).any(|word| is_among(word, "to"));
    let has_two_numbers = numbers::count(&text) > 1;
    numbers::has_two_together(&text) || has_two_numbers && (names_a_kind || leads_somewhere)
}

/// Like `First to 120 wins` or `A board of 12 x 12`.
pub(super) fn names_another_size(text: &str) -> bool {
    let size_in = |word: &str| {
        let number = numbers::whole(word).filter(|size| (90..1000).contains(size));
        numbers::area(word).or(number)
    };
    let text = text.replace(" × ", "x").replace(" x ", "x");
    let mut sizes = text.split(|c: char| !c.is_alphanumeric() && c != '×').filter_map(size_in);
    sizes.any(|size| size != USUAL_SIZE)
}
