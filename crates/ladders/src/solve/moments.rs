//! The moments of one token's length, from the equations that link each state to the next.
//!
//! With c the cost of a roll, the mean obeys m(i) = Σ p(i, j) (c + m(j)), and the mean square obeys
//! s(i) = Σ p(i, j) (c² + 2 c m(j) + s(j)). Where there are traps, h(i) is the chance of finishing,
//! and the mean over all games of the lengths that finish obeys f(i) = Σ p(i, j) (c h(j) + f(j)).

use super::arithmetic::Arithmetic;
use super::elimination::Elimination;
use super::front::{Longest, Spans};
use super::method::Solver;
use super::scaled_float::Wide;
use super::system::{Link, System};
use super::{Moments, chance_of_finishing, cost};
use crate::chain::Transitions;
use crate::game::lengths::Unit;
use crate::runtime::{Meter, Stop};

/// While figures stay between this and its inverse, so do their squares within floating point, and
/// a chance that is lost below it cannot matter.
const SAFE: f64 = 1e140;

pub(super) fn moments(
    transitions: &Transitions,
    unit: Unit,
    meter: &mut Meter,
) -> Result<Moments, Stop> {
    let system = System::live(transitions, meter.control)?;
    let certain = !transitions.has_traps();
    let blank = Moments {
        certain,
        proven: true,
        finish_probability: certain.into(),
        mean: f64::NAN,
        std_dev: f64::NAN,
    };
    let Some(start) = system.row_of(transitions.roots()[0]) else { return Ok(blank) };
    let moments = match in_floats(&system, start, unit, blank, meter)? {
        (moments, true) => moments,
        (moments, false) => match in_wide_floats(&system, start, unit, blank, meter) {
            Err(Stop::TooCostly(_)) => Moments { proven: false, ..moments },
            wide => wide?,
        },
    };
    Ok(Moments {
        finish_probability: chance_of_finishing(transitions, moments.finish_probability),
        ..moments
    })
}

/// Also returns whether all stayed in the safe range.
fn in_floats(
    system: &System,
    start: usize,
    unit: Unit,
    mut moments: Moments,
    meter: &mut Meter,
) -> Result<(Moments, bool), Stop> {
    let cost = |link: Link| f64::from(cost(unit, link.after_roll()));
    let mut solver = Solver::new(system, meter)?;
    let means = if moments.certain {
        solver.solve(&system.gains(|_, link| cost(link)), meter)?
    } else {
        let mut finishing =
            solver.solve(&system.gains(|_, link| f64::from(link.to() == system.len())), meter)?;
        finishing[system.len()] = 1.0;
        moments.finish_probability = finishing[start];
        solver.solve(&system.gains(|_, link| cost(link) * finishing[link.to()]), meter)?
    };
    let mean = means[start] / moments.finish_probability;
    let is_safe = means.iter().all(|&mean| mean < SAFE)
        && moments.finish_probability.min(solver.least_pivot()) > 1.0 / SAFE;

    if moments.certain && is_safe && solver.proven {
        // In units of the mean's square, lest sums overflow.
        let square =
            |_, link| cost(link) * (cost(link) / mean + 2.0 * (means[link.to()] / mean)) / mean;
        let mut relative = solver.solve(&system.gains(square), meter)?[start] - 1.0;
        // Where games are all about as long, that subtraction cancels. The law of total variance,
        // v(i) = Σ p(i, j) ((c + m(j) − m(i))² + v(j)), subtracts neighbouring means instead, which
        // fails in its turn where they are huge. It serves only to refine the first figure.
        if relative < 0.01 && mean < 1e12 {
            let surprise =
                |row: usize, link| ((cost(link) + means[link.to()] - means[row]) / mean).powi(2);
            let refined = solver.solve(&system.gains(surprise), meter)?[start];
            relative = if refined < relative + 1e-9 { refined } else { relative };
        }
        moments.std_dev = mean * relative.max(0.0).sqrt();
    }
    Ok((Moments { mean, proven: solver.proven, ..moments }, is_safe))
}

fn in_wide_floats(
    system: &System,
    start: usize,
    unit: Unit,
    moments: Moments,
    meter: &mut Meter,
) -> Result<Moments, Stop> {
    let elimination = Elimination::within(Wide, system, &Spans::of(system, Longest::ANY), meter)?;
    let cost = |link: Link| Wide.whole(cost(unit, link.after_roll()).into());
    if !moments.certain {
        let mut finishing =
            elimination.expect(|link| Wide.whole((link.to() == system.len()).into()));
        finishing[system.len()] = Wide.whole(1);
        let finished = elimination.expect(|link| Wide.multiply(cost(link), finishing[link.to()]));
        let mean = Wide.divide(finished[start], finishing[start]).to_f64();
        return Ok(Moments { finish_probability: finishing[start].to_f64(), mean, ..moments });
    }
    let [mean, square] = elimination.mean_and_square(start, cost);
    let std_dev = match Wide.divide(square, Wide.multiply(mean, mean)).to_f64() {
        f64::INFINITY => square.sqrt().to_f64(),
        relative => mean.to_f64() * (relative - 1.0).max(0.0).sqrt(),
    };
    Ok(Moments { mean: mean.to_f64(), std_dev, ..moments })
}

/// The greatest mean time, from any state, until a token finishes or is trapped.
pub(super) fn longest_wait(
    transitions: &Transitions,
    unit: Unit,
    meter: &mut Meter,
) -> Result<f64, Stop> {
    let system = System::live(transitions, meter.control)?;
    let mut solver = Solver::new(&system, meter)?;
    let waits =
        solver.solve(&system.gains(|_, link| cost(unit, link.after_roll()).into()), meter)?;
    let is_known = solver.proven && waits.iter().all(|wait| wait.is_finite());
    Ok(if is_known { waits.into_iter().fold(1.0, f64::max) } else { f64::INFINITY })
}
