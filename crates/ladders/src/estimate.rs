//! How a game will go on from any position: solved if that is quick, and otherwise simulated.

use crate::chain::Transitions;
use crate::diagnostic::{Code, Error, Findings};
use crate::game::Game;
use crate::game::lengths::{Shares, Unit};
use crate::referee::Referee;
use crate::runtime::{Control, Stop, limits};
use crate::simulate::{SimulateOptions, Simulation, simulate_players};
use crate::solve::{
    Details, MeanStatus, QuickSolution, Solution, SolveOptions, solve, solve_quickly,
};
use crate::step::{Players, Seating};

/// Some hundredths of a second.
const EFFORT: Effort = Effort { turns: 2_000_000, most_games: 20_000, seed: 1 };
/// A simulation first plays this many games, to see how long they are.
const FIRST_GAMES: u64 = 32;
const MOST_ROLLS: u64 = 50_000;

/// How much is simulated.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// About this many turns in all.
    pub turns: u64,
    pub most_games: u64,
    pub seed: u64,
}

/// The rest of a game. Lengths count from the position on, and describe the games that finish.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// How many simulated games the figures rest on. They are exact if there is no such number.
    pub games: Option<u64>,
    /// The chance that the game ends.
    pub finish_probability: f64,
    /// The mean length.
    pub mean: Option<f64>,
    /// The standard error of that mean, if it was simulated.
    pub std_error: Option<f64>,
    /// Each seat's chance to win.
    pub wins: Vec<f64>,
    /// Each length with its chance, by rising length.
    pub distribution: Vec<(u64, f64)>,
}

/// Estimates the game that a referee holds, with its owed turns and runs of extra rolls. The same
/// position always gives the same figures, since a simulation's seed is fixed.
pub fn estimate(referee: &Referee, control: &Control) -> Result<Estimate, Error> {
    let Referee { game, position, .. } = referee;
    if let Some(wins) = position.decided_wins() {
        return Ok(Estimate::exact(1.0, Some(0.0), wins, vec![(0, 1.0)]));
    }
    let players = referee.players.at(position);
    let transitions = Transitions::of_players(game, &players, control)?;
    let solution = solve_quickly(&transitions, &players, control.meter(limits::QUICK_WORK));
    let mut estimate = match solution.and_then(solved) {
        Some(exact) => exact,
        None => Estimate::from(&simulated(game, &players, EFFORT, control)?),
    };
    estimate.wins.rotate_right(position.roller);
    Ok(estimate)
}

/// `None` unless the solution is whole.
fn solved(solution: QuickSolution) -> Option<Estimate> {
    let QuickSolution { finish_probability, mean_if_finished, distribution, wins, .. } = solution;
    if finish_probability > 0.0 && mean_if_finished.is_none() {
        return None;
    }
    Some(Estimate::exact(finish_probability, mean_if_finished, wins, distribution?))
}

/// How many games a simulation can play in a few seconds, as a power of ten. `None` if they hardly end.
pub fn games_in_seconds(
    game: &Game,
    seating: &Seating,
    control: &Control,
) -> Result<Option<u64>, Error> {
    const TURNS: u64 = 500_000_000;
    let players = Referee::new(game, seating, control)?.players;
    let turns = turns_of_a_game(game, &players, EFFORT.seed, control)?;
    Ok(turns.map(|turns| 10u64.pow((TURNS / turns).ilog10())))
}

/// About how many turns a game takes, unless some are too long to play out.
fn turns_of_a_game(
    game: &Game,
    players: &Players,
    seed: u64,
    control: &Control,
) -> Result<Option<u64>, Error> {
    let first = simulate_players(game, players, &short_games(FIRST_GAMES, seed), control)?;
    let any_cut_off = first.unfinished > first.trapped;
    let turns_in_a_unit = if players.unit == Unit::Rounds { players.len() as u64 } else { 1 };
    Ok(first.mean.filter(|_| !any_cut_off).map(|mean| mean.ceil() as u64 * turns_in_a_unit))
}

