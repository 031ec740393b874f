//! The picture and the figures that follow each edit, and simulations to compare with them.

use ladders::draw::{self, BoardOptions};
use ladders::{Code, Control, Error, Estimate, Game, Referee, Seating, SimulateOptions};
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
    ladders::estimate(&Referee::new(game, &seating, control)?, control).map(Figures::of)
}

impl Figures {
    fn of(estimate: Estimate) -> Self {
        let [typical, long, nearly_all] = [0.5, 0.9, 0.995].map(|q| estimate.quantile(q));
        let Estimate { games, finish_probability: finishing, mean, wins, mut distribution, .. } =
            estimate;
        // A chart may run on, for the sake of another that it is compared with.
        distribution.retain(|&(length, _)| Some(length / 2) <= nearly_all);
        Self { games, finishing, mean, typical, long, nearly_all, wins, shares: distribution }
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
    Ok(json!({"figures": Figures::of(Estimate::from(&simulation)), "seed": seed, "faults": found}))
}
