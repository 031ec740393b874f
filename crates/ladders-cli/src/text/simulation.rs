//! What came of many games.

use std::io::{self, Write};

use ladders::shared::{
    Estimate, counted, decimals_for, fixed, games_needed_words, grouped, interval_words, percent,
    significant, with_unit,
};
use ladders::{Code, Game, Rng, Simulation};

use super::board::write_heading;
use super::lengths::{Lengths, Request, write_quantiles, write_wins};
use super::{seed_words, write_list};
use crate::output::{ALERT, BOLD, DIM};

pub(crate) fn simulation(
    out: &mut dyn Write,
    game: &Game,
    simulation: &Simulation,
    precision: Option<f64>,
    request: &Request,
) -> io::Result<()> {
    let Simulation { unit, ref wins, unfinished, .. } = *simulation;
    let weights = Estimate::from(simulation).distribution;
    let lengths =
        Lengths::new(unit, wins.len(), unfinished == 0, &weights, |q| simulation.quantile(q));
    write_heading(out, game, &request.seating)?;
    write_caveats(out, simulation)?;
    let needed = precision.map(|precision| games_needed_words(simulation, precision));
    if let Some((lengths, mean)) = lengths.zip(simulation.mean) {
        lengths.write_minutes(out, game, request)?;
        write_mean(out, simulation, mean)?;
        interval_words(simulation)
            .iter()
            .chain(&needed)
            .try_for_each(|it| writeln!(out, "{it}"))?;
        write_wins(out, "Games won:", wins)?;
        writeln!(out)?;
        lengths.write_median(out)?;
        write_range(out, simulation)?;
        write_quantiles(out, simulation.quantiles.as_deref(), request)?;
        // Games that were cut off would be missing from one column only.
        let comparable = !simulation.warnings.iter().any(|warning| warning.code == Code::MaxRolls);
        let exact = simulation.exact_distribution.as_deref().filter(|_| comparable);
        lengths.write_histogram(out, exact)?;
        writeln!(out)?;
    } else {
        let exact = simulation.exact_mean.map(|exact| with_unit(significant(exact, 6), unit));
        let exact = exact.map(|exact| format!("The exact mean is {exact}."));
        exact.iter().chain(&needed).try_for_each(|it| writeln!(out, "{it}\n"))?;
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
    let seed = simulation.seed.map(|seed| seed_words(seed, simulation.rng)).unwrap_or_default();
    format!("{partial}{}, {seed}.", counted(simulation.games, "game"))
}

fn write_caveats(out: &mut dyn Write, simulation: &Simulation) -> io::Result<()> {
    let &Simulation { games, unfinished, .. } = simulation;
    if simulation.partial {
        let played = counted(games, "game");
        writeln!(out, "{ALERT}Stopped after {played}: these results are partial.{ALERT:#}\n")?;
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
    let mean = with_unit(mean, simulation.unit);
    writeln!(out, "{BOLD}A {game} takes {mean} on average{BOLD:#}{}.", error.unwrap_or_default())?;
    if let Some(exact) = simulation.exact_mean {
        let digits = (decimals as i32 + 1 + exact.log10() as i32).clamp(5, 13);
        writeln!(out, "The exact mean{of_all} is {}.", significant(exact, digits))?;
    }
    Ok(())
}

fn write_range(out: &mut dyn Write, simulation: &Simulation) -> io::Result<()> {
    let [min, max, mode] =
        [simulation.min, simulation.max, simulation.mode].map(|n| grouped(n.unwrap_or_default()));
    write!(out, "Shortest {min}, longest {max}, most common {mode}")?;
    if let Some(std_dev) = simulation.std_dev {
        write!(out, "; standard deviation {}", significant(std_dev, 3))?;
    }
    writeln!(out, ".")
}
