//! The simulation exercise, as the checker reads it: games with scripted rolls, the exact distribution,
//! and what each known mistake makes of both.

mod lesson;
mod mistakes;
mod scripts;

use ladders::shared::RULES;
use ladders::{Control, Game, Move, Overshoot, Referee, Seating, Setting, Solution, SolveOptions};
use serde_json::{Map, Value, json};

pub(crate) use self::lesson::lesson;
use self::mistakes::{LATE_WIN, mistakes, overshoot_hint, result_if_late, result_if_running_on};
use self::scripts::scripts;
use crate::{Error, calls};

const MOST_SQUARES: u32 = 400;
const MOST_SIDES: u32 = 20;
const LONGEST_MEAN: f64 = 200.0;
/// A script has this roll after its last, since some right solutions roll before they look.
const SPARE_ROLL: u32 = 1;

/// Refuses a game that the handout could not state, or the checker not test.
pub(crate) fn check(game: &Game) -> Result<(), Error> {
    use Setting::{Capture, Chains, Die, JumpAfterBounce, Overshoot, Start};
    let board = game.board();
    let mut in_force = RULES.iter().filter(|rule| rule.value(game.rules()) != rule.default());
    let allowed = [Capture, Chains, Die, JumpAfterBounce, Overshoot, Start];
    let cause = if let Some(rule) = in_force.find(|rule| !allowed.contains(&rule.setting)) {
        format!("has no rule `{}`", rule.key())
    } else if !board.roll_again.is_empty() || !board.miss_turn.is_empty() {
        "has no squares to roll again or miss a turn on".into()
    } else if !(2..=MOST_SIDES).contains(&sides(game)) {
        format!("needs one plain die, from d2 to d{MOST_SIDES}")
    } else if board.size > MOST_SQUARES {
        format!("has at most {MOST_SQUARES} squares")
    } else if !solution(game)
        .and_then(|solved| solved.mean)
        .is_some_and(|mean| mean <= LONGEST_MEAN)
    {
        format!("needs a game that always ends, within {LONGEST_MEAN} rolls on average")
    } else {
        return Ok(());
    };
    Err(Error::new(format!("the simulation exercise {cause}"), "choose another board"))
}

/// 0 unless it is one plain die.
pub(crate) fn sides(game: &Game) -> u32 {
    let die = game.rules().die.to_string();
    die.strip_prefix('d').and_then(|sides| sides.parse().ok()).unwrap_or(0)
}

fn solution(game: &Game) -> Option<Solution> {
    ladders::solve(game, &SolveOptions::default(), &Control::new()).ok()
}

/// Each length and its chance, with `miscount` added to the lengths.
fn distribution(game: &Game, miscount: i64) -> Option<Vec<(i64, f64)>> {
    let lengths = solution(game)?.details?.distribution?;
    Some(lengths.iter().map(|&(length, chance)| (length as i64 + miscount, chance)).collect())
}

/// The moves up to the finish, and whether it was reached.
fn play(game: &Game, rolls: impl IntoIterator<Item = u32>) -> (Vec<Move>, bool) {
    let mut referee =
        Referee::new(game, &Seating::default(), &Control::new()).expect("one may play");
    let mut moves = Vec::new();
    for roll in rolls {
        moves.push(referee.roll(&roll.into()).expect("the die has this face"));
        if referee.winner().is_some() {
            return (moves, true);
        }
    }
    (moves, false)
}

/// What the checker needs in order to feed rolls to a function.
pub(crate) fn die(game: &Game) -> Value {
    json!({"sides": sides(game), "spare_roll": SPARE_ROLL, "start": game.rules().start})
}

pub(crate) fn functions(game: &Game, seed: u64) -> Map<String, Value> {
    let scripts = scripts(game, seed);
    let case = |rolls: &Vec<u32>| {
        let (moves, _) = play(game, rolls.iter().copied());
        let squares: Vec<u32> = moves.iter().map(|made| made.to).collect();
        let has_jump = moves.iter().any(|made| made.to != made.landed);
        let overshoots = moves.iter().any(|made| made.from + made.roll > game.board().size);
        let needs = calls::needs(has_jump, overshoots);
        json!({"rolls": rolls, "squares": squares, "needs": needs, "right": rolls.len().to_string()})
    };
    let cases: Vec<Value> = scripts.iter().map(case).collect();
    let mut known = Vec::new();
    for mistake in mistakes(game) {
        let results = scripts.iter().map(|rolls| mistake.result(rolls));
        let mut told = calls::mistake(&mistake.hint, &cases, results);
        told["distribution"] = json!(distribution(&mistake.game, mistake.miscount));
        known.push(told);
    }
    if game.rules().overshoot != Overshoot::Win {
        let results = scripts.iter().map(|rolls| result_if_running_on(game, rolls));
        known.push(calls::mistake(overshoot_hint(game), &cases, results));
    }
    let late = scripts.iter().map(|rolls| result_if_late(game, rolls));
    known.push(calls::mistake(LATE_WIN, &cases, late));
    // Scripts cannot be fed to this die, so only its distribution is known.
    let mut short = game.draft();
    short.rules.die = format!("d{}", sides(game) - 1).parse().ok();
    let hint = format!(
        "In your code, the die runs from 1 to {}. It should run from 1 to {}.",
        sides(game) - 1,
        sides(game)
    );
    let lengths = short.check().ok().and_then(|game| distribution(&game, 0));
    known.push(json!({"hint": hint, "wrong": [], "distribution": lengths}));

    let mut function = calls::function(&[], cases, known);
    function["distribution"] = json!(distribution(game, 0));
    function["seed"] = json!(seed % (1 << 32));
    Map::from_iter([("play_game".into(), function)])
}
