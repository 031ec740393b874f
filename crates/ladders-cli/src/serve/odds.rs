//! The picture and the figures that follow each edit, and simulations to compare with them.

use ladders::draw::{self, BoardOptions};
use ladders::{Code, Control, Error, Game, Seating, SimulateOptions, Simulation, SolveOptions};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::refusal::{Refusal, faults};
use super::setup::Setup;

const GAMES: [f64; 2] = [1.0, 1e8];

#[derive(Deserialize)]
pub(super) struct Odds {
    setup: Setup,
    heat: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Simulate {
    setup: Setup,
    games: u64,
}

/// Lengths are in turns, and describe the games that finish.
#[derive(Serialize)]
struct Figures {
    /// How many games they rest on, unless they are exact.
    games: Option<u64>,
    finishing: f64,
    mean: Option<f64>,
    typical: Option<u64>,
    long: Option<u64>,
    /// Where a chart may end.
    nearly_all: Option<u64>,
    wins: Vec<f64>,
    /// Each length's share of all games.
    shares: Vec<(u64, f64)>,
}

pub(super) fn odds(Odds { mut setup, heat }: Odds, control: &Control) -> Result<Value, Refusal> {
    let (mut game, mut found) = setup.sound_part()?;
    let figures = found.is_empty().then(|| {
        game = game.clone().inspected(control)?;
        figures(&game, setup.seating(), control)
    });
    let figures = figures.transpose().unwrap_or_else(|error| {
        found.extend(faults(error.diagnostics()));
        None
    });

    let mut options = drawing(&setup, heat.as_deref())?;
    let picture = draw::board(&game, &options, control).or_else(|error| {
        // The footer is for the players, and may fail where the squares could still be edited.
        if found.is_empty() {
            found = faults(error.diagnostics());
        }
        (options.heat, options.players) = (None, Some(1));
        draw::board(&game, &options, &Control::with_budget(0))
    })?;
    found.extend(faults(game.warnings()));
    // The browser has fonts of its own.
    let seen = picture.warnings().iter().filter(|warning| warning.code != Code::MissingGlyph);
    found.extend(seen.map(Into::into));
    Ok(json!({"svg": picture.svg(), "faults": found, "figures": figures}))
}

pub(super) fn drawing(setup: &Setup, heat: Option<&str>) -> Result<BoardOptions, Error> {
    let mut options = BoardOptions::default();
    (options.players, options.seconds_per_turn) =
        (Some(setup.players), Some(setup.seconds_per_turn));
    options.heat = heat.map(str::parse).transpose()?;
    Ok(options)
}

fn figures(game: &Game, seating: Seating, control: &Control) -> Result<Figures, Error> {
    let mut options = SolveOptions::default();
    options.seating = seating.clone();
    let solution = match ladders::solve(game, &options, control) {
        Err(error) if error.has(Code::NeedsSimulation) || error.has(Code::TooCostly) => None,
        solved => Some(solved?),
    };
    let solved = solution.and_then(|solution| {
        let [typical, long, nearly_all] = [0.5, 0.9, 0.995].map(|q| solution.quantile(q));
        let (finishing, details) = (solution.finish_probability, solution.details?);
        let mut shares = details.distribution?;
        // A chart may run on, for the sake of another that it is compared with.
        shares.retain(|&(length, _)| Some(length / 2) <= nearly_all);
        let (mean, wins) = (details.mean_if_finished, details.wins);
        Some(Figures { games: None, finishing, mean, typical, long, nearly_all, wins, shares })
    });
    solved.map_or_else(|| estimate(game, seating, 2_000_000, control).map(Figures::of), Ok)
}

/// About as many games as take that many `turns`. The seed is fixed, so that undoing an edit gives
/// back the figures that were there.
pub(super) fn estimate(
    game: &Game,
    seating: Seating,
    turns: u64,
    control: &Control,
) -> Result<Simulation, Error> {
    const MOST_ROLLS: u64 = 50_000;
    let mut options = SimulateOptions::default();
    (options.seating, options.seed, options.threads) = (seating, Some(1), Some(1));
    (options.games, options.max_rolls) = (Some(32), Some(MOST_ROLLS));
    let first = ladders::simulate(game, &options, control)?;
    let length =
        first.mean.filter(|_| first.unfinished == first.trapped).unwrap_or(MOST_ROLLS as f64);
    options.games = Some((turns / length.max(100.0) as u64).max(32));
    ladders::simulate(game, &options, control)
}

impl Figures {
    fn of(simulation: Simulation) -> Self {
        let [typical, long, nearly_all] = [0.5, 0.9, 0.995].map(|q| simulation.quantile(q));
        let share = |games| games as f64 / simulation.games.max(1) as f64;
        Self {
            games: Some(simulation.games),
            finishing: share(simulation.games - simulation.unfinished),
            mean: simulation.mean,
            typical,
            long,
            nearly_all,
            shares: simulation.histogram.iter().map(|&(length, n)| (length, share(n))).collect(),
            wins: simulation.wins,
        }
    }
}

impl Simulate {
    pub(super) fn is_long(&self) -> bool {
        self.games > 10_000
    }
}

pub(super) fn simulate(request: Simulate, control: &Control) -> Result<Value, Refusal> {
    Refusal::unless_within("games", request.games as f64, GAMES)?;
    let mut options = SimulateOptions::default();
    (options.seating, options.games) = (request.setup.seating(), Some(request.games));
    options.threads = Some(1);
    let simulation = ladders::simulate(&request.setup.game()?, &options, control)?;
    let (found, seed) = (faults(&simulation.warnings), simulation.seed);
    Ok(json!({"figures": Figures::of(simulation), "seed": seed, "faults": found}))
}
