//! What came of many games.

use std::io::{self, Write};

use ladders::{Game, Rng, SimulateOptions, Simulation, grouped};

use super::board::write_heading;
use super::histogram::write_histogram;
use super::numbers::{counted, decimals_for, fixed, percent, significant};
use super::write_list;
use crate::output::{ALERT, BOLD, DIM};

pub(crate) fn simulation(
    out: &mut dyn Write,
    game: &Game,
    options: &SimulateOptions,
    simulation: &Simulation,
) -> io::Result<()> {
    write_heading(out, game)?;
    write_caveats(out, simulation)?;
    if let Some(mean) = simulation.mean {
        write_mean(out, simulation, mean)?;
        write_spread(out, simulation, options.quantiles.is_some())?;
    } else if let Some(exact) = simulation.exact_mean {
        writeln!(out, "The exact mean is {} rolls.\n", significant(exact, 6))?;
    }
    if let Some(lengths) = &simulation.lengths {
        let spell =
            |length: &Option<u64>| length.map_or("unfinished".into(), |rolls| rolls.to_string());
        write_list(out, "Lengths:", lengths.iter().map(spell))?;
        writeln!(out)?;
    }
    writeln!(out, "{DIM}{}{DIM:#}", provenance(simulation))
}

/// What it takes to play the same games again.
pub(crate) fn provenance(simulation: &Simulation) -> String {
    let partial = if simulation.partial { "Partial result: " } else { "" };
    let generator = if simulation.rng == Rng::Python { " of Python's generator" } else { "" };
    format!("{partial}{}, seed {}{generator}.", counted(simulation.games, "game"), simulation.seed)
}

fn write_caveats(out: &mut dyn Write, simulation: &Simulation) -> io::Result<()> {
    let &Simulation { games, unfinished, .. } = simulation;
    if simulation.partial {
        writeln!(
            out,
            "{ALERT}Stopped after {}: these results are partial.{ALERT:#}\n",
            counted(games, "game")
        )?;
    }
    if unfinished == 0 {
        return Ok(());
    }
    let of_all = format!("{} of {}", grouped(unfinished), counted(games, "game"));
    let share = percent(unfinished as f64 / games as f64, 3);
    writeln!(out, "{ALERT}Unfinished: {of_all} ({share}) did not reach the finish.{ALERT:#}")?;
    if unfinished < games {
        writeln!(out, "The figures below describe only the games that did.")?;
    }
    writeln!(out)
}

fn write_mean(out: &mut dyn Write, simulation: &Simulation, mean: f64) -> io::Result<()> {
    // Digits beyond the second of the standard error are noise.
    let decimals = simulation.std_error.map_or(0, |error| decimals_for(error, 2));
    let mean = match simulation.rng {
        // As Python prints it, to be compared with a student's output.
        Rng::Python => format!("{mean:?}"),
        _ => fixed(mean, decimals),
    };
    let error =
        simulation.std_error.map(|error| format!(" (standard error {})", fixed(error, decimals)));
    let (game, of_all) = match simulation.unfinished {
        0 => ("game", ""),
        _ => ("finished game", ", over games of any length,"),
    };
    writeln!(
        out,
        "{BOLD}A {game} takes {mean} rolls on average{BOLD:#}{}.",
        error.unwrap_or_default()
    )?;
    if let Some(exact) = simulation.exact_mean {
        let digits = (decimals as i32 + 1 + exact.log10() as i32).clamp(5, 13);
        writeln!(out, "The exact mean{of_all} is {}.", significant(exact, digits))?;
    }
    writeln!(out)
}

fn write_spread(
    out: &mut dyn Write,
    simulation: &Simulation,
    list_quantiles: bool,
) -> io::Result<()> {
    let [median, most, tail] = [0.5, 0.9, 0.99].map(|q| simulation.quantile(q).unwrap_or_default());
    let [min, max, mode] =
        [simulation.min, simulation.max, simulation.mode].map(|n| grouped(n.unwrap_or_default()));
    writeln!(
        out,
        "Half of {} end within {}, and nine in ten within {}.",
        if simulation.unfinished == 0 { "the games" } else { "those" },
        counted(median, "roll"),
        grouped(most)
    )?;
    let std_dev = simulation
        .std_dev
        .map(|std_dev| format!("; standard deviation {}", significant(std_dev, 3)));
    writeln!(
        out,
        "Shortest {min}, longest {max}, most common {mode}{}.",
        std_dev.unwrap_or_default()
    )?;
    if let Some(quantiles) = simulation.quantiles.as_ref().filter(|_| list_quantiles) {
        let spell =
            |&(q, length): &(f64, u64)| format!("{} within {}", percent(q, 12), grouped(length));
        write_list(out, "Quantiles:", quantiles.iter().map(spell))?;
    }
    writeln!(out)?;
    let weights: Vec<_> =
        simulation.histogram.iter().map(|&(length, games)| (length, games as f64)).collect();
    write_histogram(out, "rolls", &weights, tail)?;
    writeln!(out)
}
