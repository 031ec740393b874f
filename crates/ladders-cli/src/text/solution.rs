//! The solver's answer.

use std::io::{self, Write};

use ladders::shared::{counted, grouped, joined, jump, measured, percent, significant, with_unit};
use ladders::{Details, Game, Jump, MeanStatus, Solution, SolveOptions, Square, Usage};

use super::board::write_heading;
use super::lengths::{Lengths, Request, write_quantiles, write_wins};
use super::{MOST_LISTED, write_alert, write_answer, write_squares};
use crate::output::{BOLD, DIM};

pub(crate) fn solution(
    out: &mut dyn Write,
    game: &Game,
    solution: &Solution,
    options: &SolveOptions,
    request: &Request,
) -> io::Result<()> {
    let details = solution.details.as_ref();
    let lengths = Lengths::solved(solution);
    write_heading(out, game, &request.seating)?;
    write_caveats(out, solution)?;
    if let Some(lengths) = &lengths {
        lengths.write_minutes(out, game, request)?;
    }
    write_mean(out, solution)?;
    if let Some(exact) = &solution.exact {
        match exact.mean.as_ref().zip(exact.variance.as_ref()) {
            Some((mean, variance)) => {
                writeln!(out, "Exact mean: {mean}\nExact variance: {variance}")?
            }
            None => writeln!(out, "Exact chance of finishing: {}", exact.finish_probability)?,
        }
    }
    write_reach(out, solution, options)?;
    if let Some(details) = details.filter(|_| solution.finish_probability > 0.0) {
        write_details(out, solution, details, lengths.as_ref(), request)?;
    }
    if let Some((chances, rolls)) = solution.after.as_ref().zip(options.after) {
        write_after(out, chances, rolls)?;
    }
    let fractions = solution.exact.as_ref().and_then(|exact| exact.remaining.as_deref());
    solution.usage.as_ref().map_or(Ok(()), |usage| write_usage(out, usage, fractions))
}

fn write_reach(out: &mut dyn Write, solution: &Solution, options: &SolveOptions) -> io::Result<()> {
    let Some((chance, square)) = solution.reach.zip(options.reach) else { return Ok(()) };
    let what = match options.before {
        Some(other) => format!("reaches square {square} before square {other}"),
        None => format!("ever reaches square {square}"),
    };
    let fraction = solution.exact.as_ref().and_then(|exact| exact.reach.as_ref());
    let fraction = fraction.filter(|fraction| fraction.contains('/'));
    let exactly = fraction.map_or(String::new(), |fraction| format!(", or exactly {fraction}"));
    write_answer(
        out,
        &format!("The chance that a token {what} is {}{exactly}.", significant(chance, 6)),
    )
}

fn write_after(out: &mut dyn Write, chances: &[f64], rolls: u64) -> io::Result<()> {
    writeln!(out, "\nAfter {}, a token is on one of these squares:", counted(rolls, "roll"))?;
    writeln!(out, "{DIM}  square        chance{DIM:#}")?;
    for (square, &chance) in chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
        writeln!(out, "{square:>8}  {:>12}", significant(chance, 6))?;
    }
    Ok(())
}

fn write_mean(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    let spell = |mean, digits| with_unit(significant(mean, digits), solution.unit);
    let if_finished = solution.details.as_ref().map(|details| details.mean_if_finished);
    let some_finish =
        solution.mean_status == MeanStatus::Infinite && solution.finish_probability > 0.0;
    match (solution.mean, solution.std_dev, if_finished) {
        (Some(mean), Some(std_dev), _) => {
            let answer = format!("A game takes {} on average", spell(mean, 6));
            writeln!(
                out,
                "{BOLD}{answer}{BOLD:#} (standard deviation {}).",
                significant(std_dev, 6)
            )
        }
        (Some(mean), ..) if solution.mean_status == MeanStatus::Ok => {
            write_answer(out, &format!("A game takes {} on average.", spell(mean, 6)))
        }
        (Some(mean), ..) => {
            writeln!(out, "An estimate, which may be far off, is {}.", spell(mean, 2))
        }
        (.., Some(Some(mean))) => {
            write_answer(out, &format!("A finished game takes {} on average.", spell(mean, 6)))
        }
        (.., Some(None)) if some_finish => {
            writeln!(out, "The mean of the games that finish is too large to compute.")
        }
        _ => Ok(()),
    }
}

