//! A board that was made to order.

use std::io::{self, Write};

use ladders::shared::{counted, grouped, significant, with_unit};
use ladders::{Design, DesignOptions};

use super::board::{write_heading, write_jumps};
use super::lengths::{Lengths, Request};
use super::{error_note, write_alert};
use crate::output::{BOLD, DIM};

pub(crate) fn design(
    out: &mut dyn Write,
    design: &Design,
    options: &DesignOptions,
    request: &Request,
) -> io::Result<()> {
    let Design { game, solution, .. } = design;
    write_heading(out, game, &options.seating)?;
    if !design.reached {
        write_alert(out, "The target was not reached. This is the closest board that was found.")?;
        writeln!(out)?;
    }
    if let Some(mean) = solution.mean {
        // Enough digits to see that it is within the tolerance.
        let needed = options.tolerance.map_or(0.0, |tolerance| (mean / tolerance).log10() + 2.5);
        let digits = needed.clamp(5.0, 16.0) as i32;
        let length = with_unit(significant(mean, digits), solution.unit);
        let mut answer =
            format!("A game takes {length} on average{}", error_note(solution.std_error));
        if let Some(seconds) = request.seconds_per_turn.filter(|_| options.minutes.is_some()) {
            let minutes = mean * seconds / 60.0;
            answer += &format!(", which is {} minutes", significant(minutes, digits - 2));
        }
        // Minutes that were given as seconds may have no end of decimals.
        let minutes = options.minutes.map(|minutes| (minutes * 1e4).round() / 1e4);
        let target = options.mean.or(minutes).map(|target| format!(" (the target is {target})"));
        writeln!(out, "{BOLD}{answer}{BOLD:#}{}.", target.unwrap_or_default())?;
    }
    if let Some(lengths) = Lengths::solved(solution) {
        lengths.write_median(out)?;
        writeln!(out)?;
        lengths.write_minutes(out, game, request)?;
    }
    if let Some(asked) = design.asked {
        let deck = match game.board().questions.len() as u64 {
            0 => String::new(),
            cards => format!(", from a deck of {}", grouped(cards)),
        };
        writeln!(out, "A game asks about {}{deck}.\n", counted(asked, "question"))?;
    }
    write_jumps(out, game.board())?;
    writeln!(out, "\n{DIM}Seed {}.{DIM:#}", design.seed)
}
