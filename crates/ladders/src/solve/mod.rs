//! Answers without sampling.

mod arithmetic;
mod elimination;
mod exact;
mod front;
mod iteration;
mod joint;
mod landings;
mod method;
mod moments;
mod quick;
mod race;
mod reached;
mod report;
mod rough;
mod scaled_float;
mod shortest;
mod spans;
mod squares;
mod steps;
mod strategy;
mod system;

pub use self::exact::Exact;
pub(crate) use self::exact::{
    Visits, decimal, exact_mean, exact_remaining, exact_visits, fraction,
};
pub(crate) use self::landings::Landings;
use self::moments::Moments;
pub(crate) use self::quick::{QuickSolution, solve_quickly, solve_seating_quickly};
use self::race::race_of_one;
use self::reached::Goal;
pub use self::report::{Details, MeanStatus, Solution, Square, Usage};
pub(crate) use self::rough::solve_roughly;
pub(crate) use self::squares::usage;
pub use self::strategy::{BestDie, ExactMean, Strategy, StrategyOptions, die_to_suit, strategy};
use crate::chain::Transitions;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::Game;
use crate::game::lengths::{Unit, check_quantiles};
use crate::runtime::{Control, Stop};
use crate::step::{AfterRoll, Players, Seating, Token};

/// A few seconds of work, beyond which a distribution is left out.
const DISTRIBUTION_WORK: u64 = 1 << 31;
/// Some minutes of work.
const FORCED_WORK: u64 = 1 << 38;
/// Tokens that are tied have no answer without their distribution, and get eight times as much.
const JOINT_WORK: u64 = 1 << 34;
/// The search for their shortest game stores what it visits, which this keeps to some hundred MB.
const SEARCH_WORK: u64 = 1 << 29;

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
    /// Add where one token is after this many rolls.
    pub after: Option<u64>,
    /// Add the chance that one token ever reaches this square. It reaches the square where it lands by
    /// moving, and then the end of each jump that it takes.
    pub reach: Option<i64>,
    /// Count that only if it comes before the token reaches this square.
    pub before: Option<i64>,
}

/// Works out how long a game takes, and who wins it.
///
/// With capture, and to count the rolls of several players whose turns differ in length, it follows all
/// tokens at once. If they have too many positions for that, the error has the code
/// [`Code::NeedsSimulation`].
pub fn solve(game: &Game, options: &SolveOptions, control: &Control) -> Result<Solution, Error> {
    let mut findings = Findings::default();
    let players = Players::seat(game, &options.seating, &mut findings);
    let quantiles = check_quantiles(options.quantiles.as_deref(), &mut findings);
    if options.exact && players.len() > 1 {
        let fault = Diagnostic::error(Code::Conflict, "exact fractions are for one player only");
        findings.push(fault.cure_by(Setting::Exact, "do without fractions, or seat one player"));
    }
    if options.brief && options.quantiles.is_some() {
        let fault = Diagnostic::error(Code::Conflict, "a brief answer has no quantiles");
        findings.push(fault.cure_by(Setting::Quantiles, "do without them, or solve in full"));
    }
    let goal = Goal::check(game, options.reach, options.before, &mut findings);
    findings.into_warnings()?;

    let transitions = Transitions::of_players(game, &players, control)?;
    // Fractions come first, since their limit is known at once.
    let exact =
        options.exact.then(|| exact::exact(&transitions, players.unit, control)).transpose()?;
    let distribution_work = if options.force { u64::MAX } else { DISTRIBUTION_WORK };
    let most_work = if options.force { FORCED_WORK } else { DISTRIBUTION_WORK };
    let after = options
        .after
        .map(|rolls| reached::after(&transitions, rolls, most_work, control))
        .transpose()?;
    let are_tied = players.are_tied(game);
    let work = match players.len() {
        1 => u64::MAX,
        _ if are_tied => distribution_work.max(JOINT_WORK),
        _ => distribution_work,
    };
    let (moments, race) = Moments::of(&transitions, &players, &mut control.meter(work))?;
    let mut solution = Solution { exact, after, ..Solution::new(game, players.unit, &moments) };
    if !options.brief {
        let mut omitted = Vec::new();
        let mut meter = control.meter(distribution_work);
        let race = match race {
            Some(race) => Ok(race),
            None => race_of_one(&transitions, &players, &moments, &mut meter),
        };
        let race = or_omit(race, &["median", "mode", "quantiles", "distribution"], &mut omitted)?;
        let shortest = if moments.finish_probability == 0.0 {
            Ok(None)
        } else if are_tied {
            joint::shortest(&transitions, &players, &mut control.meter(SEARCH_WORK))
        } else {
            shortest::game(&transitions, &players, &mut control.meter(u64::MAX))
        };
        let shortest = or_omit(shortest, &["min", "shortest_rolls"], &mut omitted)?.flatten();
        if !omitted.is_empty() {
            let message = format!("left out as too much work: {}", omitted.join(", "));
            let mut warning = Diagnostic::warning(Code::TooCostly, message);
            // Beyond this mean, even minutes of work would not reach the end of a game.
            if !options.force && moments.mean < 1e9 {
                let cure = "a simulation can estimate them; or allow minutes of work";
                warning = warning.cure_by(Setting::Force, cure);
            }
            solution.warnings.push(warning);
        }
        solution.add_details(&transitions, &moments, race, shortest, omitted, &quantiles);
    }
    if let Some(goal) = goal {
        solution.add_reach(reached::reach(&transitions, goal, options.exact, control)?);
    }
    if options.squares {
        solution.usage = Some(usage(game, players.seats[0].token, players.unit, control)?);
        add_exact_remaining(game, &mut solution, control)?;
    }
    if players.len() > 1 && (options.squares || goal.is_some() || options.after.is_some()) {
        let message = "the figures for squares describe the first seat's token, playing alone";
        solution.warnings.push(Diagnostic::warning(Code::OneToken, message));
    }
    Ok(solution)
}

/// If there are fractions, there is one for each square too, unless so many are past the limit.
fn add_exact_remaining(
    game: &Game,
    solution: &mut Solution,
    control: &Control,
) -> Result<(), Error> {
    let Some(exact) = &mut solution.exact else { return Ok(()) };
    let from_anywhere = Transitions::new(game, (0..game.board.size).map(Token::on), control)?;
    match exact_remaining(&from_anywhere, solution.unit, control) {
        Ok(remaining) => exact.remaining = Some(remaining),
        Err(error) if error.has(Code::Limit) => {
            let message = "left out as too much work: a fraction for each square";
            solution.warnings.push(Diagnostic::warning(Code::TooCostly, message));
        }
        Err(error) => return Err(error),
    }
    Ok(())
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

/// The same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
