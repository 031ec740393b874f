//! Questions whose choices and answers stand on lines of their own. Moodle's Aiken format is one such:
//!
//! ```text
//! 1. Which gas do leaves take in?
//! A. Helium
//! B. Carbon dioxide
//! ANSWER: B
//! ```
//!
//! The numbers and the choices may be left out. An answer may also follow its question on the same
//! line, or stand in a numbered key at the end.

use super::Item;
use super::key::{self, AnswerFormat, lettered, numbered};
use super::names::{is_answer, is_key};
use super::text::without_bold;
use crate::diagnostic::words::quoted;
use crate::files::document::{offset, trim};
use crate::files::names::{is_among, squashed};
use crate::files::reading::Reading;
use crate::game::Card;

const CURE: &str =
    "write each question, then any choices like \"A. Neon\", then a line like \"Answer: A\"";

/// A line, with the byte where it begins.
type Placed = (usize, Line);

enum Line {
    /// Words after a number, or after `Q:`.
    Question(Option<usize>, String),
    Choice {
        index: usize,
        text: String,
        is_right: bool,
    },
    Answer(String),
    /// Like `Answers:`, above a numbered key.
    KeyHeading,
    /// A question, or more of one, or a title.
    Plain(String),
}

/// `None` if the text has no such answers or choices.
pub(super) fn items(reading: &mut Reading, text: &str) -> Option<Vec<Item>> {
    let lines = lines(text);
    let shows_shape = |two: &[Placed]| {
        matches!(
            (&two[0].1, &two[1].1),
            (_, Line::Answer(_))
                | (Line::Choice { index: 0, .. }, Line::Choice { index: 1, .. })
                | (Line::KeyHeading, Line::Question(Some(_), _))
        )
    };
    if !lines.windows(2).skip_while(|two| matches!(two[0].1, Line::KeyHeading)).any(shows_shape) {
        return None;
    }
    let key_begins = lines.iter().position(|(_, line)| matches!(line, Line::KeyHeading));
    let (questions, key) = lines.split_at(key_begins.unwrap_or(lines.len()));
    let mut items = gather(reading, questions);
    items.drain(..titles(&items, questions));
    read_key(reading, &mut items, key);
    check_shape(reading, &mut items);
    key::resolve(
        reading,
        &mut items,
        &[AnswerFormat::Letter, AnswerFormat::Text],
        Some(AnswerFormat::Letter),
    );
    Some(items)
}

fn lines(text: &str) -> Vec<Placed> {
    let mut lines = Vec::new();
    // `A:` begins an answer, unless `B:` shows it to be a choice.
    let has_colons = text.lines().any(|line| trim(line).starts_with("B:"));
    for written in text.lines().map(trim) {
        let at = offset(text, written);
        let line = without_bold(written);
        let line =
            ["- ", "* ", "• ", "> "].iter().find_map(|it| line.strip_prefix(it)).unwrap_or(&line);
        let (line, answer) = split_off_answer(line);
        let (line, choices) = split_off_choices(line);
        lines.extend(classify(line, has_colons).into_iter().chain(choices).map(|line| (at, line)));
        lines.extend(answer.map(|answer| (at, Line::Answer(answer.into()))));
    }
    lines
}

/// Parts a line like `3 + 4? (Answer: 7)`.
fn split_off_answer(line: &str) -> (&str, Option<&str>) {
    let Some((before, answer)) = line.split_once("Answer:").or(line.split_once("ANSWER:")) else {
        return (line, None);
    };
    if before.is_empty() || is_key(before) || trim(answer).is_empty() {
        return (line, None);
    }
    let answer =
        if before.ends_with('(') { answer.strip_suffix(')').unwrap_or(answer) } else { answer };
    (before.trim_end_matches([' ', '\t', '(', ',', '-', '–', '—', '→', '>']), Some(trim(answer)))
}

/// Parts a line like `Which is a gas? a) Iron b) Neon`.
fn split_off_choices(line: &str) -> (&str, Vec<Line>) {
    let (question, rest) = line.split_at(line.find("? ").map_or(line.len(), |at| at + 1));
    match choices(trim(rest)) {
        Some(choices) if choices.len() > 1 => (question, choices),
        _ => (line, Vec::new()),
    }
}

/// Empty lines, headings and explanations give nothing. Several choices may share a line.
fn classify(line: &str, has_colons: bool) -> Vec<Line> {
    let unheaded = trim(line.trim_start_matches('#'));
    let (name, words) = unheaded.split_once(':').unwrap_or((unheaded, ""));
    let words = unquoted(trim(words));
    let is_named = |names| unheaded.contains(':') && is_among(&squashed(name), names);

    if words.is_empty() && ["answers", "answerkey", "solutions", "key"].contains(&&*squashed(name))
    {
        return vec![Line::KeyHeading];
    }
    if let Some((number, words)) = numbered(unheaded.strip_prefix('Q').unwrap_or(unheaded)) {
        return vec![Line::Question(Some(number), words.into())];
    }
    if squashed(name) == "questions" {
        return Vec::new();
    }
    // As in `Q: Who?`, `Question 3: Who?` or a line that only says `Question 3`.
    if (is_named("q") || squashed(name) == "question") && !name.starts_with(char::is_numeric) {
        return vec![Line::Question(None, words.into())];
    }
    let is_heading =
        line.starts_with('#') && !unheaded.starts_with(char::is_lowercase) && !line.contains('?');
    let is_rule = line.chars().all(|c| "-=_*".contains(c));
    if is_heading || is_rule || is_named("explanation feedback hint option choice") {
        return Vec::new();
    }
    let names_answer = is_answer(name) || is_key(name) || is_named("a") && !has_colons;
    if names_answer && !words.is_empty() {
        return vec![Line::Answer(words.into())];
    }
    choices(line).unwrap_or_else(|| vec![Line::Plain(line.into())])
}

