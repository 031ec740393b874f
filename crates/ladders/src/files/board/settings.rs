//! All that a file says but its jumps: the format, name, size, marks, labels, answers, deck, print and rules.

use serde_json::Value as Json;

use crate::diagnostic::words::{quoted, suggest};
use crate::diagnostic::{Code, Diagnostic, Entry, Error};
use crate::files::document::Malformed;
use crate::files::names::Key;
use crate::files::numbers;
use crate::files::reading::{Placed, Reading};
use crate::files::schema::FORMAT;
use crate::files::tree::{Member, Node, Value};
use crate::game::rules::{Form, Rule};
use crate::game::{Card, Draft, Label, Print, RuleOverrides};

const AS_TEXT: &str = "it as text, in quotes";

/// Every released format has the same keys as the newest, or fewer.
pub(super) fn format(reading: &mut Reading, node: &Node) -> Result<(), Malformed> {
    let fault = match node.whole() {
        _ if node.is_null() => return Ok(()),
        Some(format) if format > FORMAT.into() => {
            let message = format!(
                "this file has format {format}, and this version reads up to format {FORMAT}"
            );
            Diagnostic::error(Code::NewerFormat, message).cure("update ladders")
        }
        Some(1..) => {
            reading.current.has_format = true;
            reading.current.has_board = true;
            reading.may_assume_size = false;
            return Ok(());
        }
        _ => {
            let message = format!("format cannot be {}", node.describe());
            Diagnostic::error(Code::BadValue, message).cure(format!("write the number {FORMAT}"))
        }
    };
    Err(Malformed { at: node.at, fault })
}

pub(super) fn read(reading: &mut Reading, key: Key, member: &Member) {
    reading.current.has_board |= !matches!(key, Key::Name);
    match key {
        // It is read before all else.
        Key::Format => {}
        Key::Name => name(reading, member),
        Key::Size => size(reading, member),
        Key::Finish => {
            size(reading, member);
            reading.doubt_size(format!("{} was taken to be the size", quoted(&member.key)));
        }
        Key::Rows => reading.current.rows = side(reading, member),
        Key::Columns => reading.current.columns = side(reading, member),
        Key::RollAgain => marks(reading, member, |draft| &mut draft.roll_again),
        Key::MissTurn => marks(reading, member, |draft| &mut draft.miss_turn),
        Key::Labels => texts(reading, "label", member, |square, text| Label::on(square, text)),
        Key::Answers => {
            texts(reading, "answer", member, |square, text| Label::answer_on(square, text))
        }
        Key::Questions => deck(reading, member),
        Key::Print => print(reading, member),
        Key::Rule(it) => rule(reading, it, member),
    }
}

fn name(reading: &mut Reading, Member { key, at, node }: &Member) {
    let Some(name) = node.text() else { return reading.mistyped(key, node, AS_TEXT) };
    if *reading.draft.name.get_or_insert_with(|| name.to_string()) != name {
        reading.given_twice(key, *at);
    }
}

/// `30`, `30 squares` or `5x6`.
fn size(reading: &mut Reading, Member { key, at, node }: &Member) {
    let text = node.text().unwrap_or_default().to_lowercase();
    let size = numbers::area(&text).or(numbers::whole(text.trim_end_matches("squares")));
    match size {
        Some(size) => reading.set_size(size, *at),
        None => reading.mistyped(key, node, "one whole number"),
    }
}

fn side(reading: &mut Reading, Member { key, at, node }: &Member) -> Option<Placed> {
    let side = node.whole().filter(|&side| side > 0);
    if side.is_none() {
        reading.mistyped(key, node, "one whole number");
    }
    Some((side?, *at))
}

/// Rows and columns give the size, unless it is given. Then columns alone only say how it is drawn.
pub(super) fn multiply_sides(reading: &mut Reading) {
    match (reading.current.rows, reading.current.columns) {
        (Some((rows, at)), Some((columns, _))) => {
            reading.set_size(rows.saturating_mul(columns), at)
        }
        (Some(_), None) | (None, Some(_)) => reading.may_assume_size = false,
        (None, None) => {}
    }
}

fn marks(
    reading: &mut Reading,
    Member { key, node, .. }: &Member,
    list: fn(&mut Draft) -> &mut Vec<i64>,
) {
    let items = match &node.value {
        Value::List(items) => items.to_vec(),
        _ => node.listed().children().cloned().collect(),
    };
    for item in &items {
        match item.whole() {
            Some(square) if reading.admit(Entry::Mark(square), item.at) => {
                list(&mut reading.draft).push(square)
            }
            Some(_) => {}
            None => reading.mistyped(&format!("a square of {key}"), item, "a whole number"),
        }
    }
}

