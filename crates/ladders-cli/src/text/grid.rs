//! A board, drawn in characters.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use ladders::shared::significant;
use ladders::{Game, Grid, Seating};

use super::board::{write_heading, write_labels};
use crate::output::{ALERT, BAR, BOLD, DIM};

const LADDER: Style = AnsiColor::Green.on_default().bold();
const SNAKE: Style = AnsiColor::Red.on_default().bold();

/// Each square shows its number, and beneath it what happens there or else its one of the `figures`.
pub(crate) fn grid(
    out: &mut dyn Write,
    game: &Game,
    grid: Grid,
    blank: bool,
    figures: Option<&[Option<f64>]>,
) -> io::Result<()> {
    let board = game.board();
    let note = |square: u32| {
        let jump = jump_from(game, square).filter(|_| !blank);
        match (jump, figures.map(|figures| figures[square as usize])) {
            _ if square == board.size => (ALERT, "finish".into()),
            (Some(arrow), _) => arrow,
            (_, Some(Some(figure))) => (BAR, significant(figure, 3)),
            (_, Some(None)) => (BAR, "∞".into()),
            _ if board.roll_again.contains(&square) => (BAR, "again".into()),
            _ if board.miss_turn.contains(&square) => (BAR, "miss".into()),
            _ if square == game.rules().start => (ALERT, "start".into()),
            _ => (DIM, String::new()),
        }
    };
    let notes: Vec<(Style, String)> = (0..=board.size).map(note).collect();
    let width = notes.iter().map(|(_, note)| note.chars().count()).max().unwrap_or(0);
    let number = |square: u32| format!("{BOLD}{square:<width$}{BOLD:#}");
    let beneath = |square: u32| {
        let (style, note) = &notes[square as usize];
        format!("{style}{note:>width$}{style:#}")
    };

    write_heading(out, game, &Seating::default())?;
    let top = grid.rows() as i32 - 1;
    writeln!(out, "{}", line_below(grid, top + 1, width))?;
    for row in (-1..=top).rev() {
        writeln!(out, "{}", cells(grid, row, width, number))?;
        writeln!(out, "{}", cells(grid, row, width, beneath))?;
        writeln!(out, "{}", line_below(grid, row, width))?;
    }
    write_labels(out, board)
}

/// An arrow to where any jump from a square leads.
pub(super) fn jump_from(game: &Game, square: u32) -> Option<(Style, String)> {
    let jump = game.board().jumps.iter().find(|jump| jump.from == square)?;
    let (style, arrow) = if jump.is_ladder() { (LADDER, '↑') } else { (SNAKE, '↓') };
    Some((style, format!("{arrow}{}", jump.to)))
}

/// The square in a cell, if any. Square 0 lies in row −1, below square 1.
pub(super) fn square_at(grid: Grid, column: i32, row: i32) -> Option<u32> {
    if row == -1 {
        return square_at(grid, column, 0).filter(|&above| above == 1).map(|_| 0);
    }
    grid.square(column.try_into().ok()?, row.try_into().ok()?)
}

/// One line of text through a row, with the `content` of each square between its walls.
fn cells(grid: Grid, row: i32, width: usize, content: impl Fn(u32) -> String) -> String {
    let mut text = String::new();
    for column in 0..=grid.columns() as i32 {
        let square = square_at(grid, column, row);
        let has_wall = square.or(square_at(grid, column - 1, row)).is_some();
        text += &if has_wall { format!("{DIM}│{DIM:#}") } else { " ".into() };
        text += &square.map_or(" ".repeat(width), &content);
    }
    text.trim_end().into()
}

fn line_below(grid: Grid, row: i32, width: usize) -> String {
    let mut line = String::new();
    for column in 0..=grid.columns() as i32 {
        let has = |left, down| square_at(grid, column - left, row - down).is_some();
        let up = has(1, 0) || has(0, 0);
        let down = has(1, 1) || has(0, 1);
        let left = has(1, 0) || has(1, 1);
        let right = has(0, 0) || has(0, 1);
        line.push(corner([up, down, left, right]));
        line += &if right { "─" } else { " " }.repeat(width);
    }
    format!("{DIM}{}{DIM:#}", line.trim_end())
}

/// Where lines meet that go up, down, left and right.
fn corner(lines: [bool; 4]) -> char {
    match lines {
        [true, true, true, true] => '┼',
        [true, true, true, false] => '┤',
        [true, true, false, true] => '├',
        [true, false, true, true] => '┴',
        [false, true, true, true] => '┬',
        [true, false, true, false] => '┘',
        [true, false, false, true] => '└',
        [false, true, true, false] => '┐',
        [false, true, false, true] => '┌',
        _ => ' ',
    }
}
