//! Solves tokens that are tied together, by following them all at once.
//!
//! Let u_t be each position's chance that the game ends on step t from there. A step is linear and never
//! subtracts, so if lo·u_t ≤ u_{t+n} ≤ hi·u_t in every position, the same holds for every later t. These
//! bounds close in on one ratio long before the games run out, and the rest is a geometric series.

mod positions;
mod shortest;

use self::positions::{Positions, Seats, Values};
pub(super) use self::shortest::shortest;
use super::moments::Moments;
use super::race::{Race, TAIL};
use crate::chain::Transitions;
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::game::lengths::Unit;
use crate::runtime::{Meter, Resource, Stop, limits};
use crate::step::Players;

/// How far the geometric series may move the mean, relative to that.
const TOLERANCE: f64 = 1e-13;
/// The n of the bounds, in rounds. Chances rise and fall within a round, and on some boards in two or three.
const ROUNDS_IN_A_PERIOD: usize = 6;

/// With `Code::NeedsSimulation` for a game that is past the limits, or the meter's work.
pub(super) fn solve(
    transitions: &Transitions,
    players: &Players,
    meter: &mut Meter,
) -> Result<(Moments, Race), Error> {
    let seats = Seats::new(transitions, players);
    let positions = seats.positions(players);
    let refusal = |reason: String| {
        let what = if players.capture { "with capture" } else { "to count their rolls" };
        let positions = match positions {
            ..1e15 => grouped(positions as u64),
            _ => "over 10^15".into(),
        };
        let message = format!(
            "{what}, the solver must follow {} tokens through {positions} positions, which {reason}",
            players.len()
        );
        Diagnostic::error(Code::NeedsSimulation, message)
            .cure("a simulation can estimate the answer")
    };
    if positions > limits::POSITIONS as f64 {
        return Err(refusal(format!("is past its limit of {}", grouped(limits::POSITIONS))).into());
    }
    solve_seats(transitions, &seats, players, meter).map_err(|stop| match stop {
        Stop::Interrupted => stop.into(),
        Stop::TooCostly(Resource::Memory) => refusal("takes too much memory".into()).into(),
        Stop::TooCostly(Resource::Work(_)) => {
            let cure = "a simulation can estimate the answer; or allow minutes of work";
            refusal("takes too long".into()).cure_by(Setting::Force, cure).into()
        }
    })
}

fn solve_seats(
    transitions: &Transitions,
    seats: &Seats,
    players: &Players,
    meter: &mut Meter,
) -> Result<(Moments, Race), Stop> {
    let game = transitions.game;
    let positions = Positions::new(game, seats, players, players.unit);
    // A guess at the number of steps, so that what is out of reach is refused at once.
    let steps = players.len() as f64 * (50.0 + f64::from(game.board.size) / 2.0);
    meter.afford(steps * positions.work() as f64)?;
    // A quick solve is part of other work, which has chosen its own threads.
    let is_quick = meter.afford(16.0 * limits::QUICK_WORK as f64).is_err();
    let shared = |it: Positions| if is_quick { it } else { it.share_among_threads() };
    let in_unit = |unit| shared(Positions::new(game, seats, players, unit));

    let Followed { mut race, all_can_end } = follow(&shared(positions), players, meter)?;
    // A number of turns tells who won, but a number of rolls does not.
    if players.unit == Unit::Rolls && !game.every_roll_is_a_turn() {
        race.wins = follow(&in_unit(Unit::Turns), players, meter)?.race.wins;
    }
    let (possible, certain) =
        if all_can_end { (true, true) } else { prospects(&in_unit(Unit::Rolls), meter)? };
    let total: f64 = race.wins.iter().sum();
    let mut moments = Moments::of_race(&mut race, possible, certain);
    // Chances below floating point were dropped, which shows in the total if they mattered.
    moments.proven = !certain || (total - 1.0).abs() < 1e-9;
    Ok((moments, race))
}

struct Followed {
    race: Race,
    /// Whether it turned out that the game can end from every position.
    all_can_end: bool,
}

