//! The figures that follow each edit, and simulations to compare with them.

use std::ops::RangeInclusive;

use ladders::shared::{Estimate, estimate, instructions, interval_words};
use ladders::{Control, Error, Game, Referee, SimulateOptions, Simulation};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::figures::{Earlier, Figures};
use crate::refusal::{Refusal, faults};
use crate::setup::Setup;

const GAMES: [f64; 2] = [1.0, 1e8];
/// The first batches end at 64 games, 128 and so on. A simulation of so many plays just the games that a longer one
/// begins with, which gives its running mean.
const BATCH_ENDS: RangeInclusive<u32> = 6..=16;

#[derive(Deserialize)]
pub(crate) struct Odds {
    setup: Setup,
    earlier: Option<Earlier>,
}

#[derive(Deserialize)]
pub(crate) struct Simulate {
    setup: Setup,
    games: u64,
    /// The length at which the chart ends.
    axis: Option<u64>,
    seed: Option<u64>,
}

pub(crate) fn odds(request: Odds, control: &Control) -> Result<Value, Refusal> {
    let Odds { mut setup, earlier } = request;
    let (mut game, mut found) = setup.sound_part()?;
    let mut figures = None;
    if found.is_empty() {
        match inspect_and_estimate(&mut game, &setup, control) {
            Ok(estimate) => figures = Some(Figures::new(&estimate, setup.seconds_per_turn, None)),
            Err(error) => found = faults(error.diagnostics()),
        }
    }
    let compared = figures.as_ref().zip(earlier);
    let change = compared.and_then(|(now, earlier)| now.change(&earlier, setup.seconds_per_turn));

    found.extend(faults(game.warnings()));
    Ok(
        json!({"faults": found, "figures": figures, "change": change, "instructions": instructions(&game)}),
    )
}

/// The game gains its warnings of traps, even if there is then no estimate.
fn inspect_and_estimate(
    game: &mut Game,
    setup: &Setup,
    control: &Control,
) -> Result<Estimate, Error> {
    *game = game.clone().inspected(control)?;
    estimate(&Referee::new(game, &setup.seating(), control)?, control)
}

impl Simulate {
    /// A class that plays a few games must not wait for one pupil's hundred million.
    pub(crate) fn is_long(&self) -> bool {
        self.games > 10_000
    }
}

pub(crate) fn simulate(request: Simulate, control: &Control) -> Result<Value, Refusal> {
    let Simulate { setup, games, axis, seed } = request;
    Refusal::unless_within("games", games as f64, GAMES)?;
    let mut options = SimulateOptions::default();
    options.seating = setup.seating();
    options.games = Some(games);
    options.threads = Some(1);
    options.seed = seed;
    let game = setup.game()?;
    let simulation = ladders::simulate(&game, &options, control)?;

    let mark = |run: &Simulation| {
        let interval = run.interval?;
        Some(json!({"games": run.games, "mean": run.mean, "interval": interval}))
    };
    let mut running = Vec::new();
    options.seed = simulation.seed;
    for first in BATCH_ENDS.map(|power| 1 << power).filter(|&first| first < simulation.games) {
        options.games = Some(first);
        let run = ladders::simulate(&game, &options, control).ok().filter(|run| !run.partial);
        running.extend(run.as_ref().and_then(mark));
    }
    running.extend(mark(&simulation));
    Ok(json!({
        "figures": Figures::new(&Estimate::from(&simulation), setup.seconds_per_turn, axis),
        "running": running,
        "interval": interval_words(&simulation).join(" "),
        "seed": simulation.seed,
        "faults": faults(&simulation.warnings),
    }))
}