/// Labels or answers, as the `noun` says.
fn texts(
    reading: &mut Reading,
    noun: &str,
    Member { key, node, .. }: &Member,
    label: fn(i64, &str) -> Label,
) {
    const EXAMPLE: &str = "like 5 = \"Name a fruit\"";
    let Value::Map(texts) = &node.value else {
        return reading.mistyped(key, node, &format!("each square with its words, {EXAMPLE}"));
    };
    for Member { key, at, node } in texts.iter().filter(|member| !member.node.is_null()) {
        match (numbers::whole(key), node.text()) {
            (Some(square), Some(text)) if reading.admit(Entry::Label(square), *at) => {
                reading.draft.labels.push(label(square, &text));
            }
            (Some(_), Some(_)) => {}
            (Some(square), None) => {
                reading.mistyped(&format!("the {noun} of square {square}"), node, AS_TEXT)
            }
            (None, _) => {
                let message = format!("the {noun}'s key {} is not a square", quoted(key));
                reading.refuse(
                    *at,
                    message,
                    &format!("put the square first and the words second, {EXAMPLE}"),
                );
            }
        }
    }
}

fn deck(reading: &mut Reading, Member { key, node, .. }: &Member) {
    const EXAMPLE: &str = r#"{text = "3 + 4?", choices = ["7", "8"], answer = "7"}"#;
    let Value::List(items) = &node.value else {
        return reading.mistyped(key, node, &format!("a list of tables like {EXAMPLE}"));
    };
    for item in items {
        let mut card = Card::default();
        let Value::Map(members) = &item.value else {
            reading.mistyped("a question", item, &format!("a table like {EXAMPLE}"));
            continue;
        };
        for member in members.iter().filter(|member| !member.node.is_null()) {
            card_key(reading, &mut card, member);
        }
        reading.note(Entry::Card(reading.draft.questions.len()), item.at);
        reading.draft.questions.push(card);
    }
}

fn card_key(reading: &mut Reading, card: &mut Card, Member { key, at, node }: &Member) {
    let mut text = |node: &Node| {
        if node.text().is_none() {
            reading.mistyped(key, node, AS_TEXT);
        }
        node.cell().text.into_owned()
    };
    match (&**key, &node.value) {
        ("text", _) => card.text = text(node),
        ("answer", _) => card.answer = Some(text(node)),
        ("choices", Value::List(choices)) => card.choices = choices.iter().map(text).collect(),
        ("choices", _) => reading.mistyped(key, node, "a list of texts"),
        _ => {
            let message = format!("the key {} is not known in a question", quoted(key));
            let cure = suggest(key, &["text", "choices", "answer"]);
            reading.error(*at, Code::UnknownKey, message, &cure);
        }
    }
}

/// Each key is tried by itself, so that each fault has its place.
fn print(reading: &mut Reading, Member { key, node, .. }: &Member) {
    let Value::Map(members) = &node.value else {
        return reading.mistyped(key, node, "a table of keys and values");
    };
    let mut table = serde_json::json!(reading.draft.print.clone().unwrap_or_default());
    for Member { key, at, node } in members.iter().filter(|member| !member.node.is_null()) {
        let value = node.json();
        if !Print::KEYS.contains(&&**key) {
            let cure = match &**key {
                "title" | "name" => "the title is the board's name, at the top level".into(),
                _ => suggest(key, Print::KEYS),
            };
            let message = format!("the key {} is not known under print", quoted(key));
            reading.error(*at, Code::UnknownKey, message, &cure);
        } else if let Err(cause) =
            serde_json::from_value::<Print>(Json::from_iter([(&**key, value.clone())]))
        {
            let message = format!("{key} cannot be {}", node.describe());
            reading.error(node.at, Code::BadValue, message, &format!("correct it ({cause})"));
        } else if table.get(&**key).is_some_and(|earlier| *earlier != value) {
            reading.given_twice(key, *at);
        } else {
            table[&**key] = value;
        }
    }
    reading.draft.print = serde_json::from_value(table).ok();
}

fn rule(reading: &mut Reading, rule: &Rule, Member { at, node, .. }: &Member) {
    let mut value = node.json();
    if let Some(sides) =
        node.whole().filter(|_| rule.form == Form::Die && !reading.current.has_format)
    {
        value = format!("d{sides}").into();
        if !reading.changes.rules.has(rule.setting) {
            let warning = Diagnostic::warning(
                Code::Assumed,
                format!("the die was taken to have {sides} sides"),
            );
            reading
                .report(node.at, warning.cure_by(rule.setting, "if that is wrong, choose the die"));
        }
    }
    let mut chosen = RuleOverrides::default();
    if let Err(Error(faults)) = rule.set(&mut chosen, &value) {
        // The cure is to edit the file: a flag would not make the fault go away.
        return faults
            .into_iter()
            .for_each(|it| reading.report(node.at, Diagnostic { setting: None, ..it }));
    }
    if reading.draft.rules.has(rule.setting)
        && rule.chosen(&reading.draft.rules) != rule.chosen(&chosen)
    {
        return reading.given_twice(rule.key(), *at);
    }
    reading.draft.rules.change(&chosen);
    reading.note(Entry::Setting(rule.setting), node.at);
}
