//! Answers without sampling.

mod elimination;

use serde::Serialize;

use self::elimination::Elimination;
use crate::control::{Control, Meter, Stop};
use crate::diagnostic::{Diagnostic, Error};
use crate::game::Game;
use crate::lengths::Unit;
use crate::transitions::{Fate, State, Transitions};

/// What [`solve`] is to work out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {}

/// Whether there is a mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MeanStatus {
    /// There is.
    Ok,
    /// The game may never end.
    Infinite,
    /// The game ends, but its mean is too large for floating point.
    Overflow,
}

/// How long a game takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// What lengths are counted in.
    pub unit: Unit,
    /// The mean length, if `mean_status` is `Ok`.
    pub mean: Option<f64>,
    /// Whether there is a mean.
    pub mean_status: MeanStatus,
    /// The standard deviation of the length, if there is a mean.
    pub std_dev: Option<f64>,
    /// The chance that the game ends.
    pub finish_probability: f64,
    /// What was doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// Works out how long a game takes, from the equations that link each square to the next.
pub fn solve(game: &Game, _options: &SolveOptions, control: &Control) -> Result<Solution, Error> {
    control.begin(game.board.size.into());
    let transitions = Transitions::new(game)?;
    let system = Elimination::of(&transitions, &mut control.meter(u64::MAX))?;
    let start = transitions.start().index();
    let mut solution = Solution {
        unit: Unit::Rolls,
        mean: None,
        mean_status: MeanStatus::Infinite,
        std_dev: None,
        finish_probability: 1.0,
        warnings: game.warnings.clone(),
    };
    if transitions.has_traps() {
        let finishes = |to| f64::from(transitions.fate(to) == Fate::Finished);
        solution.finish_probability =
            system.solve(|from| expect(&transitions, from, finishes))[start];
        return Ok(solution);
    }
    let means = system.solve(|_| 1.0);
    let std_dev = std_dev(&transitions, &system, &means);
    solution.mean_status = MeanStatus::Overflow;
    if means[start].is_finite() && std_dev.is_finite() {
        (solution.mean, solution.std_dev) = (Some(means[start]), Some(std_dev));
        solution.mean_status = MeanStatus::Ok;
    }
    Ok(solution)
}

/// The mean, if there is one and the meter's work is enough to find it.
pub(crate) fn cheap_mean(transitions: &Transitions, mut meter: Meter) -> Option<f64> {
    let solved = || -> Result<f64, Stop> {
        meter.spend(transitions.len() * transitions.outcomes().len())?;
        Ok(Elimination::of(transitions, &mut meter)?.solve(|_| 1.0)[transitions.start().index()])
    };
    (!transitions.has_traps()).then(solved)?.ok().filter(|mean| mean.is_finite())
}

/// The expected `value` of the state that one roll leads to.
fn expect(transitions: &Transitions, from: State, value: impl Fn(State) -> f64) -> f64 {
    let sum: f64 = transitions.edges(from).map(|edge| edge.weight as f64 * value(edge.to)).sum();
    sum / transitions.denominator() as f64
}

/// Two formulas give the variance, and each loses its digits where the other keeps them.
fn std_dev(transitions: &Transitions, system: &Elimination, means: &[f64]) -> f64 {
    let start = transitions.start().index();
    let mean = means[start];

    // E[L²] obeys s(i) = 2 m(i) − 1 + Σ p(i, j) s(j). It is divided by the mean, lest it overflow.
    let excess = system.solve(|from| (2.0 * means[from.index()] - 1.0) / mean)[start] - mean;
    if excess > mean / 100.0 {
        return excess.sqrt() * mean.sqrt();
    }
    // Games are all about as long, so that subtraction cancelled. The law of total variance,
    // v(i) = Σ p(i, j) ((1 + m(j) − m(i))² + v(j)), subtracts only neighbouring means.
    let surprise = |from: State, to: State| (1.0 + means[to.index()] - means[from.index()]).powi(2);
    system.solve(|from| expect(transitions, from, |to| surprise(from, to)))[start].sqrt()
}
