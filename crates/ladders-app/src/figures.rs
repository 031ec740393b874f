//! An estimate as the page shows it: in words, and as the bars of a chart. Lengths are in turns.

use ladders::Unit;
use ladders::shared::{
    self, Bins, Estimate, counted, percent, short_duration, up_to_decimals, with_unit,
};
use serde::{Deserialize, Serialize};

const MOST_BARS: u64 = 70;

#[derive(Serialize)]
pub(crate) struct Figures {
    /// How many games they rest on, unless they are exact.
    games: Option<u64>,
    mean: Option<f64>,
    method: String,
    /// A typical game, a long one, and the mean.
    lengths: [Option<Length>; 3],
    wins: Vec<String>,
    /// The length at which a chart may end.
    nearly_all: Option<u64>,
    bar_width: u64,
    /// Each bar's share of all games, from the length 1 on.
    bars: Vec<f64>,
}

#[derive(Serialize)]
struct Length {
    time: String,
    turns: String,
}

/// What the page kept of the figures for the game as it was before.
#[derive(Deserialize)]
pub(crate) struct Earlier {
    games: Option<u64>,
    mean: Option<f64>,
}

impl Figures {
    /// The chart ends at the length `axis` if there is one, so that it can stay as it is.
    pub(crate) fn new(estimate: &Estimate, seconds_per_turn: f64, axis: Option<u64>) -> Self {
        let length = |turns: f64| Length::new(turns, seconds_per_turn);
        let quantile = |q| estimate.quantile(q).map(|turns| length(turns as f64));
        let nearly_all = axis.or(estimate.quantile(0.995));
        // The bars run on, for the sake of a longer game that this one is compared with. Each spans
        // whole rounds, since the seats' chances differ within one.
        let longest = nearly_all.unwrap_or(0).saturating_mul(2);
        let bins = Bins::new(1..=longest, 2 * MOST_BARS, estimate.wins.len() as u64);
        Self {
            games: estimate.games,
            mean: estimate.mean,
            method: method(estimate),
            lengths: [quantile(0.5), quantile(0.9), estimate.mean.map(length)],
            wins: estimate.wins.iter().map(|&chance| percent(chance, 3)).collect(),
            nearly_all,
            bar_width: bins.width,
            bars: bins.gather(&estimate.distribution),
        }
    }

    /// How the mean has changed, if both games have one.
    pub(crate) fn change(&self, earlier: &Earlier, seconds_per_turn: f64) -> Option<String> {
        let change = self.mean? - earlier.mean?;
        let Length { time, turns } = Length::new(change.abs(), seconds_per_turn);
        let about = if self.games.or(earlier.games).is_some() { "about " } else { "" };
        let how = match change {
            -0.005..0.005 => "the same".into(),
            ..0.0 => format!("{about}{turns} ({time}) shorter"),
            _ => format!("{about}{turns} ({time}) longer"),
        };
        Some(format!("Since the game last changed: {how} on average."))
    }
}

impl Length {
    fn new(turns: f64, seconds_per_turn: f64) -> Self {
        let time = short_duration(turns * seconds_per_turn);
        // A short game gets the four digits that the exercises give.
        let decimals = if (1.0..10.0).contains(&turns) { 3 } else { 2 };
        Self { time, turns: with_unit(up_to_decimals(turns, decimals), Unit::Turns) }
    }
}

fn method(estimate: &Estimate) -> String {
    let mut method = match estimate.games {
        Some(games) => format!("Simulated from {}", counted(games, "game")),
        None => "Exact".into(),
    };
    method += &format!(", for {}", counted(estimate.wins.len() as u64, "player"));
    if let Some(error) = estimate.std_error {
        method += &format!("; mean ±{} turns", shared::significant(2.0 * error, 1));
    }
    if estimate.finish_probability < 1.0 {
        method += &format!("; {} finish", percent(estimate.finish_probability, 3));
    }
    method
}
