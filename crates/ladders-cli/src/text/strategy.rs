//! What to do where, and what that saves.

use std::io::{self, Write};

use ladders::shared::{
    decimals_for, joined, names_of_dice, percent, significant, squares_to_roll_from, with_unit,
};
use ladders::{Game, MeanStatus, Strategy, StrategyOptions};

use super::board::write_heading_with_die;
use super::{write_alert, write_answer, write_squares};
use crate::output::DIM;

pub(crate) fn strategy(
    out: &mut dyn Write,
    game: &Game,
    options: &StrategyOptions,
    best: &Strategy,
) -> io::Result<()> {
    let names = names_of_dice(best);
    let named = |(name, die): (&String, &String)| match name == die {
        true => die.clone(),
        false => format!("{name} ({die})"),
    };
    let dice = joined(names.iter().zip(&best.dice).map(named), " or ");
    let dice = if names.len() > 1 { format!("a choice of {dice}") } else { format!("die {dice}") };
    write_heading_with_die(out, game, &options.seating, Some(dice))?;
    write_mean(out, best)?;
    if best.mean.is_none() {
        return Ok(());
    }
    writeln!(out)?;
    if names.len() == 1 && !options.optional_ladders {
        return writeln!(out, "There is nothing to choose: see --choose and --optional-ladders.");
    }
    write_choices(out, game, best, &names)?;
    if options.optional_ladders && best.declined.is_empty() {
        writeln!(out, "Climb every ladder.")?;
    } else if options.optional_ladders {
        write_squares(out, "Leave the ladders on:", &best.declined)?;
    }
    write_savings(out, best, &names, options.optional_ladders)
}

fn write_mean(out: &mut dyn Write, best: &Strategy) -> io::Result<()> {
    let spell = |mean, digits| with_unit(significant(mean, digits), best.unit);
    match (best.mean_status, best.mean) {
        (MeanStatus::Ok, Some(mean)) => {
            let mean = spell(mean, 6);
            write_answer(out, &format!("With the best play, a game takes {mean} on average."))?;
        }
        (MeanStatus::Infinite, _) => write_alert(out, "No way of playing is sure to finish.")?,
        (_, Some(mean)) => {
            write_alert(out, &format!("The best play that was found takes {}.", spell(mean, 2)))?;
        }
        (_, None) => write_alert(out, "Every game can end, but the mean is too large to compute.")?,
    }
    let exact = best.exact.as_ref().and_then(|exact| exact.mean.as_ref());
    exact.map_or(Ok(()), |mean| writeln!(out, "Exact mean: {mean}"))
}

fn write_choices(
    out: &mut dyn Write,
    game: &Game,
    best: &Strategy,
    names: &[String],
) -> io::Result<()> {
    let choices = squares_to_roll_from(game, best);
    let squares_for = |wanted: Option<usize>| -> Vec<u32> {
        choices.iter().filter(|(_, die)| *die == wanted).map(|&(square, _)| square).collect()
    };
    for (die, name) in names.iter().enumerate().filter(|_| names.len() > 1) {
        match &squares_for(Some(die))[..] {
            [] => writeln!(out, "Never roll {name}.")?,
            squares => write_squares(out, &format!("Roll {name} on:"), squares)?,
        }
    }
    match &squares_for(None)[..] {
        [] => Ok(()),
        squares => write_squares(out, "No way is sure to finish from:", squares),
    }
}

fn write_savings(
    out: &mut dyn Write,
    best: &Strategy,
    names: &[String],
    optional_ladders: bool,
) -> io::Result<()> {
    let Some(mean) = best.mean else { return Ok(()) };
    let decimals = decimals_for(mean, 6);
    let figure = |rolls: f64| match rolls {
        ..1e7 => format!("{rolls:.decimals$}"),
        _ => format!("{rolls:.3e}"),
    };
    let heading = if optional_ladders { "One die, every ladder" } else { "One die alone" };
    writeln!(out, "\n{DIM}{heading:<24}{:>12}   the best play saves{DIM:#}", "rolls")?;
    for (name, alone) in names.iter().zip(&best.alone) {
        let Some(alone) = *alone else {
            writeln!(out, "  {name:<22}{:>12}", "endless")?;
            continue;
        };
        let saved = if alone - mean > 1e-9 * mean { alone - mean } else { 0.0 };
        let share = percent(saved / alone, 3);
        writeln!(out, "  {name:<22}{:>12}{:>12} ({share})", figure(alone), figure(saved))?;
    }
    Ok(())
}
