//! How a game will go on from any position: solved if that is quick, and otherwise simulated.

use crate::chain::Transitions;
use crate::diagnostic::Error;
use crate::game::Game;
use crate::game::lengths::Shares;
use crate::referee::Referee;
use crate::runtime::{Control, Stop, limits};
use crate::simulate::{SimulateOptions, Simulation, simulate_players};
use crate::solve::{QuickSolution, solve_quickly};
use crate::step::Players;

/// A simulation plays about this many turns in all, which takes some hundredths of a second.
const TURNS: u64 = 2_000_000;
/// It first plays this many games, to see how long they are.
const FIRST_GAMES: u64 = 32;
const MOST_GAMES: u64 = 20_000;
const MOST_ROLLS: u64 = 50_000;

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
        None => simulated(game, &players, control)?,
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

fn simulated(game: &Game, players: &Players, control: &Control) -> Result<Estimate, Error> {
    let play = |games| {
        let options = SimulateOptions {
            games: Some(games),
            seed: Some(1),
            threads: Some(1),
            max_rolls: Some(MOST_ROLLS),
            ..SimulateOptions::default()
        };
        simulate_players(game, players, &options, control)
    };
    let first = play(FIRST_GAMES)?;
    let any_cut_off = first.unfinished > first.trapped;
    let length = first.mean.filter(|_| !any_cut_off).map_or(MOST_ROLLS, |mean| mean.ceil() as u64);
    let simulation = play((TURNS / length).clamp(FIRST_GAMES, MOST_GAMES))?;
    if simulation.games == 0 {
        return Err(Stop::Interrupted.into());
    }
    Ok(Estimate::from(&simulation))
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
