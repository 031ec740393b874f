//! Writes a game as the product's own file, laid out for people to edit.

use std::fmt::Display;

use toml_writer::ToTomlValue;

use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::files::common::document::trim;
use crate::files::common::rows::{defuse, quote};
use crate::game::{Game, Jump};

/// Keeps to TOML 1.0, which every reader knows.
pub(crate) fn toml(game: &Game) -> String {
    let (board, rules) = (&game.board, &game.rules);
    let text = |value: &dyn Display| value.to_string().to_toml_value();
    let mut lines = vec![format!("format = {}", rules.format())];
    lines.extend(board.name.iter().map(|name| format!("name = {}", text(name))));
    lines.extend([
        format!("size = {}", board.size),
        format!("ladders = {}", pairs(board.ladders())),
        format!("snakes = {}", pairs(board.snakes())),
        format!("roll_again = {:?}", board.roll_again),
        format!("miss_turn = {:?}", board.miss_turn),
        "\n[rules]".into(),
        format!("overshoot = {}", text(&rules.overshoot)),
        format!("die = {}", text(&rules.die)),
        format!("start = {}", rules.start),
        format!("chains = {}", text(&rules.chains)),
        format!("again = {}", text(&rules.again)),
        format!("third = {}", text(&rules.third)),
    ]);
    lines.extend(rules.enter.map(|roll| format!("enter = {roll}")));
    lines.push(format!("capture = {}", rules.capture));
    if !board.labels.is_empty() {
        lines.push("\n[labels]".into());
        lines.extend(
            board.labels.iter().map(|(square, label)| format!("{square} = {}", text(label))),
        );
    }
    lines.join("\n") + "\n"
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
    serde_json::to_string(&game.file()).expect("a board is plain data") + "\n"
}

/// One row for each jump, mark, label and setting, in four columns.
pub(crate) fn csv(game: &Game, findings: &mut Findings) -> String {
    let (board, rules) = (&game.board, &game.rules);
    let mut cell = |what: &str, text: &str| {
        let held = text
            .replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ")
            .replace("\n\u{feff}", "\n");
        let held = trim(&held);
        if held != text || text.is_empty() {
            let message = format!(
                "{what} was not saved exactly, since a CSV cannot hold empty text, white space at its ends, or control characters"
            );
            findings
                .push(Diagnostic::warning(Code::NotSaved, message).cure("save it as TOML or JSON"));
        }
        (!held.is_empty()).then(|| quote(&defuse(held)))
    };
    let mut rows = vec!["type,from,to,value".into(), format!("format,,,{}", rules.format())];
    rows.extend(
        board
            .name
            .as_ref()
            .and_then(|name| cell("the name", name))
            .map(|name| format!("name,,,{name}")),
    );
    rows.push(format!("size,,,{}", board.size));
    rows.extend(board.ladders().map(|Jump { from, to }| format!("ladder,{from},{to},")));
    rows.extend(board.snakes().map(|Jump { from, to }| format!("snake,{from},{to},")));
    rows.extend(board.roll_again.iter().map(|square| format!("roll_again,{square},,")));
    rows.extend(board.miss_turn.iter().map(|square| format!("miss_turn,{square},,")));
    for (square, label) in &board.labels {
        rows.extend(
            cell(&format!("the label of square {square}"), label)
                .map(|label| format!("label,{square},,{label}")),
        );
    }
    rows.extend([
        format!("overshoot,,,{}", rules.overshoot),
        format!("die,,,{}", quote(&defuse(&rules.die.to_string()))),
        format!("start,,,{}", rules.start),
        format!("chains,,,{}", rules.chains),
        format!("again,,,{}", rules.again),
        format!("third,,,{}", rules.third),
    ]);
    rows.extend(rules.enter.map(|roll| format!("enter,,,{roll}")));
    rows.push(format!("capture,,,{}", rules.capture));
    // Excel takes a file for UTF-8 only if it begins with this mark.
    let mark = if rows.iter().all(|row| row.is_ascii()) { "" } else { "\u{feff}" };
    format!("{mark}{}\n", rows.join("\n"))
}
