//! Answers without sampling.

mod arithmetic;
mod elimination;
mod exact;
mod front;
mod iteration;
mod landings;
mod method;
mod moments;
mod quick;
mod race;
mod report;
mod scaled_float;
mod shortest;
mod squares;
mod system;

pub use self::exact::Exact;
pub(crate) use self::landings::Landings;
pub(crate) use self::quick::{QuickSolution, solve_quickly, solve_seating_quickly};
use self::race::{Goal, Race, race};
pub use self::report::{Details, MeanStatus, Solution, Square, Usage};
pub(crate) use self::squares::usage;
use crate::chain::{Fate, Reach, Transitions, reaching};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::Game;
use crate::game::lengths::{Unit, check_quantiles};
use crate::runtime::{Control, Meter, Stop};
use crate::step::{AfterRoll, Players, Seating};

/// A few seconds of work, beyond which a distribution is left out.
const DISTRIBUTION_WORK: u64 = 1 << 31;

/// What [`solve`] is to work out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Who plays.
    pub seating: Seating,
    /// Leave out the [`Details`].
    pub brief: bool,
    /// Add the [`Usage`] of each square and jump.
    pub squares: bool,
    /// Add [`Exact`] fractions. This is for one player.
    pub exact: bool,
    /// Work out the distribution even where that takes more than a few seconds.
    pub force: bool,
    /// Each between 0 and 1. By default 0.1, 0.25, 0.5, 0.75, 0.9 and 0.99.
    pub quantiles: Option<Vec<f64>>,
}

/// Works out how long a game takes, and who wins it.
///
/// Tokens must not interact. For capture, and for counting the rolls of several players whose
/// turns differ in length, the error has the code [`Code::NeedsSimulation`].
pub fn solve(game: &Game, options: &SolveOptions, control: &Control) -> Result<Solution, Error> {
    let mut findings = Findings::default();
    let players = Players::seat(game, &options.seating, &mut findings);
    let quantiles = check_quantiles(options.quantiles.as_deref(), &mut findings);
    findings.keep(check_solvable(game, &players));
    if options.exact && players.len() > 1 {
        let fault = Diagnostic::error(Code::Conflict, "exact fractions are for one player only");
        findings.push(fault.cure_by(Setting::Exact, "do without fractions, or seat one player"));
    }
    if options.brief && options.quantiles.is_some() {
        let fault = Diagnostic::error(Code::Conflict, "a brief answer has no quantiles");
        findings.push(fault.cure_by(Setting::Quantiles, "do without them, or solve in full"));
    }
    findings.into_warnings()?;

    let transitions = Transitions::of_players(game, &players, control)?;
    // Fractions come first, since their limit is known at once.
    let exact =
        options.exact.then(|| exact::exact(&transitions, players.unit, control)).transpose()?;
    let distribution_work = if options.force { u64::MAX } else { DISTRIBUTION_WORK };
    let work = if players.len() == 1 { u64::MAX } else { distribution_work };
    let (moments, raced) = moments(&transitions, &players, &mut control.meter(work))?;
    let mut solution = Solution { exact, ..Solution::new(game, players.unit, &moments) };
    if !options.brief {
        let mut omitted = Vec::new();
        let race = raced.map_or_else(
            || race_alone(&transitions, &players, &moments, &mut control.meter(distribution_work)),
            Ok,
        );
        let race = or_omit(race, &["median", "mode", "quantiles", "distribution"], &mut omitted)?;
        let shortest = shortest::game(&transitions, &players, &mut control.meter(u64::MAX));
        let shortest = or_omit(shortest, &["min", "shortest_rolls"], &mut omitted)?.flatten();
        if !omitted.is_empty() {
            let warning = Diagnostic::warning(
                Code::TooCostly,
                format!("left out as too much work: {}", omitted.join(", ")),
            );
            // Nothing reaches the end of a game that takes this long.
            let can_force = !options.force && moments.mean < 1e9;
            solution.warnings.push(if can_force {
                warning.cure_by(
                    Setting::Force,
                    "a simulation can estimate them; or allow minutes of work",
                )
            } else {
                warning
            });
        }
        solution.add_details(&transitions, &moments, race, shortest, omitted, &quantiles);
    }
    if options.squares {
        if players.len() > 1 {
            let message = "the table of squares describes the first seat's token, playing alone";
            solution.warnings.push(Diagnostic::warning(Code::OneToken, message));
        }
        solution.usage = Some(usage(game, players.seats[0].token, players.unit, control)?);
    }
    Ok(solution)
}

