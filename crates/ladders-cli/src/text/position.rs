//! A board with its tokens. It takes a line for each row, so that it can be shown after every move.

use std::collections::HashSet;
use std::io::{self, Write};

use clap::builder::styling::Style;
use ladders::Game;
use ladders::shared::{Narrator, QUESTION_MARK};

use super::grid::{jump_from, square_at};
use super::write_list;
use crate::output::{BAR, DIM};

const TOKEN: Style = Style::new().bold().invert();
/// The characters after a square's number. With ten columns, a row then fits a terminal of 80.
const NOTE: usize = 4;

/// `squares` has each seat's. A board that is too large to draw gets only the list of them.
pub(crate) fn position(
    out: &mut dyn Write,
    game: &Game,
    narrator: &Narrator,
    squares: &[u32],
) -> io::Result<()> {
    let board = game.board();
    let names: Vec<String> = (1..=squares.len()).map(|player| narrator.name(player)).collect();
    let letters = letters(&names);
    let note = |square: u32| {
        let here = letters.iter().zip(squares).filter(|(_, on)| **on == square);
        let tokens: String = here.map(|(letter, _)| letter).collect();
        match tokens.len() {
            1..=2 => (TOKEN, format!("[{tokens}]")),
            3.. => (TOKEN, format!("[{}+]", &tokens[..1])),
            0 if let Some(arrow) = jump_from(game, square) => arrow,
            0 if board.roll_again.contains(&square) => (BAR, "+".into()),
            0 if board.miss_turn.contains(&square) => (BAR, "-".into()),
            0 if board.labels.get(&square).is_some_and(|it| it == QUESTION_MARK) => {
                (BAR, "?".into())
            }
            0 if board.labels.contains_key(&square) => (BAR, "*".into()),
            0 => (Style::new(), String::new()),
        }
    };

    writeln!(out)?;
    if let Ok(grid) = board.grid(None) {
        let digits = board.size.to_string().len();
        let width = NOTE.max(digits + 1);
        let cell = |square: u32| {
            let (style, note) = note(square);
            let gap = " ".repeat(width - note.chars().count());
            format!("{DIM}{square:>digits$}{DIM:#}{style}{note}{style:#}{gap}")
        };
        for row in (-1..grid.rows() as i32).rev() {
            let squares = (0..grid.columns() as i32).map(|column| square_at(grid, column, row));
            let cells = squares.map(|square| square.map_or(" ".repeat(digits + width), cell));
            writeln!(out, "{}", cells.collect::<Vec<_>>().join(" ").trim_end())?;
        }
    }
    let seats = letters.iter().zip(&names).zip(squares);
    write_list(
        out,
        "Tokens:",
        seats.map(|((letter, name), on)| format!("[{letter}] {name} on {on}")),
    )?;
    writeln!(out)
}

/// The names' initials if they are plain letters and all differ, and otherwise A, B, C and so on.
fn letters(names: &[String]) -> Vec<char> {
    let initial = |name: &String| name.chars().next().filter(char::is_ascii_alphabetic);
    let initials: Vec<char> =
        names.iter().filter_map(initial).map(|it| it.to_ascii_uppercase()).collect();
    if initials.iter().collect::<HashSet<_>>().len() == names.len() {
        return initials;
    }
    ('A'..='Z').chain('a'..='z').cycle().take(names.len()).collect()
}
