//! Reports in words, for people: the board and its rules in one line, then the answer first.

mod board;
mod histogram;
mod numbers;
mod replay;
mod simulation;
mod solution;

use std::io::{self, Write};

pub(crate) use self::board::{board, presets};
pub(crate) use self::replay::replay;
pub(crate) use self::simulation::{provenance, simulation};
pub(crate) use self::solution::solution;

/// Somebody's text, with nothing left in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_debug().collect() } else { String::from(c) };
    text.chars().map(spell).collect()
}

/// A heading and its items, on as many lines as they need.
fn write_list(
    out: &mut dyn Write,
    heading: &str,
    items: impl Iterator<Item = String>,
) -> io::Result<()> {
    const WIDTH: usize = 80;
    let indent = heading.chars().count();
    let mut column = indent;
    write!(out, "{heading}")?;
    let mut items = items.peekable();
    if items.peek().is_none() {
        write!(out, " none")?;
    }
    while let Some(item) = items.next() {
        let comma = if items.peek().is_some() { "," } else { "" };
        let width = item.chars().count() + 2;
        if column + width > WIDTH {
            write!(out, "\n{:indent$}", "")?;
            column = indent;
        }
        write!(out, " {item}{comma}")?;
        column += width;
    }
    writeln!(out)
}
