//! Moodle's GIFT format: multiple choice, true or false, short answers and essays.
//!
//! A question is a paragraph like `::Title:: Who? {=Right ~Wrong #Feedback}`. A backslash takes the
//! meaning from a mark. See <https://docs.moodle.org/en/GIFT_format>.

use super::{Item, html};
use crate::files::document::{offset, trim};
use crate::files::reading::Reading;
use crate::game::Card;

/// What is wrong with a question, and the cure.
type Fault = (&'static str, &'static str);

/// Whether some braces hold what only GIFT puts there.
pub(super) fn is_gift(text: &str) -> bool {
    text.split('{').skip(1).any(|rest| {
        let Some((inside, after)) = rest.split_once('}') else { return false };
        // In `Is {F} a set?`, the braces are part of the question.
        let ends_line = trim(after.lines().next().unwrap_or_default()).is_empty();
        let is_number = inside.strip_prefix('#').is_some_and(|it| it.starts_with(char::is_numeric));
        trim(inside).starts_with(['=', '~']) || is_number || ends_line && truth(inside).is_some()
    })
}

pub(super) fn items(reading: &mut Reading, text: &str) -> Vec<Item> {
    let is_comment = |line: &&str| line.starts_with("//") || line.starts_with("$CATEGORY:");
    let mut lines = text.lines().map(trim).filter(|line| !is_comment(line)).peekable();
    let mut items = Vec::new();
    while let Some(&first) = lines.peek() {
        let paragraph: Vec<&str> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
        if paragraph.is_empty() {
            continue;
        }
        let at = offset(text, first);
        match card(&paragraph.join(" ")) {
            Ok(card) => items.push(Item { at, square: None, card }),
            Err((cause, cure)) => reading.refuse(at, cause.into(), cure),
        }
    }
    items
}

fn card(paragraph: &str) -> Result<Card, Fault> {
    let title = paragraph.strip_prefix("::").and_then(|rest| split(rest, "::"));
    let paragraph = title.map_or(paragraph, |(_, rest)| trim(rest));
    let lacks_braces = ("this question has no answers in braces", "end it like {=right ~wrong}");
    let (before, rest) = split(paragraph, "{").ok_or(lacks_braces)?;
    let (inside, after) = split(rest, "}").ok_or(lacks_braces)?;
    if split(after, "{").is_some() {
        return Err((
            "this question has two lists of answers",
            "put an empty line between questions",
        ));
    }
    // Answers in the middle of a sentence stand for a missing word.
    let gap = if trim(after).is_empty() { "" } else { "_____" };
    let is_html = before.starts_with("[html]");
    let text = |written: &str| plain_text(written, is_html);
    let mut card = Card::new(text(&format!("{before}{gap}{after}")));

    let inside = trim(split(inside, "####").map_or(inside, |(answers, _)| answers));
    if let Some(is_true) = truth(inside) {
        card.choices = vec!["True".into(), "False".into()];
        card.answer = Some(if is_true { "True" } else { "False" }.into());
    } else if let Some(number) = inside.strip_prefix('#') {
        let first = answers(number).into_iter().find(|answer| answer.is_right);
        card.answer = first.map(|answer| answer.text.replace(':', " ± "));
    } else if !inside.is_empty() {
        let answers = answers(inside);
        let has_choices = split(inside, "~").is_some();
        if !has_choices && inside.contains("->") {
            return Err(("a card cannot hold a matching question", "make a question of each pair"));
        }
        // Several short answers are spellings of one.
        let mut right = answers.iter().filter(|answer| answer.is_right);
        card.answer = right.next().map(|answer| text(answer.text));
        if card.answer.is_none() || has_choices && right.next().is_some() {
            return Err((
                "this question has no single right answer",
                "put = before one, and ~ before the others",
            ));
        }
        if has_choices {
            card.choices = answers.iter().map(|answer| text(answer.text)).collect();
        }
    }
    Ok(card)
}

struct Answer<'a> {
    text: &'a str,
    is_right: bool,
}

/// Each begins with `=` or `~`, perhaps with a weight like `%50%`, and may end with feedback.
fn answers(mut rest: &str) -> Vec<Answer<'_>> {
    let mut answers = Vec::new();
    while !trim(rest).is_empty() {
        rest = trim(rest);
        let is_marked_wrong = rest.starts_with('~');
        let body = rest.strip_prefix(['=', '~']).unwrap_or(rest);
        let end = unescaped(body).find(|&at| body[at..].starts_with(['=', '~']));
        let written;
        (written, rest) = body.split_at(end.unwrap_or(body.len()));
        let written = without_feedback(written);
        let weighted = written.strip_prefix('%').and_then(|rest| rest.split_once('%'));
        answers.push(match weighted {
            Some((weight, text)) => Answer { text: trim(text), is_right: weight == "100" },
            None => Answer { text: written, is_right: !is_marked_wrong },
        });
    }
    answers
}

fn truth(inside: &str) -> Option<bool> {
    match without_feedback(inside) {
        "T" | "TRUE" | "True" | "true" => Some(true),
        "F" | "FALSE" | "False" | "false" => Some(false),
        _ => None,
    }
}

fn without_feedback(answer: &str) -> &str {
    trim(split(answer, "#").map_or(answer, |(answer, _)| answer))
}

/// The bytes at which a character begins that has no backslash before it.
fn unescaped(text: &str) -> impl Iterator<Item = usize> {
    let mut is_escaped = false;
    text.char_indices().filter_map(move |(at, c)| {
        let was_escaped = is_escaped;
        is_escaped = c == '\\' && !was_escaped;
        (!was_escaped).then_some(at)
    })
}

/// What stands before and after the first `mark` that is not escaped.
fn split<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let at = unescaped(text).find(|&at| text[at..].starts_with(mark))?;
    Some((&text[..at], &text[at + mark.len()..]))
}

fn plain_text(written: &str, is_html: bool) -> String {
    let formats = ["[html]", "[moodle]", "[plain]", "[markdown]"];
    let written = formats.iter().find_map(|it| written.strip_prefix(it)).unwrap_or(written);
    let mut text = String::new();
    let mut chars = written.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|&next| c == '\\' && "~=#{}:\\n".contains(next));
        text.push(if escaped == Some('n') { '\n' } else { escaped.unwrap_or(c) });
    }
    if is_html || text.contains("</") { html::to_text(&text) } else { trim(&text).into() }
}
