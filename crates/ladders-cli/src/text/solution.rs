//! The solver's answer.

use std::io::{self, Write};

use ladders::{Game, MeanStatus, Solution};

use super::board::write_heading;
use super::numbers::{percent, significant};
use crate::output::{ALERT, BOLD};

pub(crate) fn solution(out: &mut dyn Write, game: &Game, solution: &Solution) -> io::Result<()> {
    write_heading(out, game)?;
    if let (Some(mean), Some(std_dev)) = (solution.mean, solution.std_dev) {
        writeln!(out, "{BOLD}A game takes {} rolls on average.{BOLD:#}", significant(mean, 6))?;
        return writeln!(out, "The standard deviation is {}.", significant(std_dev, 6));
    }
    match solution.mean_status {
        MeanStatus::Overflow => {
            writeln!(
                out,
                "{ALERT}Every game ends, but the mean is too large to compute: over 1e307 rolls.{ALERT:#}"
            )
        }
        _ if solution.finish_probability == 0.0 => {
            writeln!(out, "{ALERT}No game ever ends: the finish cannot be reached.{ALERT:#}")
        }
        _ => {
            writeln!(
                out,
                "{ALERT}A game may never end, so there is no mean: a token can be trapped.{ALERT:#}"
            )?;
            writeln!(out, "The chance of finishing is {}.", percent(solution.finish_probability, 6))
        }
    }
}
