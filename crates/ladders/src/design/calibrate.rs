//! Designs for tokens that are tied together, by way of a stand-in game in which they are not.
//!
//! The ratio of the two games' lengths differs from board to board, but little between boards that are
//! alike. So each round measures it, corrects the stand-in's target, and changes the board less than before.

use super::anneal::{anneal, anneal_from};
use super::candidates::Length;
use super::options::Target;
use super::problem::{Candidate, Problem};
use super::search::Attempt;

/// The share of a whole annealing that each round takes.
const SHARES: [f64; 12] = [0.4, 0.2, 0.1, 0.05, 0.02, 0.02, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01];

/// `None` if it found no way to place the jumps that leaves every game winnable.
pub(super) fn calibrate(problem: &Problem, attempt: &mut Attempt) -> Option<Candidate> {
    let mut stand_in = problem.stand_in();
    // The board without new jumps gives a first ratio, if it has a mean.
    let lengths = [problem, &stand_in].map(|it| it.evaluate(&[], f64::INFINITY));
    if let [Some(real), Some(standing_in)] = lengths {
        stand_in.target = corrected(problem.target, real.length, standing_in.length);
    }
    let mut board = anneal(&stand_in, attempt)?;
    let mut best = problem.evaluate(&board.jumps, f64::INFINITY)?;
    let mut real = best.length;
    for share in SHARES {
        if best.miss == 0.0 || (attempt.is_over)() {
            break;
        }
        stand_in.target = corrected(problem.target, real, board.length);
        let Some(judged) = stand_in.evaluate(&board.jumps, f64::INFINITY) else { break };
        board = anneal_from(&stand_in, judged, share, attempt);
        let Some(measured) = problem.evaluate(&board.jumps, f64::INFINITY) else { break };
        real = measured.length;
        if measured.miss < best.miss {
            best = measured;
        }
    }
    Some(best)
}

/// What the stand-in must aim for, going by the lengths of the two games on one board. It aims at the
/// middle of the target, since the next board's ratio will be a little different.
fn corrected(target: Target, real: Length, stand_in: Length) -> Target {
    let ratio = stand_in.mean / real.mean;
    let p90s = stand_in.p90.zip(real.p90);
    let ratio_of_p90s = p90s.map_or(ratio, |(stand_in, real)| stand_in as f64 / real as f64);
    Target {
        mean: target.mean.map(|mean| ratio * mean),
        tolerance: ratio * target.tolerance / 4.0,
        min_p90: target.min_p90.map(|least| 1.02 * ratio_of_p90s * least),
        max_p90: target.max_p90.map(|most| 0.98 * ratio_of_p90s * most),
    }
}
