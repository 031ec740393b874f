//! How far a simulated mean can be trusted, in plain words.

use super::{counted, decimals_for, fixed, significant};
use crate::simulate::{ENOUGH_GAMES, Simulation};

/// Sentences for the 95% interval, what it is worth, and where the exact mean lies.
pub fn interval_words(simulation: &Simulation) -> Vec<String> {
    let finished = simulation.games - simulation.unfinished;
    let Some([low, high]) = simulation.interval else {
        return Vec::from_iter(
            (finished == 1).then(|| "One game says nothing of how far off that is.".into()),
        );
    };
    let decimals = simulation.std_error.map_or(0, |error| decimals_for(error, 2));
    let range = format!("{} to {}", fixed(low, decimals), fixed(high, decimals));
    let is_rough = finished < ENOUGH_GAMES;
    let mut sentences = vec![if simulation.unfinished > 0 {
        format!(
            "For finished games only, the 95% interval is {range}. The mean of all games is higher, or there is none."
        )
    } else if is_rough {
        format!("The 95% interval is {range}.")
    } else {
        format!("The 95% interval is {range}: 19 such intervals in 20 hold the true mean.")
    }];
    if is_rough {
        let games = counted(finished, "game");
        sentences.push(format!(
            "With only {games} it is rough, and misses the true mean more often than 1 time in 20."
        ));
    }
    if let Some(exact) = simulation.exact_mean.filter(|_| simulation.unfinished == 0) {
        // The solver's last digits are rounding.
        let is_inside = (low * (1.0 - 1e-12)..=high * (1.0 + 1e-12)).contains(&exact);
        let verdict = match (is_inside, is_rough) {
            (true, _) => "in it, so the difference is no more than chance",
            (false, true) => "outside it, which is no surprise with so few games",
            (false, false) => "outside it, as it does by chance in 1 run of 20",
        };
        sentences.push(format!("The exact mean lies {verdict}."));
    }
    sentences
}

/// How many games give a `precision`, if the simulation can tell.
pub fn games_needed_words(simulation: &Simulation, precision: f64) -> String {
    let precision = significant(precision, 6);
    let Some(games) = simulation.games_needed else {
        return format!(
            "To tell how many games give ±{precision}, play {ENOUGH_GAMES} or more, and let them all finish."
        );
    };
    let remark = match simulation.games < ENOUGH_GAMES {
        true => "So few games give only a rough guess of that.",
        false => "Half that width takes four times as many.",
    };
    format!(
        "For an interval of ±{precision}, play about {}. {remark}",
        counted(rounded_up(games), "game")
    )
}

/// To two digits, since the number rests on an estimate of the standard deviation.
fn rounded_up(games: u64) -> u64 {
    let unit = 10_u64.pow(games.ilog10().saturating_sub(1));
    games.div_ceil(unit).saturating_mul(unit)
}
