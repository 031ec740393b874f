//! The library's tests, in one binary.

mod accuracy;
mod agreement;
#[cfg(feature = "formats")]
mod banks;
mod check;
#[cfg(feature = "formats")]
mod clutter;
mod deck;
mod design;
mod die;
mod estimate;
mod explain;
#[cfg(feature = "formats")]
mod files;
mod fit;
mod joint;
mod kernels;
#[cfg(feature = "formats")]
mod labels;
mod layout;
mod model;
#[cfg(feature = "formats")]
mod native;
mod parse;
#[cfg(feature = "draw")]
mod pictures;
#[cfg(all(feature = "draw", feature = "formats"))]
mod printed_set;
mod quiz;
mod referee;
#[cfg(feature = "draw")]
mod reports;
mod scenario;
#[cfg(feature = "formats")]
mod shapes;
mod simulate;
mod solve;
mod strategy;
mod twin;
mod what_if;
#[cfg(feature = "formats")]
mod workbooks;

use ladders::{
    Code, Control, Draft, Error, Game, Preset, Referee, Seating, SimulateOptions, Simulation,
};
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn preset(name: &str) -> Game {
    Preset::named(name).unwrap().draft().check().unwrap()
}

fn with_die(mut draft: Draft, die: &str) -> Game {
    draft.rules.die = Some(die.parse().unwrap());
    draft.check().unwrap()
}

/// At each gate, five squares in a row lead back to square 1.
fn gates(gates: i64) -> Game {
    let snakes = (1..=gates).flat_map(|gate| (0..5).map(move |at| (10 * gate + at, 1)));
    Draft::new(10 * gates + 10, snakes).check().unwrap()
}

/// One game in six climbs past a wall of snakes that traps the others.
fn trap() -> Draft {
    Draft::new(20, (10..=15).map(|head| (head, 8)).chain([(1, 18)]))
}

fn simulated(game: &Game, games: u64, change: impl FnOnce(&mut SimulateOptions)) -> Simulation {
    let mut options = SimulateOptions::default();
    options.games = Some(games);
    options.seed = Some(1);
    change(&mut options);
    ladders::simulate(game, &options, &Control::new()).unwrap()
}

fn one_player(game: &Game) -> Referee<'_> {
    Referee::new(game, &Seating::default(), &Control::new()).unwrap()
}

fn codes(error: &Error) -> Vec<Code> {
    error.diagnostics().iter().map(|diagnostic| diagnostic.code).collect()
}

#[track_caller]
fn assert_close(got: f64, expected: f64, relative: f64) {
    assert!(
        (got - expected).abs() <= relative * expected.abs().max(1e-3),
        "{got} is not {expected}"
    );
}
