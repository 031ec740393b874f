//! Reports in words, for people: the board and its rules in one line, then the answer first.

mod board;
mod design;
pub(crate) mod grade;
mod grid;
mod histogram;
mod lengths;

mod replay;
mod simulation;
mod solution;
mod what_if;

use std::io::{self, Write};

use ladders::Rng;
pub(crate) use ladders::wording::printable;

pub(crate) use self::board::{board, presets, write_heading};
pub(crate) use self::design::design;
pub(crate) use self::grid::grid;
pub(crate) use self::lengths::Wishes;
pub(crate) use self::replay::{replay, write_chances, write_comparison, write_welcome};
pub(crate) use self::simulation::{provenance, simulation};
pub(crate) use self::solution::solution;
pub(crate) use self::what_if::what_if;
use crate::output::{ALERT, BOLD};

fn seed_words(seed: u64, rng: Rng) -> String {
    format!("seed {seed}{}", if rng == Rng::Python { " of Python's generator" } else { "" })
}

/// A line that is the answer.
fn write_answer(out: &mut dyn Write, answer: &str) -> io::Result<()> {
    writeln!(out, "{BOLD}{answer}{BOLD:#}")
}

/// A line that qualifies the answer.
fn write_alert(out: &mut dyn Write, alert: &str) -> io::Result<()> {
    writeln!(out, "{ALERT}{alert}{ALERT:#}")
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
