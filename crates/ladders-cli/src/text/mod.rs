//! Reports in words, for people: the board and its rules in one line, then the answer first.

mod board;
mod design;
pub(crate) mod grade;
mod grid;
mod histogram;
mod lengths;
mod position;
mod replay;
mod simulation;
mod solution;
mod strategy;
mod what_if;

use std::io::{self, Write};

use ladders::Rng;
pub(crate) use ladders::shared::printable;
use ladders::shared::{counted, significant};

pub(crate) use self::board::{board, presets, write_heading};
pub(crate) use self::design::design;
pub(crate) use self::grid::grid;
pub(crate) use self::lengths::Request;
pub(crate) use self::position::position;
pub(crate) use self::replay::{write_chances, write_comparison, write_outcome, write_welcome};
pub(crate) use self::simulation::{provenance, simulation};
pub(crate) use self::solution::solution;
pub(crate) use self::strategy::strategy;
pub(crate) use self::what_if::what_if;
use crate::output::{ALERT, BOLD};

/// Longer lists are for programs, which have them whole.
const MOST_LISTED: usize = 100;

fn seed_words(seed: u64, rng: Rng) -> String {
    format!("seed {seed}{}", if rng == Rng::Python { " of Python's generator" } else { "" })
}

/// What follows a mean, if it was simulated.
fn error_note(std_error: Option<f64>) -> String {
    let note = |error| format!(" (simulated, with standard error {})", significant(error, 2));
    std_error.map(note).unwrap_or_default()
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

/// A heading and some rising squares, with neighbours as one range.
fn write_squares(out: &mut dyn Write, heading: &str, squares: &[u32]) -> io::Result<()> {
    let spell = |run: &[u32]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    let runs = || squares.chunk_by(|a, b| a + 1 == *b);
    let more = runs().skip(MOST_LISTED).count() as u64;
    let others = (more > 0).then(|| format!("and {}", counted(more, "other")));
    write_list(out, heading, runs().take(MOST_LISTED).map(spell).chain(others))
}
