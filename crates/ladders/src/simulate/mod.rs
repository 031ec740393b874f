//! Plays many games. Every game is rolled in full, so a simulation checks the solver
//! independently. `docs/simulation.md` specifies the random streams.

mod batches;
mod by_lanes;
mod by_rolls;
mod by_turns;
mod entries;
mod kernel;
mod lane_table;
mod merge;
mod one_by_one;
mod options;
#[cfg(target_arch = "x86_64")]
mod register_table;
mod report;
mod stream;
mod table;
mod tally;
mod turn_table;

use self::batches::in_batches;
use self::by_rolls::RollTable;
pub use self::kernel::Kernel;
use self::lane_table::LaneTable;
use self::options::Plan;
pub use self::options::SimulateOptions;
use self::report::Run;
pub use self::report::Simulation;
pub(crate) use self::report::{ENOUGH_GAMES, margin};
use self::tally::Tally;
use self::turn_table::TurnTable;
use crate::chain::{Stalemate, Transitions};
use crate::diagnostic::Error;
use crate::game::Game;
use crate::game::die::Rng;
use crate::game::lengths::Unit;
use crate::runtime::Control;
use crate::solve::solve_quickly;
use crate::step::{Players, Position};

/// A few milliseconds of the solver's work: exact figures must never slow a quick simulation.
const SOLVER_WORK: u64 = 2_000_000;

/// Plays many games and describes their lengths.
///
/// A seed gives the same result on every machine and for any number of threads. If the control is
/// cancelled during play, the report covers the games played so far and is marked as partial.
pub fn simulate(
    game: &Game,
    options: &SimulateOptions,
    control: &Control,
) -> Result<Simulation, Error> {
    let simulation = run(game, &Plan::new(game, options)?, control)?;
    let games_needed = options.precision.and_then(|precision| simulation.games_for(precision));
    Ok(Simulation { games_needed, ..simulation })
}

/// The same for players who may be in the middle of a game, in place of the options' seating.
pub(crate) fn simulate_players(
    game: &Game,
    players: &Players,
    options: &SimulateOptions,
    control: &Control,
) -> Result<Simulation, Error> {
    run(game, &Plan { players: players.clone(), ..Plan::new(game, options)? }, control)
}

fn run(game: &Game, plan: &Plan, control: &Control) -> Result<Simulation, Error> {
    let transitions = Transitions::of_players(game, &plan.players, control)?;
    let solved =
        solve_quickly(&transitions, &plan.players, control.meter(SOLVER_WORK)).unwrap_or_default();
    control.begin(plan.skip + plan.games);
    let (tally, lengths) = match plan.rng {
        Rng::Fast => (play_fast(&transitions, plan, control)?, None),
        Rng::Python => one_by_one::play_in_order(&transitions, plan, control),
    };
    let run = Run {
        unit: plan.players.unit,
        players: plan.players.len(),
        seed: Some(plan.seed),
        rng: plan.rng,
        max_rolls: plan.max_rolls,
        quantiles: &plan.quantiles,
        partial: tally.games() < plan.games,
        exact_mean: solved.mean(),
        exact_distribution: solved.distribution,
        warnings: game.warnings.clone(),
    };
    Ok(Simulation::new(run, tally, lengths))
}

/// Takes the fastest way that the rules allow.
fn play_fast(transitions: &Transitions, plan: &Plan, control: &Control) -> Result<Tally, Error> {
    let game = transitions.game;
    let players = &plan.players;
    let counts_own_rolls = players.len() == 1 && players.unit == Unit::Rolls;
    let stalemate = Stalemate::new(transitions, players);
    if stalemate.holds(&Position::new(&players.seats)) {
        Ok(Tally { trapped: plan.games, ..Tally::default() })
    } else if players.capture || !players.are_at_rest() {
        let table = LaneTable::new(transitions, control)?;
        in_batches(plan, control, |batch| match &table {
            Some(table) => by_lanes::play(game, table, &stalemate, batch),
            None => one_by_one::play_numbered(
                game,
                &stalemate,
                (batch.first_game..).take(batch.games),
                batch,
            ),
        })
    } else if game.every_roll_is_a_turn() || counts_own_rolls {
        let table = RollTable::new(transitions, plan.cpu, control)?;
        in_batches(plan, control, |batch| table.play(batch))
    } else {
        let table = TurnTable::new(transitions, control)?;
        in_batches(plan, control, |batch| by_turns::play(&table, batch))
    }
}