fn follow(positions: &Positions, players: &Players, meter: &mut Meter) -> Result<Followed, Stop> {
    let period = ROUNDS_IN_A_PERIOD * players.len();
    let mut race = Race::new(players.len());
    let mut values = positions.zeros()?;
    let mut before = Vec::new();
    // The chance of ending on each step of the latest period, and the number of the last of them.
    let mut chances = vec![0.0; period];
    let mut step = 0;
    let mut ended = 0.0;
    let mut sum_of_lengths = 0.0;
    let mut settled_ratio = None;
    loop {
        let ended_in_last_period: f64 = chances.iter().sum();
        if settled_ratio.is_none() {
            before.clone_from(&values.of_positions);
        }
        let mut lengths_in_period = 0.0;
        for (chance, seat) in chances.iter_mut().zip((0..players.len()).cycle()) {
            step += 1;
            if let Some(ratio) = settled_ratio {
                *chance *= ratio;
            } else {
                positions.step(&mut values, f64::from(step == 1), meter)?;
                *chance = values.of_positions[positions.first];
            }
            race.record(players.length(step, step), seat, *chance, meter)?;
            lengths_in_period += *chance * step as f64;
        }
        let ended_in_period: f64 = chances.iter().sum();
        ended += ended_in_period;
        sum_of_lengths += lengths_in_period;

        if let Some(ratio) = settled_ratio {
            if ended_in_period <= TAIL * ended * (1.0 - ratio) {
                let all_can_end = values.of_positions.iter().all(|&chance| chance > 0.0);
                return Ok(Followed { race, all_can_end });
            }
        } else {
            // What the games that are left add to the sum of lengths, if their chances fall by a ratio.
            let to_come = |r: f64| {
                r / (1.0 - r) * (lengths_in_period + ended_in_period * period as f64 / (1.0 - r))
            };
            let negligible = TOLERANCE / 10.0 * ended;
            let (lo, hi) = ratio_bounds(&before, &values.of_positions, negligible);
            let doubt = if hi < 1.0 { to_come(hi) - to_come(lo) } else { f64::INFINITY };
            if doubt <= TOLERANCE * sum_of_lengths {
                settled_ratio = Some((ended_in_period / ended_in_last_period).max(lo).min(hi));
            }
            meter.control.report((doubt / sum_of_lengths).ln() / TOLERANCE.ln());
        }
    }
}

/// The least and the greatest ratio of a position's value to the one before, less and plus rounding.
/// A value that has died away to the `negligible` would hold the least down for ever, and is passed over.
fn ratio_bounds(before: &[f64], after: &[f64], negligible: f64) -> (f64, f64) {
    let mut lo = 1.0f64;
    let mut hi = 0.0f64;
    for (&before, &after) in before.iter().zip(after) {
        let ratio = if after > 0.0 { after / before } else { 0.0 };
        hi = hi.max(ratio);
        lo = lo.min(if before > negligible { ratio } else { 1.0 });
    }
    // If all were passed over, nothing is known of the least.
    let lo = if lo < 1.0 { lo } else { 0.0 };
    (lo * (1.0 - f64::EPSILON), hi * (1.0 + f64::EPSILON))
}

/// Whether the players' game can end, and whether it must. Tokens that could each finish alone may
/// capture each other for ever, so this is decided on the graph of positions.
fn prospects(positions: &Positions, meter: &mut Meter) -> Result<(bool, bool), Stop> {
    let mut values = positions.zeros()?;
    mark_all_that_lead_there(positions, &mut values, 1.0, meter)?;
    let possible = values.of_positions[positions.first] > 0.0;
    // Now the marks are on the positions from which no game ends.
    for mark in &mut values.of_positions {
        *mark = 1.0 - *mark;
    }
    mark_all_that_lead_there(positions, &mut values, 0.0, meter)?;
    Ok((possible, values.of_positions[positions.first] == 0.0))
}

/// Gives the value 1 to every position that can lead to one that has it, or to a `finish` that has it.
fn mark_all_that_lead_there(
    positions: &Positions,
    marks: &mut Values,
    finish: f64,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let count = |marks: &Values| marks.of_positions.iter().filter(|&&mark| mark > 0.0).count();
    loop {
        let marked = count(marks);
        positions.step(marks, finish, meter)?;
        for mark in &mut marks.of_positions {
            *mark = f64::from(*mark > 0.0);
        }
        if count(marks) == marked {
            return Ok(());
        }
    }
}
