//! Turns a tally into figures.

use serde::{Deserialize, Serialize};

use super::tally::Tally;
use crate::diagnostic::words::{counted, grouped};
use crate::diagnostic::{Code, Diagnostic, Setting};
use crate::game::die::Rng;
use crate::game::lengths::{Shares, Unit};

/// What came of many games. Lengths describe the finished games only, and are `None` if there
/// are none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Simulation {
    /// What lengths are counted in.
    pub unit: Unit,
    /// The mean length.
    pub mean: Option<f64>,
    /// The standard error of the mean. It takes two finished games.
    pub std_error: Option<f64>,
    /// The 95% confidence interval of the mean, which is 1.96 standard errors to each side.
    #[serde(default)]
    pub interval: Option<[f64; 2]>,
    /// If a precision was asked for, how many games make that interval so narrow. It is `None` if a game was unfinished, or if a few were all equally long.
    #[serde(default)]
    pub games_needed: Option<u64>,
    /// The solver's mean, if there is one and it was quick to find.
    pub exact_mean: Option<f64>,
    /// The solver's chance of each length, if it was quick to find. It is for drawing beside the
    /// histogram, and is not serialised.
    #[serde(skip)]
    pub exact_distribution: Option<Vec<(u64, f64)>>,
    /// The standard deviation of the lengths, dividing by n − 1.
    pub std_dev: Option<f64>,
    /// The shortest length.
    pub min: Option<u64>,
    /// The longest length.
    pub max: Option<u64>,
    /// The 0.5-quantile.
    pub median: Option<u64>,
    /// The least of the most common lengths.
    pub mode: Option<u64>,
    /// Each `q` with the least length that at least that share of the games do not exceed.
    pub quantiles: Option<Vec<(f64, u64)>>,
    /// The share of all games, finished or not, that each seat won.
    pub wins: Vec<f64>,
    /// How many games were played.
    pub games: u64,
    /// How many of them were trapped, or cut off at the most rolls allowed.
    pub unfinished: u64,
    /// How many of those got to where the finish cannot be reached.
    pub trapped: u64,
    /// The most rolls that were allowed in one game.
    pub max_rolls: u64,
    /// Whether the simulation stopped before it had played all the games asked for.
    pub partial: bool,
    /// The seed, which gives this result again. A [sum](Self::merge) has `seeds` instead.
    pub seed: Option<u64>,
    /// The seed of each simulation in a sum. It is empty, and not serialised, for any other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seeds: Vec<u64>,
    /// Where the rolls came from.
    pub rng: Rng,
    /// Each length that occurred, with its number of games.
    pub histogram: Vec<(u64, u64)>,
    /// If asked for, each game's length in order; `None` for a game that did not finish.
    pub lengths: Option<Vec<Option<u64>>>,
    /// What was doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// What a report says besides the figures of its tally.
pub(super) struct Run<'a> {
    pub unit: Unit,
    pub players: usize,
    pub seed: Option<u64>,
    pub rng: Rng,
    pub max_rolls: u64,
    pub quantiles: &'a [f64],
    pub partial: bool,
    pub exact_mean: Option<f64>,
    pub exact_distribution: Option<Vec<(u64, f64)>>,
    pub warnings: Vec<Diagnostic>,
}

/// Half the width of a 95% interval. The factor is the normal distribution's 0.975-quantile.
pub(crate) fn margin(std_error: f64) -> f64 {
    1.959_963_984_540_054 * std_error
}

/// Game lengths are so skewed that the interval of fewer games misses clearly more often than it says.
pub(crate) const ENOUGH_GAMES: u64 = 100;

impl Simulation {
    /// The margin shrinks with the square root of the number of games.
    pub(super) fn games_for(&self, precision: f64) -> Option<u64> {
        // A few games may all be equally long by chance.
        let is_known = |&std_dev: &f64| std_dev > 0.0 || self.games >= ENOUGH_GAMES;
        let std_dev = self.std_dev.filter(|_| self.unfinished == 0).filter(is_known)?;
        Some(((margin(std_dev) / precision).powi(2).ceil() as u64).max(2))
    }

    pub(super) fn new(mut run: Run, tally: Tally, lengths: Option<Vec<Option<u64>>>) -> Self {
        let games = tally.games();
        let finished = tally.finished();
        warn_of_unfinished(&tally, run.max_rolls, &mut run.warnings);
        let histogram: Vec<(u64, u64)> = tally.lengths.into_iter().collect();
        let bins = || histogram.iter().map(|&(length, games)| (length, games as f64));
        let n = finished as f64;

        // One division of an exact sum, so that the digits are those of Python's `sum(…) / n`.
        let sum: u128 = histogram.iter().map(|&(l, games)| u128::from(l) * u128::from(games)).sum();
        let mean = (finished > 0).then(|| sum as f64 / n);
        let std_dev = mean.filter(|_| finished > 1).map(|mean| {
            let squares: f64 = bins().map(|(l, games)| games * (l as f64 - mean).powi(2)).sum();
            (squares / (n - 1.0)).sqrt()
        });
        let std_error = std_dev.map(|std_dev| std_dev / n.sqrt());
        let interval = mean.zip(std_error).map(|(mean, it)| [mean - margin(it), mean + margin(it)]);
        let shares = Shares::of(bins(), n);
        let mut wins = tally.wins;
        wins.resize(run.players, 0);
        Self {
            unit: run.unit,
            mean,
            std_error,
            interval,
            games_needed: None,
            exact_mean: run.exact_mean,
            exact_distribution: run.exact_distribution,
            std_dev,
            min: histogram.first().map(|&(length, _)| length),
            max: histogram.last().map(|&(length, _)| length),
            median: shares.quantile(0.5),
            mode: shares.mode(),
            quantiles: shares.quantiles(run.quantiles),
            wins: wins.iter().map(|&won| won as f64 / games.max(1) as f64).collect(),
            games,
            unfinished: games - finished,
            trapped: tally.trapped,
            max_rolls: run.max_rolls,
            partial: run.partial,
            seed: run.seed,
            seeds: Vec::new(),
            rng: run.rng,
            histogram,
            lengths,
            warnings: run.warnings,
        }
    }

    /// The least length that at least the share `q` of the finished games do not exceed.
    pub fn quantile(&self, q: f64) -> Option<u64> {
        let bins = self.histogram.iter().map(|&(length, games)| (length, games as f64));
        Shares::of(bins, self.games.saturating_sub(self.unfinished) as f64).quantile(q)
    }
}

fn warn_of_unfinished(tally: &Tally, max_rolls: u64, warnings: &mut Vec<Diagnostic>) {
    let of_all = |games| format!("{} of {} games", grouped(games), grouped(tally.games()));
    let max_rolls = counted(max_rolls, "roll");
    if tally.trapped > 0 {
        let message =
            format!("{} got to where the finish cannot be reached", of_all(tally.trapped));
        let cure = "the exact solver names the squares that trap";
        warnings.push(Diagnostic::warning(Code::Trapped, message).cure(cure));
    }
    if tally.gave_up {
        let message = format!("stopped, since none of the first games ended within {max_rolls}");
        let cure =
            "the exact solver may answer without playing; to play on anyway, set the most rolls";
        warnings.push(Diagnostic::warning(Code::TooLong, message).cure_by(Setting::MaxRolls, cure));
    } else if tally.cut_off > 0 {
        let message = format!("{} had not ended after {max_rolls}", of_all(tally.cut_off));
        let cure = "the exact solver may answer for games of any length; or allow more rolls";
        warnings
            .push(Diagnostic::warning(Code::MaxRolls, message).cure_by(Setting::MaxRolls, cure));
    }
}
