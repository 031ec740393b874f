//! A new board for a number of minutes.

use ladders::{Control, DesignOptions, Draft, SolveOptions};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::{Refusal, faults};
use crate::setup::{SQUARES, Setup};

#[derive(Deserialize)]
pub(crate) struct Design {
    setup: Setup,
    minutes: f64,
    /// By default, one that suits the time.
    size: Option<i64>,
    seed: Option<u64>,
}

/// A new board for the setup's rules. The designer cannot allow for capture, so it goes without.
pub(crate) fn design(question: Design, control: &Control) -> Result<Value, Refusal> {
    let Design { setup, minutes, size, seed } = question;
    Refusal::unless_within("minutes", minutes, [0.5, 600.0])?;
    let mut rules = setup.whole_draft()?.rules;
    rules.capture = None;
    let empty = |size| {
        let mut draft = Draft::new(size, []);
        draft.rules = rules.clone();
        draft.check()
    };
    let size = match size {
        Some(size) => size,
        None => {
            let mut options = SolveOptions::default();
            options.seating = setup.seating();
            options.brief = true;
            let hundred = ladders::solve(&empty(100)?, &options, control)?.mean;
            let turns = 60.0 * minutes / setup.seconds_per_turn;
            neat_size(hundred.map_or(100.0, |mean| 100.0 * turns / mean))
        }
    };
    Refusal::unless_within("size", size as f64, SQUARES)?;

    let mut options = DesignOptions::default();
    options.seating = setup.seating();
    options.threads = Some(1);
    options.seed = seed;
    options.minutes = Some(minutes);
    options.seconds_per_turn = Some(setup.seconds_per_turn);
    let design = ladders::design(&empty(size)?, &options, control)?;
    let minutes = design.solution.mean.map(|mean| mean * setup.seconds_per_turn / 60.0);
    let faults = faults(design.game.warnings());
    Ok(json!({"board": design.game.file(), "minutes": minutes, "faults": faults}))
}

/// The nearest size whose rows are all full. Snakes can stretch a game a good deal, so it leans to
/// the small.
fn neat_size(wanted: f64) -> i64 {
    let sizes = [16, 20, 25, 30, 36, 49, 64, 81, 100, 144];
    sizes.into_iter().rfind(|&size| size as f64 <= 1.05 * wanted).unwrap_or(sizes[0])
}
