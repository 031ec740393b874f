//! The solver's answer, as plain data.

use serde::{Deserialize, Serialize};

use super::race::Race;
use super::reached::Reached;
use super::shortest::Shortest;
use super::{Exact, Moments};
use crate::chain::Transitions;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Game;
use crate::game::die::Roll;
use crate::game::lengths::{Shares, Unit};

/// Whether there is a mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MeanStatus {
    /// There is.
    Ok,
    /// The game may never end.
    Infinite,
    /// The game ends, but its mean is too large for floating point.
    Overflow,
    /// The game ends, but the mean is only an estimate that cannot be vouched for.
    Uncertain,
    /// The figures rest on simulated games, and the mean has a `std_error`. [`solve`](super::solve) never
    /// gives this, but a [`Design`](crate::Design) or a [`Comparison`](crate::Comparison) may.
    Simulated,
}

/// How long a game takes. The fields of its parts serialise beside its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution {
    /// What lengths are counted in.
    pub unit: Unit,
    /// The mean length, right to a relative 1e-9 if `mean_status` is `Ok`.
    pub mean: Option<f64>,
    /// Whether there is a mean.
    pub mean_status: MeanStatus,
    /// The standard error of the mean, if `mean_status` is `Simulated`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub std_error: Option<f64>,
    /// The standard deviation of the length, if `mean_status` is `Ok` or `Simulated`.
    pub std_dev: Option<f64>,
    /// The chance that the game ends. It is 0 only if no game can.
    pub finish_probability: f64,
    /// Fractions, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<Exact>,
    /// If it was asked for: for each square from 0, the chance that one token rests there after some rolls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<Vec<f64>>,
    /// If it was asked for: the chance that one token reaches a square.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reach: Option<f64>,
    /// The rest of the answer, unless a brief one was asked for.
    #[serde(flatten)]
    pub details: Option<Details>,
    /// The table of squares, if it was asked for.
    #[serde(flatten)]
    pub usage: Option<Usage>,
    /// What was doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// Lengths here describe the games that finish. A figure is `None` if none does, or if it is
/// listed in `omitted`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Details {
    /// The mean length of the games that finish, unless it is beyond floating point.
    pub mean_if_finished: Option<f64>,
    /// The shortest length.
    pub min: Option<u64>,
    /// All players' rolls in one game of that length.
    pub shortest_rolls: Option<Vec<Roll>>,
    /// The 0.5-quantile.
    pub median: Option<u64>,
    /// The least of the likeliest lengths.
    pub mode: Option<u64>,
    /// Each `q` with the least length that at least that share of the games do not exceed.
    pub quantiles: Option<Vec<(f64, u64)>>,
    /// Each seat's chance to win.
    pub wins: Vec<f64>,
    /// The squares where a token can come to rest and never finish.
    pub traps: Vec<u32>,
    /// Lengths with their chances, which add up to the chance of finishing within a relative 1e-12.
    pub distribution: Option<Vec<(u64, f64)>>,
    /// The names of the fields that were left out as too costly.
    pub omitted: Vec<String>,
}

/// How one token uses the board. A figure is `None` where it is infinite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// One for each square, from 0 to the finish.
    pub squares: Vec<Square>,
    /// Each jump's `from` and `to`, and the expected number of times that it is taken.
    pub jump_uses: Vec<(u32, u32, Option<f64>)>,
}

/// One row of the table of squares.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Square {
    /// Its number.
    pub square: u32,
    /// The expected length of a game that begins here.
    pub remaining: Option<f64>,
    /// The expected number of rolls made from here. It counts each return, so it is no chance of coming here.
    pub visits: Option<f64>,
}

impl Solution {
    pub(super) fn new(game: &Game, unit: Unit, moments: &Moments) -> Self {
        let &Moments { certain, proven, finish_probability, mean, std_dev } = moments;
        let mean_status = match (certain, proven) {
            (false, _) => MeanStatus::Infinite,
            (true, false) => MeanStatus::Uncertain,
            (true, true) if mean.is_finite() => MeanStatus::Ok,
            (true, true) => MeanStatus::Overflow,
        };
        let mut warnings = game.warnings.clone();
        if !proven {
            let message = "the figures are estimates that may be far off, since tokens can linger \
                in a part of this board for longer than the solver can follow them";
            warnings.push(Diagnostic::warning(Code::Uncertain, message));
        }
        Self {
            unit,
            mean: (certain && mean.is_finite()).then_some(mean),
            mean_status,
            std_error: None,
            std_dev: (mean_status == MeanStatus::Ok && std_dev.is_finite()).then_some(std_dev),
            finish_probability,
            exact: None,
            after: None,
            reach: None,
            details: None,
            usage: None,
            warnings,
        }
    }

    pub(super) fn add_reach(&mut self, Reached { chance, fraction, proven }: Reached) {
        self.reach = Some(chance);
        if let Some(exact) = &mut self.exact {
            exact.reach = fraction;
        }
        if !proven {
            let message = "the chance of reaching the square is an estimate that may be far off";
            self.warnings.push(Diagnostic::warning(Code::Uncertain, message));
        }
    }

    pub(super) fn add_details(
        &mut self,
        transitions: &Transitions,
        moments: &Moments,
        race: Option<Race>,
        shortest: Option<Shortest>,
        omitted: Vec<String>,
        quantiles: &[f64],
    ) {
        let (min, shortest_rolls) = shortest.map(|game| (game.length, game.rolls)).unzip();
        let (distribution, wins) = race.map(|race| (race.lengths, race.wins)).unzip();
        let total = self.finish_probability;
        let shares = Shares::of(distribution.iter().flatten().copied(), total);
        self.details = Some(Details {
            mean_if_finished: Some(moments.mean).filter(|mean| mean.is_finite()),
            min,
            shortest_rolls,
            median: shares.quantile(0.5),
            mode: shares.mode(),
            quantiles: shares.quantiles(quantiles),
            wins: wins.filter(|wins| wins.len() > 1).unwrap_or_else(|| vec![total]),
            traps: transitions.traps(),
            distribution: distribution.map(|lengths| without_far_tail(lengths, total)),
            omitted,
        });
    }

    /// The mean, if it can be vouched for, or else its error can.
    pub(crate) fn sure_mean(&self) -> Option<f64> {
        self.mean.filter(|_| matches!(self.mean_status, MeanStatus::Ok | MeanStatus::Simulated))
    }

    /// The least length that at least the share `q` of the finished games do not exceed, if the
    /// distribution is known.
    pub fn quantile(&self, q: f64) -> Option<u64> {
        let distribution = self.details.as_ref()?.distribution.as_ref()?;
        Shares::of(distribution.iter().copied(), self.finish_probability).quantile(q)
    }
}

fn without_far_tail(mut lengths: Vec<(u64, f64)>, total: f64) -> Vec<(u64, f64)> {
    let mut dropped = 0.0;
    while let Some((_, chance)) = lengths.pop_if(|(_, chance)| dropped + *chance < 1e-13 * total) {
        dropped += chance;
    }
    lengths
}
