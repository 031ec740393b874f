//! The best play of one token, when its player may choose a die or leave a ladder.

mod choices;
mod improve;
mod ladders;
mod report;
mod sure;

use dashu_int::ops::Gcd;

use self::choices::{Choices, Policy, Rolls, is_better};
use self::improve::Solved;
use self::ladders::Ladders;
pub use self::report::{BestDie, ExactMean, Strategy};
use self::sure::sure_policy;
use super::{MeanStatus, exact};
use crate::chain::State;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::die::Die;
use crate::game::lengths::Unit;
use crate::game::{Again, Draft, Game, RuleOverrides, check_again_on};
use crate::runtime::{Control, Meter, Stop, limits};
use crate::step::{Players, Seating};

/// Choices whose means differ by less than this share are equal.
const TIE: f64 = 1e-9;

/// What [`strategy`] may choose.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StrategyOptions {
    /// Where the one token begins.
    pub seating: Seating,
    /// The dice to choose from before each roll, up to 100. By default, only the game's own.
    pub choose: Vec<Die>,
    /// Whether a token may stay on the foot of a ladder.
    pub optional_ladders: bool,
    /// Add the mean as a fraction.
    pub exact: bool,
}

/// A die for a game that will only be given to [`strategy`]. It is never rolled, but the check wants
/// one that suits the `rules`. `None` if they ask nothing of a die.
pub fn die_to_suit(choose: &[Die], rules: &RuleOverrides) -> Option<Die> {
    let suits = |die: &&Die| {
        let mut draft = Draft::new(1, []);
        draft.rules.enter = rules.enter.clone();
        draft.rules.again = rules.again;
        draft.rules.again_on = rules.again_on;
        draft.rules.die = Some((*die).clone());
        draft.check().is_ok()
    };
    if suits(&&Die::default()) {
        return None;
    }
    choose.iter().find(suits).or(choose.first()).cloned()
}

/// Works out what to do on each square for the least mean number of rolls.
///
/// ```
/// let game = ladders::Draft::new(30, [(3, 12), (17, 5)]).check()?;
/// let mut options = ladders::StrategyOptions::default();
/// options.choose = vec!["d4".parse()?, "d6".parse()?];
/// let best = ladders::strategy(&game, &options, &ladders::Control::new())?;
/// assert_eq!(best.squares[0].die, Some(0));
/// assert!(best.mean < best.alone[1]);
/// # Ok::<(), ladders::Error>(())
/// ```
pub fn strategy(
    game: &Game,
    options: &StrategyOptions,
    control: &Control,
) -> Result<Strategy, Error> {
    let own_die = std::slice::from_ref(&game.rules.die);
    let dice = if options.choose.is_empty() { own_die } else { &options.choose };
    let mut findings = Findings::default();
    let start = check_game(game, &options.seating, &mut findings);
    check_dice(game, dice, &mut findings);
    let denominator = findings.keep(common_denominator(game, dice)).unwrap_or(1);
    for doubt in options.choose.iter().filter_map(Die::doubt) {
        findings.push(Diagnostic { setting: Some(Setting::Choose), ..doubt });
    }
    let mut warnings = [game.warnings.clone(), findings.into_warnings()?].concat();

    let rolls = dice.iter().map(|die| Rolls::new(game, die, control));
    let choices = Choices {
        size: game.board.size,
        dice: &rolls.collect::<Result<Vec<_>, _>>()?,
        denominator,
        ladders: &Ladders::new(game),
        may_decline: options.optional_ladders,
    };
    let mut meter = control.meter(u64::MAX);
    let (alone, first) = each_die_alone(&choices, start, &mut meter)?;
    let best = improve::best(&choices, first, &mut meter)?;

    let mean = best.means[start];
    let mean_status = match best.policy.dice[start] {
        None => MeanStatus::Infinite,
        // Beyond this, a choice that costs a whole roll counts as a tie.
        Some(_) if best.proven && mean < 1.0 / TIE => MeanStatus::Ok,
        Some(_) => MeanStatus::Uncertain,
    };
    if mean_status == MeanStatus::Uncertain {
        let message = "games are so long that the solver cannot tell one choice from another; \
            a better strategy may exist";
        warnings.push(Diagnostic::warning(Code::Uncertain, message));
    }
    let exact = options.exact.then(|| exact_mean(&choices, &best.policy, start, control));
    let (declined, squares) = with_ties_settled(game, &choices, &best);
    Ok(Strategy {
        unit: Unit::Rolls,
        start: start as u32,
        mean: finite(mean),
        mean_status,
        exact: exact.transpose()?,
        dice: dice.iter().map(Die::to_string).collect(),
        alone,
        declined,
        squares,
        warnings,
    })
}

