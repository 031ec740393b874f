//! Reads a row that no header explains, such as `3 12`, `SNAKE=17,5` or `Ladder from 3 to 12`.

use std::mem::{swap, take};

use crate::files::common::{Cell, Kind, Malformed, check_length, numbers};
use crate::files::import::reading::{End, Name, Order, Pair, is_other_thing, words};
use crate::files::import::tokens::{Token, Tokens};

/// What may stand between numbers. A slash may not, since it would make a pair of a date.
const MARKS: &str = ",;:=-–—>→⇒➔➜⟶↑↓↗↘()[]{}|\"'*•._#";

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub value: i64,
    pub at: usize,
    end: Option<End>,
    /// The latest kind that was named before it.
    kind: Option<Kind>,
    /// Whether what stands before it is the same as what stands before the previous number.
    is_spaced_alike: bool,
    follows_plural: bool,
}

/// It is used again for each row, to save allocating.
#[derive(Default)]
pub(super) struct Phrase {
    /// Those before the first word that is not known.
    pub numbers: Vec<Number>,
    /// The latest word since the last number that is of jumps or their ends.
    latest: Name,
    pub kind: Option<Kind>,
    /// Which way it goes, if it is two numbers with a dash between them and a word after them.
    pub noted: Option<Kind>,
    gap: String,
    earlier_gap: String,
    pub has_words: bool,
    /// Whether its words make its numbers something else, as in `Numbers 1 to 100` or `at 4, up 10`.
    is_of_other_things: bool,
    /// Whether the latest word is `up` or `down`.
    is_distance: bool,
    /// Whether some word is of jumps or their ends.
    is_of_jumps: bool,
    has_square: bool,
    /// Whether it speaks of several jumps, or of squares.
    pub plural: bool,
    pub squares: bool,
    /// Whether it goes on with more than a note.
    pub is_unclear: bool,
}

impl Phrase {
    pub(super) fn scan(&mut self, cells: &[Cell]) -> Result<(), Malformed> {
        let mut numbers = take(&mut self.numbers);
        let mut gap = take(&mut self.gap);
        let earlier_gap = take(&mut self.earlier_gap);
        numbers.clear();
        gap.clear();
        *self = Self { numbers, gap, earlier_gap, ..Self::default() };
        for (index, cell) in cells.iter().enumerate() {
            let before = self.numbers.len();
            if let Some(note) = self.cell(cell)? {
                // In `3,17 May` the words belong to a number, but in `3 17 the big one` they do not.
                let stands_apart = self.numbers.len() == before
                    || before == 0
                        && cell.text[..cell.text.len() - note.len()].ends_with([' ', '(']);
                let later = cells[index + 1..].iter().map(|cell| &*cell.text);
                let more: usize = later.chain([note]).map(numbers::count).sum();
                let is_comment = note.starts_with("# ") || note.starts_with("//");
                self.is_unclear =
                    !is_comment && (self.numbers.len() < 2 || !stands_apart || more > 1);
                break;
            }
            self.gap.push('\t');
        }
        Ok(())
    }

