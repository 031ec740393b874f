//! The solver's answer.

use std::io::{self, Write};

use ladders::wording::{counted, grouped, measured, percent, significant, with_unit};
use ladders::{Details, Game, MeanStatus, Solution, Usage};

use super::board::write_heading;
use super::lengths::{Lengths, Wishes, write_quantiles, write_wins};
use super::write_list;
use crate::output::{ALERT, BOLD, DIM};

/// Longer lists are for programs, which have them whole.
const MOST_LISTED: usize = 100;

pub(crate) fn solution(
    out: &mut dyn Write,
    game: &Game,
    solution: &Solution,
    wishes: &Wishes,
) -> io::Result<()> {
    let details = solution.details.as_ref();
    let lengths = Lengths::solved(solution);
    write_heading(out, game, &wishes.seating)?;
    write_caveats(out, solution)?;
    if let Some(lengths) = &lengths {
        lengths.write_minutes(out, game, wishes)?;
    }
    let spell = |mean| with_unit(significant(mean, 6), solution.unit);
    if let Some((mean, std_dev)) = solution.mean.zip(solution.std_dev) {
        let std_dev = significant(std_dev, 6);
        writeln!(
            out,
            "{BOLD}A game takes {} on average{BOLD:#} (standard deviation {std_dev}).",
            spell(mean)
        )?;
    } else if let Some(mean) = solution.mean {
        match solution.mean_status {
            MeanStatus::Ok => {
                writeln!(out, "{BOLD}A game takes {} on average.{BOLD:#}", spell(mean))?
            }
            _ => writeln!(
                out,
                "An estimate, which may be far off, is {}.",
                with_unit(significant(mean, 2), solution.unit)
            )?,
        }
    } else if let Some(mean) = details.and_then(|details| details.mean_if_finished) {
        writeln!(out, "{BOLD}A finished game takes {} on average.{BOLD:#}", spell(mean))?;
    } else if details.is_some()
        && solution.mean_status == MeanStatus::Infinite
        && solution.finish_probability > 0.0
    {
        writeln!(out, "The mean of the games that finish is too large to compute.")?;
    }
    if let Some(exact) = &solution.exact {
        match exact.mean.as_ref().zip(exact.variance.as_ref()) {
            Some((mean, variance)) => {
                writeln!(out, "Exact mean: {mean}\nExact variance: {variance}")?
            }
            None => writeln!(out, "Exact chance of finishing: {}", exact.finish_probability)?,
        }
    }
    if let Some(details) = details.filter(|_| solution.finish_probability > 0.0) {
        write_details(out, solution, details, lengths.as_ref(), wishes)?;
    }
    solution.usage.as_ref().map_or(Ok(()), |usage| write_usage(out, usage))
}

fn write_caveats(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    let chance = solution.finish_probability;
    match solution.mean_status {
        MeanStatus::Overflow => {
            writeln!(
                out,
                "{ALERT}Every game ends, but the mean is too large to compute: over 1e308.{ALERT:#}"
            )?;
        }
        MeanStatus::Uncertain => {
            writeln!(
                out,
                "{ALERT}Every game ends, but the program cannot vouch for its mean.{ALERT:#}"
            )?;
        }
        MeanStatus::Infinite if chance == 0.0 => {
            writeln!(out, "{ALERT}No game ever ends: the finish cannot be reached.{ALERT:#}")?;
        }
        MeanStatus::Infinite => {
            let chance = if chance <= f64::MIN_POSITIVE {
                "too small to compute".into()
            } else {
                percent(chance, 6)
            };
            writeln!(
                out,
                "{ALERT}A game may never end: the chance of finishing is {chance}.{ALERT:#}"
            )?;
        }
        _ => {}
    }
    match &solution.details {
        Some(Details { traps, .. }) if !traps.is_empty() => {
            let runs = traps.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
                [first, .., last] => format!("{first}–{last}"),
                _ => run[0].to_string(),
            });
            write_list(out, "Squares that trap a token:", shortened(runs.collect()))?;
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
    wishes: &Wishes,
) -> io::Result<()> {
    write_wins(out, "Chance to win:", &details.wins)?;
    writeln!(out)?;
    if let Some((lengths, mode)) = lengths.zip(details.mode) {
        lengths.write_median(out)?;
        writeln!(out, "The likeliest length is {}.", grouped(mode))?;
    }
    write_quantiles(out, details.quantiles.as_deref(), wishes)?;
    if let Some((min, rolls)) = details.min.zip(details.shortest_rolls.as_ref()) {
        write!(out, "The shortest game takes {}", measured(min, solution.unit))?;
        if rolls.len() <= MOST_LISTED {
            let whose =
                if details.wins.len() > 1 { ", with all players' rolls being " } else { ": " };
            write!(
                out,
                "{whose}{}",
                Vec::from_iter(rolls.iter().map(ToString::to_string)).join(",")
            )?;
        }
        writeln!(out, ".")?;
    }
    lengths.map_or(Ok(()), |lengths| lengths.write_histogram(out, None))
}

fn shortened(mut items: Vec<String>) -> impl Iterator<Item = String> {
    let more = items.len().saturating_sub(MOST_LISTED);
    items.truncate(MOST_LISTED);
    items.into_iter().chain((more > 0).then(|| format!("and {}", counted(more as u64, "other"))))
}

fn write_usage(out: &mut dyn Write, usage: &Usage) -> io::Result<()> {
    let figure = |value: Option<f64>| match value {
        Some(value @ ..1e7) => format!("{value:.4}"),
        Some(value) => format!("{value:.4e}"),
        None => "endless".into(),
    };
    writeln!(out, "\n{DIM}  square     remaining        visits{DIM:#}")?;
    for row in &usage.squares {
        writeln!(
            out,
            "{:>8}  {:>12}  {:>12}",
            row.square,
            figure(row.remaining),
            figure(row.visits)
        )?;
    }
    if !usage.jump_uses.is_empty() {
        writeln!(out, "\n{DIM}                  jump   times taken{DIM:#}")?;
    }
    for &(from, to, uses) in &usage.jump_uses {
        let kind = if to > from { "ladder" } else { "snake" };
        writeln!(out, "{:>22}  {:>12}", format!("{kind} {from}→{to}"), figure(uses))?;
    }
    Ok(())
}
