//! Checks the cards of a deck.

use crate::diagnostic::words::{grouped, quoted};
use crate::diagnostic::{Code, Diagnostic, Entry, Findings};
use crate::game::Card;
use crate::runtime::limits;

pub(super) fn check_deck(cards: &[Card], findings: &mut Findings) {
    if cards.len() > limits::CARDS {
        let limit = grouped(limits::CARDS as u64);
        let message = format!("the deck has more than the limit of {limit} questions");
        let fault = Diagnostic::error(Code::Limit, message).cure("keep those for one lesson");
        return findings.push(fault.about(Entry::Card(limits::CARDS)));
    }
    for (index, card) in cards.iter().enumerate() {
        if let Some((code, cause, cure)) = fault_of(card) {
            let fault = Diagnostic::error(code, format!("question {} {cause}", index + 1));
            findings.push(fault.cure(cure).about(Entry::Card(index)));
        }
    }
}

fn fault_of(card: &Card) -> Option<(Code, String, &'static str)> {
    let is_blank = |text: &String| text.trim().is_empty();
    if is_blank(&card.text) || card.choices.iter().any(is_blank) {
        return Some((Code::BadValue, "has an empty text".into(), "fill it in, or take it out"));
    }
    if card.bytes() > limits::CARD_BYTES {
        let limit = grouped(limits::CARD_BYTES as u64);
        return Some((Code::Limit, format!("is past the limit of {limit} bytes"), "shorten it"));
    }
    if card.choices.len() > limits::CHOICES {
        let cause = format!("has more than the limit of {} choices", limits::CHOICES);
        return Some((Code::Limit, cause, "take some out"));
    }
    if card.choices.len() == 1 {
        return Some((
            Code::BadValue,
            "has only one choice".into(),
            "give it two or more, or none",
        ));
    }
    let answer = card.answer.as_ref().filter(|_| !card.choices.is_empty())?;
    if card.choices.contains(answer) {
        return None;
    }
    let cause = format!("has the answer {}, which is none of its choices", quoted(answer));
    Some((Code::BadValue, cause, "write it exactly as the right choice is written"))
}
