//! Simulated annealing: moves one jump at a time, towards good looks and the target together. It
//! works under any rules that do not tie tokens together, since it solves each board afresh.

use super::looks::most_rows;
use super::problem::{Candidate, Problem};
use super::search::Attempt;
use crate::game::Jump;

/// For each slot. Most moves are turned down for their looks alone, without a solve.
const MOVES_FOR_LOOKS: usize = 1_500;
const MOVES_FOR_ANY: usize = 40;
/// How much worse the looks may get in a move, at first and at last.
const TEMPERATURE: [f64; 2] = [1.2, 0.06];
/// How much a miss weighs against the looks, at first and at last.
const WEIGHT: [f64; 2] = [25.0, 1_500.0];

/// A miss this large gets a whole annealing. A smaller miss gets a share of it in proportion.
const FAR_OFF: f64 = 0.8;
const LEAST_SHARE: f64 = 0.15;

/// `None` if it found no way to place the jumps that leaves every game winnable.
pub(super) fn anneal(problem: &Problem, attempt: &mut Attempt) -> Option<Candidate> {
    let first =
        (0..50).find_map(|_| problem.evaluate(&scatter(problem, attempt)?, f64::INFINITY))?;
    if problem.takes_any_jumps() || problem.base.rules.quiz.is_empty() {
        return Some(anneal_from(problem, first, 1.0, attempt));
    }
    // A quiz needs a larger board, which is slow to solve. So its looks are first settled without solves.
    let length = first.length;
    let unsolved = |jumps: &[Jump], _| Some(Candidate { jumps: jumps.into(), length, miss: 0.0 });
    let pretty = anneal_by(problem, unsolved(&first.jumps, 0.0)?, 1.0, attempt, &unsolved);
    let Some(pretty) = problem.evaluate(&pretty.jumps, f64::INFINITY) else {
        return Some(anneal_from(problem, first, 1.0, attempt));
    };
    let share = (pretty.miss / FAR_OFF).clamp(LEAST_SHARE, 1.0);
    Some(anneal_from(problem, pretty, share, attempt))
}

/// Makes only the last `share` of the moves. The fewer they are, the less of the board they change.
pub(super) fn anneal_from(
    problem: &Problem,
    board: Candidate,
    share: f64,
    attempt: &mut Attempt,
) -> Candidate {
    anneal_by(problem, board, share, attempt, &|jumps, worst| problem.evaluate(jumps, worst))
}

fn anneal_by(
    problem: &Problem,
    mut current: Candidate,
    share: f64,
    attempt: &mut Attempt,
    evaluate: &dyn Fn(&[Jump], f64) -> Option<Candidate>,
) -> Candidate {
    let moves_for_each = if problem.takes_any_jumps() { MOVES_FOR_ANY } else { MOVES_FOR_LOOKS };
    let moves = moves_for_each * current.jumps.len();
    // This is counted from that of the first board.
    let mut ugliness = 0.0;
    let mut best = current.clone();
    let mut best_ugliness = 0.0;
    for step in moves - (share * moves as f64).ceil() as usize..moves {
        let slot = attempt.below(current.jumps.len());
        let mut jumps = current.jumps.clone();
        let old = jumps[slot];
        let mut proposals = (0..20).filter_map(|_| propose(problem, Some(old), attempt));
        let Some(new) = proposals.find(|&new| new != old && problem.allows(&jumps, slot, new))
        else {
            continue;
        };

        let progress = step as f64 / moves as f64;
        let by_now = |[first, last]: [f64; 2]| first * (last / first).powf(progress);
        let weight = by_now(WEIGHT);
        let worse = problem.ugliness(&jumps, slot, new) - problem.ugliness(&jumps, slot, old);
        // The Metropolis rule, turned into how much the new board may miss by.
        let room = weight * current.miss - by_now(TEMPERATURE) * attempt.chance().ln() - worse;
        if room <= 0.0 {
            continue;
        } else if (attempt.is_over)() {
            break;
        }
        jumps[slot] = new;
        let Some(moved) = evaluate(&jumps, room / weight) else { continue };
        current = moved;
        ugliness += worse;
        // An early board that is close by luck must not win over a later one that looks far better.
        let best_is_stale = step < moves / 2 && best.miss > 0.0;
        if best_is_stale || (current.miss, ugliness) < (best.miss, best_ugliness) {
            best = current.clone();
            best_ugliness = ugliness;
        }
    }
    best
}

/// Jumps at random, to begin with.
pub(super) fn scatter(problem: &Problem, attempt: &mut Attempt) -> Option<Vec<Jump>> {
    let mut count = problem.slots.len();
    // Jumps of any kind need not all be used, and on a crowded board they would leave no way to move.
    if problem.takes_any_jumps() && 4 * count > problem.base.board.size as usize {
        count = 1 + attempt.below(count);
    }
    let mut jumps = Vec::new();
    for slot in 0..count {
        let mut proposals = (0..2_000).filter_map(|_| propose(problem, None, attempt));
        jumps.push(proposals.find(|&jump| problem.allows(&jumps, slot, jump))?);
    }
    Some(jumps)
}

#[derive(Clone, Copy)]
enum Proposal {
    NudgeFrom,
    NudgeTo,
    NudgeBoth,
    Replace,
}

/// A jump anywhere, or one that is `near` another. It may well not be allowed.
fn propose(problem: &Problem, near: Option<Jump>, attempt: &mut Attempt) -> Option<Jump> {
    use Proposal::{NudgeBoth, NudgeFrom, NudgeTo, Replace};
    let grid = problem.grid;
    let size = problem.base.board.size as usize;
    let any_from = 1 + attempt.below(size) as u32;
    let any_to = 1 + attempt.below(size) as u32;
    let chosen = [NudgeFrom, NudgeTo, NudgeBoth, Replace, Replace][attempt.below(5)];
    let mut nudge = |square: u32, reach: u32| {
        let (column, row) = grid.cell(square)?;
        let column = column + attempt.below(2 * reach as usize + 1) as u32;
        let row = row + attempt.below(2 * reach as usize + 1) as u32;
        grid.square(column.checked_sub(reach)?, row.checked_sub(reach)?)
    };
    Some(match (near, chosen) {
        (Some(old), NudgeFrom) => Jump { from: nudge(old.from, 1)?, ..old },
        (Some(old), NudgeTo) => Jump { to: nudge(old.to, 1)?, ..old },
        (Some(old), NudgeBoth) => Jump { from: nudge(old.from, 1)?, to: nudge(old.to, 1)? },
        _ if problem.takes_any_jumps() => Jump { from: any_from, to: any_to },
        _ => Jump { from: any_from, to: nudge(any_from, most_rows(grid))? },
    })
}