fn check_solvable(game: &Game, players: &Players) -> Result<(), Diagnostic> {
    let what = if players.capture {
        "tokens that capture each other"
    } else if players.len() > 1 && players.unit == Unit::Rolls && !game.every_roll_is_a_turn() {
        "the rolls of several players with extra rolls or missed turns"
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(Code::NeedsSimulation, format!("the solver cannot answer for {what}"))
        .cure("a simulation can estimate the answer"))
}

/// The first figures of a game's length.
#[derive(Clone, Copy)]
struct Moments {
    /// Whether every game ends.
    certain: bool,
    /// Whether the figures are known to be accurate.
    proven: bool,
    finish_probability: f64,
    /// Of the games that finish. It is not finite if none does, or if it is beyond floating point.
    mean: f64,
    /// It is meaningful only if `certain`.
    std_dev: f64,
}

/// One player's come from equations. Several players' come from their race, which is returned too.
fn moments(
    transitions: &Transitions,
    players: &Players,
    meter: &mut Meter,
) -> Result<(Moments, Option<Race>), Stop> {
    if players.len() == 1 {
        return Ok((moments::moments(transitions, players.unit, meter)?, None));
    }
    let at_risk =
        reaching(transitions, |edge| transitions.fate(edge.to) == Fate::Trapped, meter.control)?;
    let certain = transitions.roots().iter().any(|root| at_risk[root.index()] == Reach::Never);
    // However few games are left, they count if they are long enough. All are over by the time that
    // every token has finished or is trapped, which bounds what they add to the mean and its square.
    let longest =
        (players.len() as f64).powi(2) * moments::longest_wait(transitions, players.unit, meter)?;
    let harmless = (1e-14 / longest).min(1e-8 / longest.powi(2));
    let mut race = race(transitions, players, Goal::Tail(harmless), meter)?;
    let proven = race.tail <= harmless && harmless > 1e-280;
    let total = careful_sum(race.lengths.iter().map(|&(_, chance)| chance));
    let expect = |f: &dyn Fn(f64) -> f64| {
        careful_sum(race.lengths.iter().map(|&(n, p)| p * f(n as f64))) / total
    };
    let mean = expect(&|length| length);
    let std_dev = expect(&|length| (length - mean).powi(2)).sqrt();
    let finish_probability = if certain { 1.0 } else { chance_of_finishing(transitions, total) };
    // Rounding must not make a sure winner look less than sure.
    if certain {
        let all: f64 = race.wins.iter().sum();
        race.wins.iter_mut().for_each(|wins| *wins /= all);
    }
    Ok((Moments { certain, proven, finish_probability, mean, std_dev }, Some(race)))
}

/// Kahan's sum, which keeps the millions of tiny terms that a plain one would round away.
fn careful_sum(terms: impl Iterator<Item = f64>) -> f64 {
    let add = |(sum, lost): (f64, f64), term: f64| {
        let next = sum + (term + lost);
        (next, (term + lost) - (next - sum))
    };
    terms.fold((0.0, 0.0), add).0
}

/// A computed chance, kept to what the graph says: it is 0 only if no game can end.
fn chance_of_finishing(transitions: &Transitions, computed: f64) -> f64 {
    let possible = transitions.roots().iter().any(|&root| transitions.fate(root) == Fate::Live);
    if possible { f64::MIN_POSITIVE.max(computed.min(1.0)) } else { 0.0 }
}

fn race_alone(
    transitions: &Transitions,
    players: &Players,
    moments: &Moments,
    meter: &mut Meter,
) -> Result<Race, Stop> {
    // The distribution runs on from the mean for 8 deviations if it is a bell, and 40 if it is a
    // slope. So one that is out of reach shows at once.
    let steps = |deviations: f64| moments.mean + deviations * moments.std_dev.max(0.0);
    let least_work = steps(7.0)
        * (transitions.with_fate(Fate::Live).count() * transitions.outcomes().len()) as f64;
    if moments.finish_probability > 0.0 {
        meter.afford(least_work)?;
    }
    race(transitions, players, Goal::Distribution(Some(steps(40.0))), meter)
}

/// The result, or `None` after listing the `fields` that rest on it.
fn or_omit<T>(
    result: Result<T, Stop>,
    fields: &[&str],
    omitted: &mut Vec<String>,
) -> Result<Option<T>, Stop> {
    if let Err(Stop::TooCostly(_)) = result {
        omitted.extend(fields.iter().map(ToString::to_string));
        return Ok(None);
    }
    result.map(Some)
}

/// What a roll adds to one token's length.
fn cost(unit: Unit, after_roll: AfterRoll) -> u32 {
    match unit {
        Unit::Rolls => 1,
        Unit::Turns | Unit::Rounds => after_roll as u32,
    }
}