fn write_caveats(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    let chance = solution.finish_probability;
    let may_never_end =
        |chance| format!("A game may never end: the chance of finishing is {chance}.");
    let caveat = match solution.mean_status {
        MeanStatus::Overflow => {
            "Every game ends, but the mean is too large to compute: over 1e308."
        }
        MeanStatus::Uncertain => "Every game ends, but the program cannot vouch for its mean.",
        MeanStatus::Infinite if chance == 0.0 => "No game ever ends: the finish cannot be reached.",
        MeanStatus::Infinite if chance <= f64::MIN_POSITIVE => {
            &may_never_end("too small to compute".into())
        }
        MeanStatus::Infinite => &may_never_end(percent(chance, 6)),
        _ => "",
    };
    if !caveat.is_empty() {
        write_alert(out, caveat)?;
    }
    match &solution.details {
        Some(Details { traps, .. }) if !traps.is_empty() => {
            write_squares(out, "Squares that trap a token:", traps)?;
            if chance > 0.0 { writeln!(out) } else { Ok(()) }
        }
        _ => Ok(()),
    }
}

fn write_details(
    out: &mut dyn Write,
    solution: &Solution,
    details: &Details,
    lengths: Option<&Lengths>,
    request: &Request,
) -> io::Result<()> {
    write_wins(out, "Chance to win:", &details.wins)?;
    writeln!(out)?;
    if let Some((lengths, mode)) = lengths.zip(details.mode) {
        lengths.write_median(out)?;
        writeln!(out, "The likeliest length is {}.", grouped(mode))?;
    }
    write_quantiles(out, details.quantiles.as_deref(), request)?;
    if let Some((min, rolls)) = details.min.zip(details.shortest_rolls.as_ref()) {
        write!(out, "The shortest game takes {}", measured(min, solution.unit))?;
        if rolls.len() <= MOST_LISTED {
            let whose =
                if details.wins.len() > 1 { ", with all players' rolls being " } else { ": " };
            write!(out, "{whose}{}", joined(rolls, ","))?;
        }
        writeln!(out, ".")?;
    }
    lengths.map_or(Ok(()), |lengths| lengths.write_histogram(out, None))
}

fn write_usage(
    out: &mut dyn Write,
    usage: &Usage,
    fractions: Option<&[Option<String>]>,
) -> io::Result<()> {
    let figure = |value: Option<f64>| match value {
        Some(value @ ..1e7) => format!("{value:.4}"),
        Some(value) => format!("{value:.4e}"),
        None => "endless".into(),
    };
    writeln!(
        out,
        "\n`remaining` is the mean length from a square. `visits` is the mean number of rolls made from it,"
    )?;
    writeln!(out, "returns included. For the chance of ever getting there, see --reach.")?;
    let exactly = if fractions.is_some() { "  remaining, exactly" } else { "" };
    writeln!(out, "{DIM}  square     remaining        visits{exactly}{DIM:#}")?;
    for &Square { square, remaining, visits, .. } in &usage.squares {
        let fraction = fractions.and_then(|all| all[square as usize].as_ref());
        let fraction = fraction.map_or(String::new(), |fraction| format!("  {fraction}"));
        writeln!(out, "{square:>8}  {:>12}  {:>12}{fraction}", figure(remaining), figure(visits))?;
    }
    if !usage.jump_uses.is_empty() {
        writeln!(out, "\n{DIM}                  jump   times taken{DIM:#}")?;
    }
    for &(from, to, uses) in &usage.jump_uses {
        writeln!(out, "{:>22}  {:>12}", jump(Jump { from, to }), figure(uses))?;
    }
    Ok(())
}
