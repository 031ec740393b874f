//! The moments of one token's length, from the equations that link each state to the next.

use super::method::Solver;
use super::system::{Link, System};
use super::{Moments, chance_of_finishing, cost};
use crate::control::{Meter, Resource, Stop};
use crate::lengths::Unit;
use crate::transitions::{Fate, Transitions};

pub(super) fn moments(
    transitions: &Transitions,
    unit: Unit,
    meter: &mut Meter,
) -> Result<Moments, Stop> {
    let system = System::new(
        transitions,
        |state| transitions.fate(state) == Fate::Live,
        |_| true,
        meter.control,
    )?;
    let certain = !transitions.has_traps();
    let mut moments = Moments {
        certain,
        proven: true,
        finish_probability: certain.into(),
        mean: f64::NAN,
        std_dev: f64::NAN,
    };
    let Some(start) = system.row_of(transitions.roots()[0]) else { return Ok(moments) };
    let cost = |link: Link| f64::from(cost(unit, link.sequel()));
    let mut solver = Solver::new(&system, meter)?;

    if !certain {
        // With h(i) the chance of finishing, E[L; finished] obeys m(i) = Σ p(i, j) (c h(j) + m(j)).
        let mut finishing =
            solver.solve(&system.gains(|_, link| f64::from(link.to() == system.len())), meter)?;
        finishing[system.len()] = 1.0;
        let weighted =
            solver.solve(&system.gains(|_, link| cost(link) * finishing[link.to()]), meter)?;
        if !finishing[start].is_finite() {
            return Err(Stop::TooCostly(Resource::Range));
        }
        moments.finish_probability = chance_of_finishing(transitions, finishing[start]);
        // Chances smaller than this have begun to lose their digits.
        if moments.finish_probability > 1e-280 {
            moments.mean = weighted[start] / moments.finish_probability;
        }
        return Ok(Moments { proven: solver.proven, ..moments });
    }

    let means = solver.solve(&system.gains(|_, link| cost(link)), meter)?;
    let mean = means[start];
    if mean.is_finite() && solver.proven {
        // Two formulas give the variance, and each loses its digits where the other keeps them. E[L²]
        // obeys s(i) = Σ p(i, j) (c² + 2 c m(j) + s(j)). It is divided by the mean twice, lest it overflow.
        let square =
            |_, link| cost(link) * (cost(link) / mean + 2.0 * (means[link.to()] / mean)) / mean;
        let relative = solver.solve(&system.gains(square), meter)?[start] - 1.0;
        moments.std_dev = if relative > 0.01 {
            mean * relative.sqrt()
        } else {
            // Games are all about as long, so that subtraction cancelled. The law of total variance,
            // v(i) = Σ p(i, j) ((c + m(j) − m(i))² + v(j)), subtracts only neighbouring means.
            let surprise = |row: usize, link| (cost(link) + means[link.to()] - means[row]).powi(2);
            solver.solve(&system.gains(surprise), meter)?[start].sqrt()
        };
    }
    Ok(Moments { mean, proven: solver.proven, ..moments })
}
