//! Boards and their rules.

use std::io::{self, Write};

use ladders::shared::{self, QUESTION_MARK, counted};
use ladders::{Board, Game, Preset, Seating, Setting};

use super::{printable, write_list};
use crate::output::{BOLD, DIM};

/// The line that every report begins with, and a blank one.
pub(crate) fn write_heading(out: &mut dyn Write, game: &Game, seating: &Seating) -> io::Result<()> {
    write_heading_with_die(out, game, seating, None)
}

/// The same, with any words in place of those for the game's own die.
pub(super) fn write_heading_with_die(
    out: &mut dyn Write,
    game: &Game,
    seating: &Seating,
    mut die: Option<String>,
) -> io::Result<()> {
    let name = game.board().name.as_deref().filter(|name| !name.is_empty());
    let name = name.map(|name| printable(name) + ": ").unwrap_or_default();
    let mut parts = vec![contents(game)];
    for (setting, summary) in shared::summaries(game) {
        let summary = die.take_if(|_| setting == Setting::Die).unwrap_or(summary);
        let is_unchosen = match setting {
            Setting::Overshoot => game.overshoot_is_default(),
            Setting::Success => game.success_is_default(),
            _ => false,
        };
        let note = format!(" by default (see --{})", setting.name());
        parts.push(if is_unchosen { summary + &note } else { summary });
    }
    parts.extend(shared::players(seating));
    writeln!(out, "{DIM}{name}{}{DIM:#}\n", parts.join("; "))
}

fn contents(game: &Game) -> String {
    let board = game.board();
    let squares = counted(board.size.into(), "square");
    let ladders = counted(board.ladders().count() as u64, "ladder");
    let snakes = counted(board.snakes().count() as u64, "snake");
    match board.roll_again.len() + board.miss_turn.len() {
        0 => format!("{squares}, {ladders}, {snakes}"),
        marks => {
            format!("{squares}, {ladders}, {snakes}, {}", counted(marks as u64, "marked square"))
        }
    }
}

pub(crate) fn board(out: &mut dyn Write, game: &Game) -> io::Result<()> {
    let board = game.board();
    write_heading(out, game, &Seating::default())?;
    let doubts = match game.warnings().len() {
        0 => String::new(),
        warnings => format!(", with {}", counted(warnings as u64, "warning")),
    };
    writeln!(out, "{BOLD}The board is valid{doubts}.{BOLD:#}\n")?;
    write_jumps(out, board)?;
    for (heading, squares) in
        [("Roll again:", &board.roll_again), ("Miss a turn:", &board.miss_turn)]
    {
        if !squares.is_empty() {
            write_list(out, heading, squares.iter().map(u32::to_string))?;
        }
    }
    write_labels(out, board)?;
    for (square, answer) in &board.answers {
        writeln!(out, "Answer {square}: {}", printable(answer))?;
    }
    for (card, number) in (0..).map_while(|index| board.card(index)).zip(1..) {
        writeln!(out, "\nCard {number}: {}", printable(&card.text))?;
        for choice in card.lettered_choices() {
            writeln!(out, "  {}", printable(&choice))?;
        }
        if let Some(answer) = card.lettered_answer() {
            writeln!(out, "  Answer: {}", printable(&answer))?;
        }
    }
    Ok(())
}

pub(super) fn write_labels(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let (marks, words): (Vec<_>, Vec<_>) =
        board.labels.iter().partition(|(_, label)| *label == QUESTION_MARK);
    if !marks.is_empty() {
        write_list(out, "? squares:", marks.iter().map(|(square, _)| square.to_string()))?;
    }
    for (square, label) in words {
        writeln!(out, "Square {square}: {}", printable(label))?;
    }
    Ok(())
}

pub(super) fn write_jumps(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    write_list(out, "Ladders:", board.ladders().map(|jump| jump.to_string()))?;
    write_list(out, "Snakes: ", board.snakes().map(|jump| jump.to_string()))
}

pub(crate) fn presets(out: &mut dyn Write, presets: &[(Preset, Game)]) -> io::Result<()> {
    writeln!(out, "{BOLD}Preset      Squares  Ladders  Snakes  Overshoot  From{BOLD:#}")?;
    for (Preset { name, about, .. }, game) in presets {
        let size = game.board().size;
        let ladders = game.board().ladders().count();
        let snakes = game.board().snakes().count();
        let overshoot = game.rules().overshoot;
        writeln!(out, "{name:<10}  {size:>7}  {ladders:>7}  {snakes:>6}  {overshoot:<9}  {about}")?;
    }
    Ok(())
}