/// The first square, after noting what a strategy cannot allow for.
fn check_game(game: &Game, seating: &Seating, findings: &mut Findings) -> usize {
    let players = Players::seat(game, seating, findings);
    let mut refuse = |setting, message: &str, cure: &str| {
        findings.push(Diagnostic::error(Code::Conflict, message).cure_by(setting, cure));
    };
    if players.len() > 1 {
        let setting = if seating.from.is_some() { Setting::From } else { Setting::Players };
        refuse(setting, "a strategy is for one token, not for several players", "seat one player");
    } else if players.unit != Unit::Rolls {
        let message = format!("a strategy saves rolls, and cannot count {}", players.unit);
        refuse(Setting::Count, &message, "count rolls");
    }
    if game.needs().memory {
        let message = "a strategy goes by the square alone, but the rule third remembers rolls";
        refuse(Setting::Third, message, "choose allow");
    }
    players.seats.first().map_or(0, |seat| seat.token.square as usize)
}

/// The game's own die suits its rules, but the chosen ones may not.
fn check_dice(game: &Game, dice: &[Die], findings: &mut Findings) {
    let rules = &game.rules;
    if let Some(fault) = dice.iter().find_map(|die| check_again_on(game.again_on, die)) {
        findings.push(fault);
    }
    let mut refuse = |message: String, cure: &str| {
        findings.push(Diagnostic::error(Code::Conflict, message).cure_by(Setting::Choose, cure));
    };
    for &roll in &rules.enter {
        if dice.iter().all(|die| die.total(roll.into()).is_none()) {
            let message = format!("a token would enter on a roll of {roll}, which no die can show");
            refuse(message, "add a die that can");
        }
    }
    if rules.again == Again::Doubles && !dice.iter().any(Die::has_several_dice) {
        refuse("rolling again after doubles takes several dice".into(), "add dice like 2d6");
    }
}

/// The least multiple of all the dice's denominators, if the dice are within the limits.
fn common_denominator(game: &Game, dice: &[Die]) -> Result<u64, Diagnostic> {
    let what = "the number of dice to choose from";
    limits::within(Setting::Choose, what, dice.len() as u64, 1..=limits::CHOSEN_DICE)?;
    let (_, answers) = game.answers();
    let mut multiple = 1u128;
    for die in dice {
        let denominator = u128::from(die.denominator());
        multiple *= denominator / multiple.gcd(denominator);
        if multiple.saturating_mul(answers.into()) >= limits::DENOMINATOR {
            let message = "the chances of these dice have no common denominator below 2^63";
            let cure = "round their weights";
            return Err(Diagnostic::error(Code::Limit, message).cure_by(Setting::Choose, cure));
        }
    }
    let outcomes: usize = dice.iter().map(|die| game.outcomes_of(die).len()).sum();
    let links = u64::from(game.board.size) * outcomes as u64;
    let what = "the number of squares times the outcomes of all the dice";
    limits::within(Setting::Size, what, links, 1..=limits::MATRIX_ENTRIES)?;
    Ok(multiple as u64 * answers)
}

/// Each die's mean from the `start`, and a policy that is at least as good as any of them on every square.
fn each_die_alone(
    choices: &Choices,
    start: usize,
    meter: &mut Meter,
) -> Result<(Vec<Option<f64>>, Policy), Stop> {
    let unknown = vec![None; choices.size as usize];
    let mut best_dice = unknown.clone();
    let mut least = vec![f64::INFINITY; unknown.len()];
    let mut alone = Vec::new();
    for (die, number) in choices.dice.chunks(1).zip(0..) {
        let only = Choices { dice: die, may_decline: false, ..*choices };
        let solved = improve::solve(&only, sure_policy(&only, &unknown, meter)?, meter)?;
        alone.push(finite(solved.means[start]).filter(|_| solved.proven));
        for ((best_die, least), mean) in best_dice.iter_mut().zip(&mut least).zip(solved.means) {
            if mean < *least {
                *least = mean;
                *best_die = Some(number);
            }
        }
    }
    Ok((alone, sure_policy(choices, &best_dice, meter)?))
}

/// The ladders to leave and the dice to roll, where a tie goes to climbing and to the first die.
fn with_ties_settled(game: &Game, choices: &Choices, best: &Solved) -> (Vec<u32>, Vec<BestDie>) {
    let mut declined = choices.ladders.none_declined();
    choices.choose_ladders(&mut declined, &best.means, TIE);
    let jumps = game.board.jumps.iter().zip(declined);
    let feet = jumps.filter_map(|(jump, is_declined)| is_declined.then_some(jump.from));

    let stops = choices.ladders.stops(&best.policy.declined);
    let choice = |(square, &remaining): (u32, &f64)| {
        let means = || choices.dice.iter().map(|die| die.mean(square, &best.means, &stops));
        let first_best = || {
            let least = means().fold(f64::INFINITY, f64::min);
            means().position(|mean| !is_better(least, mean, TIE))
        };
        let die = if square < choices.size { first_best() } else { None };
        BestDie { square, remaining: finite(remaining), die }
    };
    (feet.collect(), (0..).zip(&best.means).map(choice).collect())
}

fn exact_mean(
    choices: &Choices,
    policy: &Policy,
    start: usize,
    control: &Control,
) -> Result<ExactMean, Error> {
    let system = choices.system(policy);
    let Some(row) = system.row_of(State(start as u32)) else { return Ok(ExactMean { mean: None }) };
    Ok(ExactMean { mean: exact::moments(&system, row, Unit::Rolls, control)?.mean })
}

fn finite(mean: f64) -> Option<f64> {
    mean.is_finite().then_some(mean)
}
