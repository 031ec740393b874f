//! Tables for programs. They hold only numbers, so nothing needs quoting.

use std::io::{self, Write};

use ladders::Simulation;

/// The games if they were listed, where an unfinished one has no length; or else the histogram.
pub(crate) fn simulation(out: &mut dyn Write, simulation: &Simulation) -> io::Result<()> {
    let Some(lengths) = &simulation.lengths else {
        writeln!(out, "length,games")?;
        return simulation
            .histogram
            .iter()
            .try_for_each(|(length, games)| writeln!(out, "{length},{games}"));
    };
    writeln!(out, "game,length")?;
    lengths.iter().zip(1..).try_for_each(|(length, game)| match length {
        Some(length) => writeln!(out, "{game},{length}"),
        None => writeln!(out, "{game},"),
    })
}
