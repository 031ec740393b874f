//! Tables of what changes would do.

use std::io::{self, Write};

use ladders::shared::{decimals_for, grouped, joined, jump, percent, significant, with_unit};
use ladders::{Change, Game, Jump, Seating, Solution, What, WhatIf};

use super::board::write_heading;
use super::{error_note, write_alert, write_answer};
use crate::output::{BOLD, DIM};

pub(crate) fn what_if(
    out: &mut dyn Write,
    game: &Game,
    seating: &Seating,
    report: &WhatIf,
) -> io::Result<()> {
    write_heading(out, game, seating)?;
    if let (Some(sides), [change]) = (&report.comparison, &report.changes[..]) {
        return write_comparison(out, change, [&sides.before, &sides.after]);
    }
    if let Some(mean) = report.mean {
        let mean = with_unit(significant(mean, digits(report.std_error)), report.unit);
        let error = error_note(report.std_error);
        write_answer(out, &format!("As it is, a game takes {mean} on average{error}."))?;
    } else {
        write_alert(out, "As it is, a game has no mean: see `solve`.")?;
    }
    let any_error = report.changes.iter().find_map(|change| change.std_error);
    let decimals = decimals_for(report.mean.unwrap_or(10.0), digits(any_error));
    for (wanted, title) in TABLES {
        let mut changes: Vec<&Change> = report.changes.iter().collect();
        changes.retain(|change| table(change, report.mean) == wanted);
        if matches!(wanted, Table::LongerByLadder | Table::LongerBySnake) {
            changes.reverse();
        }
        if !changes.is_empty() {
            writeln!(out, "\n{BOLD}{title:<44}{BOLD:#}{DIM}{:>12}{:>12}{DIM:#}", "mean", "change")?;
        }
        for Change { what, mean, delta, std_error, .. } in changes {
            let error = std_error.map_or(String::new(), |it| format!("  ± {it:.decimals$}"));
            let mean = mean.map_or("endless".into(), |mean| figure(mean, decimals));
            let delta = match *delta {
                Some(delta @ ..0.0) => format!("-{}", figure(-delta, decimals)),
                Some(delta) => format!("+{}", figure(delta.abs(), decimals)),
                None => String::new(),
            };
            let row = format!("  {:<42}{mean:>12}{delta:>12}{error}", name(what));
            writeln!(out, "{}", row.trim_end())?;
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Removals,
    ShorterByLadder,
    LongerByLadder,
    LongerBySnake,
    ShorterBySnake,
    Overshoots,
    Spinners,
}

const TABLES: [(Table, &str); 7] = [
    (Table::Removals, "Taking one jump away"),
    (Table::ShorterByLadder, "New ladders that shorten it most"),
    (Table::LongerByLadder, "New ladders that lengthen it (a paradox)"),
    (Table::LongerBySnake, "New snakes that lengthen it most"),
    (Table::ShorterBySnake, "New snakes that shorten it (a paradox)"),
    (Table::Overshoots, "Each overshoot rule"),
    (Table::Spinners, "The best spinners"),
];

fn table(change: &Change, before: Option<f64>) -> Table {
    let shortens = change.mean.is_some_and(|mean| before.is_none_or(|before| mean < before));
    match change.what {
        What::Add { from, to } if to > from && shortens => Table::ShorterByLadder,
        What::Add { from, to } if to > from => Table::LongerByLadder,
        What::Add { .. } if shortens => Table::ShorterBySnake,
        What::Add { .. } => Table::LongerBySnake,
        What::Overshoot { .. } => Table::Overshoots,
        What::Die { .. } => Table::Spinners,
        _ => Table::Removals,
    }
}

/// How many digits of a mean are worth showing.
fn digits(std_error: Option<f64>) -> i32 {
    if std_error.is_some() { 4 } else { 6 }
}

fn figure(value: f64, decimals: usize) -> String {
    if value < 1e6 { format!("{value:.decimals$}") } else { format!("{value:.3e}") }
}

fn name(what: &What) -> String {
    match *what {
        What::Remove { from, to } | What::Add { from, to } => jump(Jump { from, to }),
        What::Overshoot { overshoot } => overshoot.to_string(),
        What::Die { ref die } => die.to_string(),
        _ => String::new(),
    }
}

fn write_comparison(out: &mut dyn Write, change: &Change, sides: [&Solution; 2]) -> io::Result<()> {
    let list = |jumps: &[Jump]| joined(jumps.iter().copied().map(jump), ", ");
    let doing = match &change.what {
        What::Edit { added, removed } => match (list(added).as_str(), list(removed).as_str()) {
            ("", "") => "no change".into(),
            (added, "") => format!("adding {added}"),
            ("", removed) => format!("taking away {removed}"),
            (added, removed) => format!("adding {added} and taking away {removed}"),
        },
        what @ What::Add { .. } => format!("adding {}", name(what)),
        what => format!("taking away {}", name(what)),
    };
    let unit = sides[0].unit;
    let any_error = sides.iter().find_map(|side| side.std_error);
    let digits = digits(any_error);
    let by = |delta: f64| with_unit(significant(delta.abs(), if digits < 6 { 2 } else { 5 }), unit);
    let effect = match change.delta {
        Some(delta) if delta.abs() < 1e-9 => "the mean stays the same".into(),
        Some(delta @ ..0.0) => format!("a game is {} shorter on average", by(delta)),
        Some(delta) => format!("a game is {} longer on average", by(delta)),
        None if change.mean.is_some() => "every game ends".into(),
        None => "a game has no mean".into(),
    };
    writeln!(out, "{BOLD}After {doing}, {effect}.{BOLD:#}\n")?;

    writeln!(out, "{DIM}{:<24}{:>12}{:>12}{DIM:#}", unit.to_string(), "as it is", "changed")?;
    let mut row = |name: &str, figure: &dyn Fn(&Solution) -> Option<String>| {
        let [before, after] = sides.map(|side| figure(side).unwrap_or("none".into()));
        writeln!(out, "{name:<24}{before:>12}{after:>12}")
    };
    row("Mean", &|side| side.mean.map(|mean| significant(mean, digits)))?;
    row("Standard deviation", &|side| side.std_dev.map(|std_dev| significant(std_dev, digits)))?;
    if any_error.is_some() {
        row("Standard error", &|side| side.std_error.map(|error| significant(error, 2)))?;
    } else {
        row("Shortest", &|side| side.details.as_ref()?.min.map(grouped))?;
    }
    row("Half end within", &|side| side.quantile(0.5).map(grouped))?;
    row("Nine in ten within", &|side| side.quantile(0.9).map(grouped))?;
    if sides.iter().any(|side| side.finish_probability < 1.0) {
        row("Chance of finishing", &|side| Some(percent(side.finish_probability, 4)))?;
    }
    let seats = sides[0].details.as_ref().map_or(0, |details| details.wins.len());
    for seat in (0..seats).filter(|_| seats > 1) {
        let wins = |side: &Solution| Some(percent(side.details.as_ref()?.wins[seat], 4));
        row(&format!("Player {} wins", seat + 1), &wins)?;
    }
    Ok(())
}
