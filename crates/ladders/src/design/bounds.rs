//! Targets that no search could reach.

use super::looks::most_rows;
use super::problem::Problem;
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Setting};
use crate::game::lengths::Unit;
use crate::game::{Chains, Game, Overshoot};
use crate::step::Players;

const SHORTER: &str = "ask for a longer game, a smaller board or more ladders";

/// The rules that the lower bounds allow for. Under any other, all that is known is that a game takes
/// a roll, as it is with jumps of `any` kind.
const KNOWN_RULES: &[Setting] = {
    use Setting::{Again, Capture, Chains, Die, Enter, Overshoot, Start, Third};
    &[Overshoot, Die, Start, Chains, Again, Third, Enter, Capture]
};

/// Those that the upper bound allows for: none of them holds a token back before the last squares.
const RULES_WITHOUT_DELAY: &[Setting] = {
    use Setting::{Again, Capture, Chains, Die, Overshoot, Start};
    &[Overshoot, Die, Start, Chains, Again, Capture]
};

pub(super) fn check(problem: &Problem, players: &Players, any: bool) -> Result<(), Diagnostic> {
    let target = problem.target;
    let unit = players.unit.to_string();
    let spell = |length: u64| counted(length, unit.trim_end_matches('s'));
    let impossible = |message: String, setting, cure: &str| {
        Err(Diagnostic::error(Code::Impossible, format!("the target is impossible: {message}"))
            .cure_by(setting, cure))
    };

    let has_bounds = !any && problem.base.rules.use_only(KNOWN_RULES);
    let shortest = if has_bounds { shortest(problem, players) } else { 1 };
    let wait = if has_bounds { least_wait(problem, players) } else { 0.0 };
    let least_mean = shortest as f64 + wait;
    if target.mean.is_some_and(|mean| mean + target.tolerance < least_mean) {
        let message =
            format!("with this many ladders, the mean is at least {}", spell(least_mean as u64));
        return impossible(message, if any { Setting::Mean } else { Setting::Ladders }, SHORTER);
    }
    if target.max_p90.is_some_and(|most| most < shortest as f64) {
        let message =
            format!("with this many ladders, no game can take less than {}", spell(shortest));
        let setting = if target.min_p90.is_some() { Setting::Within } else { Setting::MaxP90 };
        return impossible(message, setting, SHORTER);
    }
    if any {
        return Ok(());
    }
    if target.mean.zip(target.max_p90).is_some_and(|(mean, most)| most < mean - target.tolerance) {
        let message = "on a board fit to play, more than one game in ten is longer than the mean";
        return impossible(message.into(), Setting::MaxP90, "allow about twice the mean");
    }
    if let Some(longest) = longest_mean(problem, players)
        && target.mean.is_some_and(|mean| mean - target.tolerance > longest as f64)
    {
        let message = format!("without snakes, the mean is below {}", spell(longest));
        let cure = "ask for a shorter game, a larger board or some snakes";
        return impossible(message, Setting::Snakes, cure);
    }
    Ok(())
}

/// No game is shorter than this. It is as if a token rolled the highest each time, and climbed every
/// ladder on its way.
fn shortest(problem: &Problem, players: &Players) -> u64 {
    let Problem { base, grid, .. } = *problem;
    let are_turns_uneven = players.len() > 1 && !base.every_roll_is_a_turn();
    if are_turns_uneven || !players.every_roll_counts(base) {
        return 1;
    }
    let mut climbs: Vec<u32> = base.board.ladders().map(|jump| jump.to - jump.from).collect();
    let captured = players.capture.then_some(base.rules.start);
    let squares = players.seats.iter().map(|seat| seat.token.square).chain(captured);
    let mut reached = squares.max().unwrap_or(0);
    // Followed chains give more than one ladder to a roll, so those count as one long ladder.
    if base.rules.chains == Chains::Follow {
        reached += climbs.iter().sum::<u32>();
    }
    for _ in 0..problem.new_ladders() {
        climbs.push((most_rows(grid) + 1) * grid.columns());
    }
    climbs.sort_unstable();
    let mut rolls = 0;
    while reached < base.board.size || rolls == 0 {
        reached += base.rules.die.highest().max(1) + climbs.pop().unwrap_or(0);
        rolls += 1;
    }
    if players.unit == Unit::Rounds { rolls } else { (rolls - 1) * players.len() as u64 + 1 }
}

/// Where only one total wins from any square, a lone token must on average wait this long for it.
fn least_wait(problem: &Problem, players: &Players) -> f64 {
    let base = problem.base;
    let die = &base.rules.die;
    let has_other_way = base.rules.overshoot == Overshoot::Win
        || base.board.ladders().any(|jump| jump.to == base.board.size);
    if has_other_way || players.len() > 1 || !players.every_roll_counts(base) {
        return 0.0;
    }
    let likeliest = die.outcomes(false).iter().map(|outcome| outcome.weight).max().unwrap_or(1);
    die.denominator() as f64 / likeliest as f64 - 1.0
}

/// Without snakes, a fair die of n sides gains (n + 1)/2 a roll up to the last n squares, and there
/// it finishes once in n rolls.
fn longest_mean(problem: &Problem, players: &Players) -> Option<u64> {
    let Game { board, rules, .. } = problem.base;
    let only_ladders = board.snakes().next().is_none() && problem.new_snakes() == 0;
    let is_plain =
        rules.die.is_plain() && rules.use_only(RULES_WITHOUT_DELAY) && board.miss_turn.is_empty();
    let size = u64::from(board.size);
    let sides = u64::from(rules.die.highest());
    let holds = only_ladders && is_plain && !players.are_tied(problem.base);
    holds.then(|| players.len() as u64 * (2 * size / (sides + 1) + sides + 2))
}
