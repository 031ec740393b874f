//! Writes a game as our own board file.

use serde_json::{Value, json};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::cells::guarded;
use super::document::trim;
use super::schema::{FORMAT, GameFile};
use crate::diagnostic::words::joined;
use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::game::rules::{RULES, spelt};
use crate::game::{Card, Game, Jump, Print};

/// Keeps to TOML 1.0, which every reader knows.
pub(crate) fn toml(game: &Game) -> String {
    let board = &game.board;
    let mut lines = vec![format!("format = {FORMAT}")];
    if let Some(name) = &board.name {
        lines.push(format!("name = {}", toml_text(name)));
    }
    lines.extend([
        format!("size = {}", board.size),
        format!("ladders = {}", pairs(board.ladders())),
        format!("snakes = {}", pairs(board.snakes())),
        format!("roll_again = {:?}", board.roll_again),
        format!("miss_turn = {:?}", board.miss_turn),
        "\n[rules]".into(),
    ]);
    lines.extend(toml_table(RULES.iter().map(|rule| rule.key()), &json!(game.rules)));
    if !board.print.is_default() {
        lines.push("\n[print]".into());
        lines.extend(toml_table(Print::KEYS.iter().copied(), &json!(board.print)));
    }
    for (key, texts) in [("labels", &board.labels), ("answers", &board.answers)] {
        if !texts.is_empty() {
            lines.push(format!("\n[{key}]"));
        }
        lines.extend(texts.iter().map(|(square, text)| format!("{square} = {}", toml_text(text))));
    }
    for Card { text, choices, answer } in &board.questions {
        lines.push(format!("\n[[questions]]\ntext = {}", toml_text(text)));
        if !choices.is_empty() {
            let choices = choices.iter().map(|choice| toml_text(choice));
            lines.push(format!("choices = [{}]", joined(choices, ", ")));
        }
        lines.extend(answer.iter().map(|answer| format!("answer = {}", toml_text(answer))));
    }
    lines.join("\n") + "\n"
}

/// A line for each of the `keys` that has a value. JSON and TOML write all but text alike.
fn toml_table(keys: impl Iterator<Item = &'static str>, table: &Value) -> Vec<String> {
    let line = |key| match &table[key] {
        Value::Null => None,
        Value::String(text) => Some(format!("{key} = {}", toml_text(text))),
        Value::Array(items) => Some(format!("{key} = [{}]", joined(items, ", "))),
        value => Some(format!("{key} = {value}")),
    };
    keys.filter_map(line).collect()
}

/// A reader drops a byte-order mark at the start of a line, so text that has one stays on one line.
fn toml_text(text: &str) -> String {
    if text.contains('\u{feff}') && text.contains('\n') {
        TomlStringBuilder::new(text).as_basic().to_toml_value()
    } else {
        text.to_toml_value()
    }
}

fn pairs(jumps: impl Iterator<Item = Jump>) -> String {
    const ON_A_LINE: usize = 8;
    let pairs: Vec<String> = jumps.map(|Jump { from, to }| format!("[{from}, {to}]")).collect();
    if pairs.len() <= ON_A_LINE {
        return format!("[{}]", pairs.join(", "));
    }
    let lines: Vec<String> = pairs.chunks(ON_A_LINE).map(|line| line.join(", ")).collect();
    format!("[\n    {},\n]", lines.join(",\n    "))
}

pub(crate) fn json(game: &Game) -> String {
    serde_json::to_string(&GameFile::from(game)).expect("a board is plain data") + "\n"
}

/// One row for each jump, mark, label, answer and setting, in four columns.
pub(crate) fn csv(game: &Game, findings: &mut Findings) -> String {
    let board = &game.board;
    let mut rows = vec![format!("type,from,to,value\nformat,,,{FORMAT}")];
    if !board.print.is_default() {
        let message = "the board's own wording and layout in print were not saved, \
            since a CSV cannot hold the table print";
        findings.push(Diagnostic::warning(Code::NotSaved, message).cure("save it as TOML or JSON"));
    }
    if !board.questions.is_empty() {
        let message = "the deck of questions was not saved, since a board's CSV cannot hold one";
        findings.push(Diagnostic::warning(Code::NotSaved, message).cure("save it as TOML or JSON"));
    }
    if let Some(name) = board.name.as_ref().and_then(|name| text_cell("the name", name, findings)) {
        rows.push(format!("name,,,{name}"));
    }
    rows.push(format!("size,,,{}", board.size));
    rows.extend(board.ladders().map(|Jump { from, to }| format!("ladder,{from},{to},")));
    rows.extend(board.snakes().map(|Jump { from, to }| format!("snake,{from},{to},")));
    rows.extend(board.roll_again.iter().map(|square| format!("roll_again,{square},,")));
    rows.extend(board.miss_turn.iter().map(|square| format!("miss_turn,{square},,")));
    for (noun, texts) in [("label", &board.labels), ("answer", &board.answers)] {
        for (square, text) in texts {
            if let Some(cell) = text_cell(&format!("the {noun} of square {square}"), text, findings)
            {
                rows.push(format!("{noun},{square},,{cell}"));
            }
        }
    }
    for rule in RULES {
        let value = match rule.value(&game.rules) {
            Value::Null => continue,
            Value::Bool(on) => on.to_string(),
            value => guarded(&spelt(&value)),
        };
        rows.push(format!("{},,,{value}", rule.key()));
    }
    // Excel takes a file for UTF-8 only if it begins with this mark.
    let mark = if rows.iter().all(|row| row.is_ascii()) { "" } else { "\u{feff}" };
    format!("{mark}{}\n", rows.join("\n"))
}

/// As much of a user's text as a cell holds, with a warning if that is not all.
fn text_cell(what: &str, text: &str, findings: &mut Findings) -> Option<String> {
    let is_lost = |c: char| c.is_control() && c != '\n' && c != '\t';
    let held = text.replace(is_lost, " ").replace("\n\u{feff}", "\n");
    let held = trim(&held);
    if held != text || text.is_empty() {
        let message = format!(
            "{what} was not saved exactly, since a CSV cannot hold empty text, \
            white space at its ends, or control characters"
        );
        findings.push(Diagnostic::warning(Code::NotSaved, message).cure("save it as TOML or JSON"));
    }
    (!held.is_empty()).then(|| guarded(held))
}
