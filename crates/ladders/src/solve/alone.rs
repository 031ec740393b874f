//! The moments of one token's length, from the equations that link each state to the next.

use super::elimination::Elimination;
use super::{Moments, chance_of_finishing, cost};
use crate::control::{Meter, Stop};
use crate::lengths::Unit;
use crate::transitions::{Edge, Fate, State, Transitions};

pub(super) fn moments(
    transitions: &Transitions,
    unit: Unit,
    meter: &mut Meter,
) -> Result<Moments, Stop> {
    let live = |state| transitions.fate(state) == Fate::Live;
    let system = Elimination::of(transitions, live, |_| true, meter)?;
    let start = transitions.roots()[0].index();
    let cost = |edge| f64::from(cost(unit, edge));
    let solve = |gain: &dyn Fn(State, Edge) -> f64| {
        meter.control.check()?;
        Ok(system.solve(|from| expect(transitions, from, |edge| gain(from, edge))))
    };

    if transitions.has_traps() {
        // With h(i) the chance of finishing, E[L; finished] obeys m(i) = Σ p(i, j) (c h(j) + m(j)).
        let mut finishing = solve(&|_, edge| f64::from(edge.to == transitions.finish()))?;
        finishing[transitions.finish().index()] = 1.0;
        let weighted = solve(&|_, edge| cost(edge) * finishing[edge.to.index()])?;
        if finishing[start].is_nan() {
            return Err(Stop::TooCostly);
        }
        let finish_probability = chance_of_finishing(transitions, finishing[start]);
        // Chances this small have begun to lose their digits.
        let mean = if finish_probability > 1e-280 {
            weighted[start] / finish_probability
        } else {
            f64::NAN
        };
        return Ok(Moments { certain: false, finish_probability, mean, std_dev: f64::NAN });
    }

    let means = solve(&|_, edge| cost(edge))?;
    let (mean, after) = (means[start], |edge: Edge| means[edge.to.index()]);
    // Two formulas give the variance, and each loses its digits where the other keeps them.
    // E[L²] obeys s(i) = Σ p(i, j) (c² + 2 c m(j) + s(j)). It is divided by the mean, lest it overflow.
    let excess =
        solve(&|_, edge| cost(edge) * ((cost(edge) + 2.0 * after(edge)) / mean))?[start] - mean;
    let std_dev = if excess > mean / 100.0 {
        excess.sqrt() * mean.sqrt()
    } else {
        // Games are all about as long, so that subtraction cancelled. The law of total variance,
        // v(i) = Σ p(i, j) ((c + m(j) − m(i))² + v(j)), subtracts only neighbouring means.
        solve(&|from, edge| (cost(edge) + after(edge) - means[from.index()]).powi(2))?[start].sqrt()
    };
    Ok(Moments { certain: true, finish_probability: 1.0, mean, std_dev })
}

/// The expected `gain` of one roll.
pub(super) fn expect(transitions: &Transitions, from: State, gain: impl Fn(Edge) -> f64) -> f64 {
    let sum: f64 = transitions.edges(from).map(|edge| edge.weight as f64 * gain(edge)).sum();
    sum / transitions.denominator() as f64
}
