//! Plays many games. Every game is rolled in full, so a simulation checks the solver
//! independently. `docs/simulation.md` specifies the random streams.

mod batches;
mod kernel;
mod lockstep;
mod options;
mod python;
mod report;
mod stream;
mod table;
mod tally;
mod token;

pub use self::kernel::Kernel;
use self::options::Plan;
pub use self::options::{Rng, SimulateOptions};
pub use self::report::Simulation;
use crate::control::Control;
use crate::diagnostic::Error;
use crate::game::Game;
use crate::solve::cheap_mean;
use crate::transitions::Transitions;

/// A few milliseconds of the solver's work: the exact mean must never slow a quick simulation.
const EXACT_MEAN_WORK: u64 = 200_000;

/// Plays many games and describes their lengths.
///
/// A seed gives the same result on every machine and for any number of threads. If the control is
/// cancelled, the report covers the games played so far and is marked as partial.
pub fn simulate(
    game: &Game,
    options: &SimulateOptions,
    control: &Control,
) -> Result<Simulation, Error> {
    let plan = Plan::new(game, options)?;
    let transitions = Transitions::new(game)?;
    let exact_mean = cheap_mean(&transitions, control.meter(EXACT_MEAN_WORK));
    control.begin(plan.skip + plan.games);
    let (tally, lengths) = match plan.rng {
        Rng::Fast => (batches::play(&transitions, &plan, control)?, None),
        Rng::Python => python::play(&transitions, &plan, control),
    };
    Ok(Simulation::new(game, &plan, tally, lengths, exact_mean))
}
