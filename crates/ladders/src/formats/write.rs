//! Writes a game as the product's own file, laid out for people to edit.

use std::fmt::Display;

use toml_writer::ToTomlValue;

use crate::board::Jump;
use crate::game::{FORMAT, Game};

/// Keeps to TOML 1.0, which every reader knows.
pub(crate) fn toml(game: &Game) -> String {
    let (board, rules) = (&game.board, &game.rules);
    let text = |value: &dyn Display| value.to_string().to_toml_value();
    let mut lines = vec![format!("format = {FORMAT}")];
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

pub(crate) fn json(game: &Game) -> serde_json::Result<String> {
    Ok(serde_json::to_string(&game.file())? + "\n")
}
