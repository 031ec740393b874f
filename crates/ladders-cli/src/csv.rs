//! Tables for programs. They hold only numbers, so nothing needs quoting. A cell with no value is
//! empty.

use std::fmt::Debug;
use std::io::{self, Write};

use ladders::{Simulation, Solution};

/// The games if they were listed, or else the histogram.
pub(crate) fn simulation(out: &mut dyn Write, simulation: &Simulation) -> io::Result<()> {
    if let Some(lengths) = &simulation.lengths {
        writeln!(out, "game,length")?;
        return lengths
            .iter()
            .zip(1..)
            .try_for_each(|(&length, game)| writeln!(out, "{game},{}", cell(length)));
    }
    writeln!(out, "length,games")?;
    simulation.histogram.iter().try_for_each(|(length, games)| writeln!(out, "{length},{games}"))
}

/// The table of squares if it was asked for, or else the distribution.
pub(crate) fn solution(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    if let Some(usage) = &solution.usage {
        writeln!(out, "square,remaining,visits")?;
        return usage.squares.iter().try_for_each(|row| {
            writeln!(out, "{},{},{}", row.square, cell(row.remaining), cell(row.visits))
        });
    }
    writeln!(out, "length,probability,cumulative")?;
    let mut so_far = 0.0;
    for (length, chance) in
        solution.details.iter().flat_map(|details| &details.distribution).flatten()
    {
        so_far += chance;
        writeln!(out, "{length},{chance:?},{so_far:?}")?;
    }
    Ok(())
}

/// `Debug` gives a small number an exponent, where `Display` would give it hundreds of zeros.
fn cell(value: Option<impl Debug>) -> String {
    value.map(|value| format!("{value:?}")).unwrap_or_default()
}
