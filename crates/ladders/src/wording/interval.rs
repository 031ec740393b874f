//! How far a simulated mean can be trusted, in plain words.

use super::{counted, decimals_for, fixed, significant};
use crate::simulate::Simulation;

/// Game lengths are so skewed that the interval of fewer games misses clearly more often than it says.
const ENOUGH_GAMES: u64 = 100;

/// A sentence for the 95% interval, one for where the exact mean lies, and one for each reason to doubt it.
pub fn interval_words(simulation: &Simulation) -> Vec<String> {
    let finished = simulation.games - simulation.unfinished;
    let Some([low, high]) = simulation.interval else {
        return Vec::from_iter(
            (finished == 1).then(|| "One game says nothing of how far off that is.".into()),
        );
    };
    let decimals = simulation.std_error.map_or(0, |error| decimals_for(error, 2));
    let range = format!("{} to {}", fixed(low, decimals), fixed(high, decimals));
    let mut sentences =
        vec![format!("The 95% interval is {range}: 19 such intervals in 20 hold the true mean.")];
    if simulation.unfinished > 0 {
        sentences.push(
            "It is for finished games only. The mean of all games is higher, or there is none."
                .into(),
        );
    } else if let Some(exact) = simulation.exact_mean {
        // The solver's last digits are rounding.
        let is_inside = (low * (1.0 - 1e-12)..=high * (1.0 + 1e-12)).contains(&exact);
        sentences.push(match is_inside {
            true => "The exact mean lies in it, so the difference is no more than chance.".into(),
            false => "The exact mean lies outside it, as it does by chance in 1 run of 20.".into(),
        });
    }
    if finished < ENOUGH_GAMES {
        let games = counted(finished, "game");
        sentences.push(format!(
            "With only {games} the interval is rough, and misses more often than that."
        ));
    }
    sentences
}

/// How many games give a `precision`, if the simulation can tell.
pub fn games_needed_words(simulation: &Simulation, precision: f64) -> String {
    let precision = significant(precision, 6);
    match simulation.games_needed {
        Some(games) => format!(
            "For an interval of ±{precision}, play about {}. Half that width takes four times as many.",
            counted(rounded_up(games), "game")
        ),
        None => format!(
            "How many games give ±{precision} cannot be told unless two or more are played, and all finish."
        ),
    }
}

/// To two digits, since the number rests on an estimate of the standard deviation.
fn rounded_up(games: u64) -> u64 {
    let unit = 10_u64.pow(games.ilog10().saturating_sub(1));
    games.div_ceil(unit).saturating_mul(unit)
}