    /// Returns the rest of the cell from the first thing that is not understood.
    fn cell<'a>(&mut self, cell: &'a Cell) -> Result<Option<&'a str>, Malformed> {
        let text = &*cell.text;
        if let Some(number) = numbers::whole(text) {
            return self.number(number, cell.at).map(|()| None);
        }
        for (at, written, token) in (Tokens { text, at: 0 }) {
            let is_understood = match token {
                Token::Number(number) if !numbers::has_thousands(text) => {
                    self.number(number, cell.at + at)?;
                    true
                }
                Token::Number(_) | Token::Odd => false,
                Token::Word => !self.ends_range(&text[at..]) && self.word(written),
                Token::Mark(mark) => {
                    self.gap.push(mark);
                    mark == '\n' || MARKS.contains(mark) && !text[at..].starts_with("# ")
                }
            };
            if !is_understood {
                return Ok(Some(&text[at..]));
            }
        }
        Ok(None)
    }

    /// Whether the `rest` of a row shows that its numbers are a range, as in `2-4 players`.
    fn ends_range(&mut self, rest: &str) -> bool {
        let [low, high] = self.numbers[..] else { return false };
        let has_dash = ["-", "–", "—", "to"].contains(&&*self.earlier_gap);
        if !has_dash
            || !self.gap.is_empty()
            || self.kind.is_some()
            || Name::of(rest).kind().is_some()
        {
            return false;
        }
        self.noted = Some(if low.value < high.value { Kind::Ladder } else { Kind::Snake });
        // `3-12 player climbs` has a note.
        let is_unit = |unit: &str| {
            is_other_thing(unit) && (unit.ends_with(['s', 'S']) || words(rest).count() == 1)
        };
        self.is_of_other_things |=
            low.value < high.value && words(rest).next().is_some_and(is_unit);
        self.is_of_other_things
    }

    fn number(&mut self, value: i64, at: usize) -> Result<(), Malformed> {
        let follows_plural = self.latest.plural;
        let is_spaced_alike = self.gap == self.earlier_gap;
        self.numbers.push(Number {
            value,
            at,
            end: self.latest.end(),
            kind: self.kind,
            is_spaced_alike,
            follows_plural,
        });
        swap(&mut self.gap, &mut self.earlier_gap);
        self.gap.clear();
        let is_square = self.numbers.len() == 1 && self.has_square && !self.squares;
        self.is_of_other_things |= self.is_distance && self.numbers.len() > 1
            || self.has_words && !self.is_of_jumps && !is_square;
        self.latest = Name::default();
        self.is_distance = false;
        check_length(self.numbers.len(), self.numbers[0].at)
    }

    /// Returns whether it is known.
    fn word(&mut self, word: &str) -> bool {
        let name = Name::of_kind(word.trim_end_matches(|c: char| c.is_ascii_digit()));
        // A title such as `Snakes and Ladders 2` names both kinds before any number.
        let is_title = self.numbers.is_empty()
            && name.kind().zip(self.kind).is_some_and(|(new, old)| new != old);
        if name.unknown > 0 || is_title {
            return false;
        }
        if name.has_end() || name.jumps {
            self.latest = name;
            self.is_of_jumps = true;
        }
        self.kind = name.kind().or(self.kind);
        self.gap.push_str(word);
        self.has_words = true;
        self.is_distance = ["up", "down"].iter().any(|way| word.eq_ignore_ascii_case(way));
        self.has_square |= name.square;
        self.plural |= name.plural;
        self.squares |= name.square && word.ends_with(['s', 'S']);
        true
    }

    /// The jumps that the numbers after the first `skipped` make, if all are clear. The `kind` and
    /// `order` hold where the row names none.
    pub(super) fn pairs(
        &self,
        skipped: usize,
        kind: Option<Kind>,
        order: Order,
    ) -> Option<impl Iterator<Item = Pair>> {
        let numbers = self.numbers.get(skipped..)?;
        let (pairs @ [_, ..], []) = numbers.as_chunks::<2>() else { return None };
        let order_of = move |[first, second]: &[Number; 2]| match (first.end, second.end) {
            // As in `9 ladders, 10 snakes`.
            _ if second.follows_plural => None,
            (None, None) => Some(order),
            // As in `from,4,98`, a row of a table that lies on its side.
            (Some(_), None) if first.kind.is_none() => None,
            (one, other) => {
                Order::of(one.or(other.map(End::other))?, other.or(one.map(End::other))?)
            }
        };
        // `3-12, 17-5` is two pairs, but `3 12 17 5` may be anything.
        let is_grouped = numbers.iter().skip(2).all(|number| !number.is_spaced_alike);
        let is_clear = !self.is_unclear
            && !self.is_of_other_things
            && pairs.iter().all(|pair| order_of(pair).is_some());
        let last_kind = self.kind.filter(|_| pairs.len() == 1);
        (is_grouped && is_clear).then(|| {
            pairs.iter().filter_map(move |pair @ [first, second]| {
                Some(Pair {
                    kind: first.kind.or(last_kind).or(kind),
                    order: order_of(pair)?,
                    numbers: [(first.value, first.at), (second.value, second.at)],
                    at: first.at,
                })
            })
        })
    }
}

/// The jumps in a text such as `34-7` or `3 to 12, 8 to 15`, if that is all that it holds.
pub(crate) fn pairs_in(text: &str, at: usize, kind: Option<Kind>) -> Option<Vec<Pair>> {
    let mut phrase = Phrase::default();
    phrase.scan(&[Cell { at, text: text.into() }]).ok()?;
    Some(phrase.pairs(0, kind, Order::FROM_TO)?.collect())
}
