//! A board, drawn in characters.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use ladders::wording::significant;
use ladders::{Game, Grid, Seating};

use super::board::write_heading;
use super::printable;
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
    let (board, start) = (game.board(), game.rules().start);
    let note = |square: u32| match (
        board.jumps.iter().find(|jump| jump.from == square).filter(|_| !blank),
        figures,
    ) {
        _ if square == board.size => (ALERT, "finish".into()),
        (Some(jump), _) if jump.is_ladder() => (LADDER, format!("↑{}", jump.to)),
        (Some(jump), _) => (SNAKE, format!("↓{}", jump.to)),
        (_, Some(figures)) => {
            (BAR, figures[square as usize].map_or("∞".into(), |figure| significant(figure, 3)))
        }
        _ if board.roll_again.contains(&square) => (BAR, "again".into()),
        _ if board.miss_turn.contains(&square) => (BAR, "miss".into()),
        _ if square == start => (ALERT, "start".into()),
        _ => (DIM, String::new()),
    };
    let notes = Vec::from_iter((0..=board.size).map(note));
    let width = notes.iter().map(|(_, note)| note.chars().count()).max().unwrap_or(0);

    write_heading(out, game, &Seating::default())?;
    let (columns, rows) = (grid.columns(), grid.rows());
    // Counted from 1 here, so that those beyond the left and the bottom have a place too.
    let has = |column: u32, row: u32| {
        column
            .checked_sub(1)
            .zip(row.checked_sub(1))
            .and_then(|(column, row)| grid.square(column, row))
            .or((column == 1 && row == 0).then_some(0))
    };
    for row in (0..=rows + 1).rev() {
        for line in (0..2).filter(|_| row <= rows) {
            let mut text = String::new();
            for column in 1..=columns + 1 {
                let wall = if has(column - 1, row).or(has(column, row)).is_some() {
                    format!("{DIM}│{DIM:#}")
                } else {
                    " ".into()
                };
                text += &match has(column, row).map(|square| (square, &notes[square as usize])) {
                    Some((square, _)) if line == 0 => {
                        format!("{wall}{BOLD}{square:<width$}{BOLD:#}")
                    }
                    Some((_, (style, note))) => format!("{wall}{style}{note:>width$}{style:#}"),
                    None => format!("{wall}{:width$}", ""),
                };
            }
            writeln!(out, "{}", text.trim_end())?;
        }
        let has_below = |column| row.checked_sub(1).and_then(|below| has(column, below)).is_some();
        let mut rule = String::new();
        for column in 1..=columns + 1 {
            let [above_left, above, below_left, below] = [
                has(column - 1, row).is_some(),
                has(column, row).is_some(),
                has_below(column - 1),
                has_below(column),
            ];
            rule.push(corner([
                above_left || above,
                below_left || below,
                above_left || below_left,
                above || below,
            ]));
            rule += &if above || below { "─" } else { " " }.repeat(width);
        }
        writeln!(out, "{DIM}{}{DIM:#}", rule.trim_end())?;
    }
    board
        .labels
        .iter()
        .try_for_each(|(square, label)| writeln!(out, "Square {square}: {}", printable(label)))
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