/// A star before a choice, or a tick after it, shows that it is right.
fn choices(line: &str) -> Option<Vec<Line>> {
    const TICKS: [&str; 5] = ["✓", "✔", "✅", "(correct)", "(Correct)"];
    let is_starred = line.starts_with('*');
    let line = line.trim_start_matches('*');
    let (first, mut rest) = lettered(line).filter(|(_, words)| !words.is_empty())?;
    let first_name = trim(&line[..offset(line, rest)]);
    let mut choices = Vec::new();
    for index in first..26 {
        let next_name = format!(" {} ", later_name(first_name, index + 1 - first));
        let (written, others) = rest.split_once(&next_name).unwrap_or((rest, ""));
        let ticked = TICKS.iter().find_map(|tick| trim(written).strip_suffix(tick));
        let is_right = is_starred && index == first || ticked.is_some();
        let text = trim(ticked.unwrap_or(written)).into();
        choices.push(Line::Choice { index, text, is_right });
        rest = others;
        if rest.is_empty() {
            break;
        }
    }
    Some(choices)
}

/// The name that comes some `steps` after one like `(a)`, which is `(c)` after two.
fn later_name(name: &str, steps: usize) -> String {
    let later = |c: char| if c.is_alphabetic() { char::from(c as u8 + steps as u8) } else { c };
    name.chars().map(later).collect()
}

/// Quotation marks that do not enclose all of a text are part of it.
fn unquoted(text: &str) -> &str {
    let within = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    within.filter(|within| !within.contains('"')).unwrap_or(text)
}

fn gather(reading: &mut Reading, lines: &[Placed]) -> Vec<Item> {
    let are_marked = lines.iter().any(|(_, line)| matches!(line, Line::Question(..)));
    let mut items = Vec::<Item>::new();
    for &(at, ref line) in lines {
        // An answer ends its question, but a ticked choice may have others after it.
        let last = items.last_mut().map(|item| &mut item.card);
        let open = last.filter(|card| card.answer.is_none() || matches!(line, Line::Choice { .. }));
        match (line, open) {
            (Line::Plain(text), Some(card)) if are_marked && card.choices.is_empty() => {
                if !card.text.is_empty() {
                    card.text.push('\n');
                }
                card.text += trim(text);
            }
            (Line::Question(_, text) | Line::Plain(text), _) => {
                items.push(Item { at, square: None, card: Card::new(text) });
            }
            (Line::Answer(text), Some(card)) => card.answer = Some(text.clone()),
            (Line::Choice { index, text, is_right }, Some(card))
                if *index == card.choices.len() && !(*is_right && card.answer.is_some()) =>
            {
                card.choices.push(text.clone());
                if *is_right {
                    card.answer = Some(char::from(b'A' + *index as u8).into());
                }
            }
            _ => reading.refuse(at, "this line does not fit the question above it".into(), CURE),
        }
    }
    items
}

/// How many of the first items are titles, which stand above the first question and ask nothing.
fn titles(items: &[Item], lines: &[Placed]) -> usize {
    let is_bare = |item: &Item| item.card.answer.is_none() && item.card.choices.is_empty();
    if let Some(&(first, _)) = lines.iter().find(|(_, line)| matches!(line, Line::Question(..))) {
        return items.iter().take_while(|item| item.at < first && is_bare(item)).count();
    }
    // With a key below them, all the questions are bare.
    let is_title = |first: &Item| is_bare(first) && !first.card.text.contains('?');
    usize::from(items.first().is_some_and(is_title) && !items.iter().all(is_bare))
}

/// The key has an answer for each question, in their order.
fn read_key(reading: &mut Reading, items: &mut [Item], key: &[Placed]) {
    let mut items = (1..).zip(items);
    for (at, line) in key.iter().skip(1) {
        match (line, items.next()) {
            (Line::Question(Some(number), answer), Some((place, item)))
                if *number == place && item.card.answer.is_none() =>
            {
                item.card.answer = Some(answer.clone());
            }
            _ => {
                let cure =
                    "number the answers 1, 2, 3 and so on, one on each line, as the questions are";
                return reading.refuse(*at, "this line of the key fits no question".into(), cure);
            }
        }
    }
}

/// Either every question has an answer, or none has. Otherwise a slip would make a question of an answer.
fn check_shape(reading: &mut Reading, items: &mut [Item]) {
    let has_answers = items.iter().any(|item| item.card.answer.is_some());
    for Item { at, card, .. } in items {
        if card.answer.is_none() && (has_answers || card.choices.is_empty()) {
            let what = if has_answers { "answer" } else { "choices" };
            reading.refuse(
                *at,
                format!("{} has no {what}, though other questions have", quoted(&card.text)),
                CURE,
            );
        }
    }
}