fn short_games(games: u64, seed: u64) -> SimulateOptions {
    SimulateOptions {
        games: Some(games),
        seed: Some(seed),
        threads: Some(1),
        max_rolls: Some(MOST_ROLLS),
        ..SimulateOptions::default()
    }
}

fn simulated(
    game: &Game,
    players: &Players,
    effort: Effort,
    control: &Control,
) -> Result<Simulation, Error> {
    let turns = turns_of_a_game(game, players, effort.seed, control)?.unwrap_or(MOST_ROLLS);
    let games = (effort.turns / turns).clamp(FIRST_GAMES, effort.most_games);
    let simulation = simulate_players(game, players, &short_games(games, effort.seed), control)?;
    if simulation.games == 0 {
        return Err(Stop::Interrupted.into());
    }
    Ok(simulation)
}

/// The solver's answer or, if that says to simulate, a simulation's in the same form.
pub(crate) fn solve_or_simulate(
    game: &Game,
    options: &SolveOptions,
    effort: Effort,
    control: &Control,
) -> Result<Solution, Error> {
    match solve(game, options, control) {
        Err(error) if error.has(Code::NeedsSimulation) => {}
        solved => return solved,
    }
    let players = Players::seat(game, &options.seating, &mut Findings::default());
    let traps = Transitions::of_players(game, &players, control)?.traps();
    let simulation = simulated(game, &players, effort, control)?;
    control.check()?;

    let Estimate { finish_probability, distribution, .. } = Estimate::from(&simulation);
    let mean_status = if simulation.trapped > 0 {
        MeanStatus::Infinite
    } else if simulation.unfinished > 0 || !traps.is_empty() {
        MeanStatus::Uncertain
    } else {
        MeanStatus::Simulated
    };
    let if_sure = |figure: Option<f64>| figure.filter(|_| mean_status == MeanStatus::Simulated);
    Ok(Solution {
        unit: simulation.unit,
        mean: if_sure(simulation.mean),
        mean_status,
        std_error: if_sure(simulation.std_error),
        std_dev: if_sure(simulation.std_dev),
        finish_probability,
        exact: None,
        after: None,
        reach: None,
        details: Some(Details {
            mean_if_finished: simulation.mean,
            min: None,
            shortest_rolls: None,
            median: simulation.median,
            mode: simulation.mode,
            quantiles: simulation.quantiles,
            wins: simulation.wins,
            traps,
            distribution: Some(distribution),
            omitted: vec!["min".into(), "shortest_rolls".into()],
        }),
        usage: None,
        warnings: game.warnings.clone(),
    })
}

impl Estimate {
    fn exact(
        finish_probability: f64,
        mean: Option<f64>,
        wins: Vec<f64>,
        distribution: Vec<(u64, f64)>,
    ) -> Self {
        Self { games: None, finish_probability, mean, std_error: None, wins, distribution }
    }

    /// The least length that at least the share `q` of the finished games do not exceed.
    pub fn quantile(&self, q: f64) -> Option<u64> {
        Shares::of(self.distribution.iter().copied(), self.finish_probability).quantile(q)
    }

    /// The most that the standard error of a chance to win can be, if they were simulated.
    pub fn error_of_wins(&self) -> Option<f64> {
        self.games.map(|games| 0.5 / (games as f64).sqrt())
    }
}

impl From<&Simulation> for Estimate {
    fn from(simulation: &Simulation) -> Self {
        let share = |games: u64| games as f64 / simulation.games.max(1) as f64;
        let histogram = simulation.histogram.iter();
        Self {
            games: Some(simulation.games),
            finish_probability: share(simulation.games.saturating_sub(simulation.unfinished)),
            mean: simulation.mean,
            std_error: simulation.std_error,
            wins: simulation.wins.clone(),
            distribution: histogram.map(|&(length, games)| (length, share(games))).collect(),
        }
    }
}
