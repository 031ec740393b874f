//! Tells which choice a bank's answers name. All of one file's do it in the same way.

use super::Item;
use crate::diagnostic::words::quoted;
use crate::files::document::trim;
use crate::files::numbers;
use crate::files::reading::Reading;
use crate::game::Card;

/// The way in which an answer names its choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnswerFormat {
    Text,
    Letter,
    /// Counted from 1.
    Number,
    /// Counted from 0, as programs do.
    Index,
}

/// Turns each answer into the text of its choice. Where several of the `formats` fit and disagree, the
/// `likeliest` decides, if there is one.
pub(super) fn resolve(
    reading: &mut Reading,
    items: &mut [Item],
    formats: &[AnswerFormat],
    likeliest: Option<AnswerFormat>,
) {
    let has_key = |item: &&mut Item| item.card.answer.is_some() && !item.card.choices.is_empty();
    let items: Vec<&mut Item> = items.iter_mut().filter(has_key).collect();
    let fitted =
        |way: AnswerFormat| items.iter().filter(|item| way.choice(&item.card).is_some()).count();
    let most = formats.iter().map(|&way| fitted(way)).max().unwrap_or(0);
    let mut best: Vec<AnswerFormat> =
        formats.iter().copied().filter(|&way| fitted(way) == most).collect();
    if let Some(way) = likeliest.filter(|way| best.contains(way)) {
        best = vec![way];
    }
    for Item { at, card, .. } in items {
        let written = quoted(card.answer.as_deref().unwrap_or_default());
        let named: Vec<&String> = best.iter().filter_map(|way| way.choice(card)).collect();
        let Some(&first) = named.first() else {
            let message = format!("the answer {written} names no single choice of this question");
            let cure = "give one right choice, in the same way for all: by its letter, its number or its text";
            reading.refuse(*at, message, cure);
            card.answer = None;
            continue;
        };
        if let Some(other) = named.iter().find(|&&other| other != first) {
            let message =
                format!("the answer {written} may mean {} or {}", quoted(first), quoted(other));
            let cure = "head the answers \"correct number\" if 1 is the first choice, \
                \"correct index\" if 0 is, or else \"correct letter\" or \"correct text\"";
            reading.refuse(*at, message, cure);
        } else if best == [AnswerFormat::Letter]
            && formats.contains(&AnswerFormat::Text)
            && card.choices.iter().any(|choice| choice != first && card.is_right(choice))
        {
            // Vitamins, notes and Roman numerals are choices that look like the letters of choices.
            let message =
                format!("the answer {written} was taken as the letter of {}", quoted(first));
            reading.assume(
                *at,
                message,
                "to leave no doubt, write the letter and the choice, like \"A) C\"",
            );
        }
        card.answer = Some(first.clone());
    }
}

impl AnswerFormat {
    fn choice(self, Card { choices, answer, .. }: &Card) -> Option<&String> {
        let answer = answer.as_deref()?;
        let index = match self {
            Self::Text => {
                let is_alike = |choice: &&String| choice.to_lowercase() == answer.to_lowercase();
                return choices.iter().find(|it| *it == answer).or(choices.iter().find(is_alike));
            }
            Self::Letter => {
                let name = without_noun(answer);
                let (index, text) = lettered(name).or_else(|| Some((letter(name)?, "")))?;
                // Words after the letter must not be those of another choice.
                let named = choices.iter().position(|it| !it.is_empty() && it == text);
                let names_other = named.is_some_and(|it| it != index);
                (!names_other).then_some(index)?
            }
            Self::Number => {
                usize::try_from(numbers::whole(without_noun(answer))?).ok()?.checked_sub(1)?
            }
            Self::Index => usize::try_from(numbers::whole(answer)?).ok()?,
        };
        choices.get(index).filter(|choice| !choice.is_empty())
    }
}

/// The `B` of `Option B`, or the `2` of `answer_2`.
fn without_noun(answer: &str) -> &str {
    let after = |noun: &str| {
        let (first, rest) = answer.split_at_checked(noun.len())?;
        first.eq_ignore_ascii_case(noun).then(|| rest.trim_start_matches([' ', '_']))
    };
    ["option", "choice", "answer"].into_iter().find_map(after).unwrap_or(answer)
}

/// 0 for `A` or `a`, and so on.
pub(super) fn letter(text: &str) -> Option<usize> {
    let &[letter] = text.as_bytes() else { return None };
    letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_lowercase() - b'a'))
}

/// The index and the words of `B. Neon`, `b) Neon` or `(B) Neon`.
pub(super) fn lettered(text: &str) -> Option<(usize, &str)> {
    let (name, words) = text.strip_prefix('(').unwrap_or(text).split_once(['.', ')', ':'])?;
    Some((letter(name)?, trim(words)))
}

/// The number and the words of `3. Neon` or `3) Neon`. `3.5` is a decimal, and not item 3.
pub(super) fn numbered(text: &str) -> Option<(usize, &str)> {
    let (number, words) = text.split_once(['.', ')'])?;
    let is_decimal = words.starts_with(|c: char| c.is_ascii_digit());
    Some((number.parse().ok().filter(|_| !is_decimal)?, trim(words)))
}

/// Takes off `A.`, `B.` or `1.`, `2.` if every choice has its own, since a card has letters of its own.
pub(super) fn strip_names(choices: &mut Vec<String>) {
    let words = |(index, choice): (usize, &String)| {
        let by_number = numbered(choice).map(|(number, words)| (number.wrapping_sub(1), words));
        let (named, words) = lettered(choice).or(by_number)?;
        (named == index && !words.is_empty()).then(|| words.to_owned())
    };
    if let Some(stripped) = choices.iter().enumerate().map(words).collect() {
        *choices = stripped;
    }
}
