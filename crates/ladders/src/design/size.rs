//! Chooses a size for a board that is to be designed.

use super::candidates::CandidateSolver;
use super::options::DesignOptions;
use crate::diagnostic::{Error, Findings};
use crate::game::{Draft, Game, Label, Quiz};
use crate::runtime::limits;

/// A board whose size is yet to be chosen is first read with this one, which holds all that any can.
pub(crate) const ROOMY_SIZE: i64 = limits::DESIGNED_SQUARES as i64;

/// Sizes whose rows are all full.
const NEAT_SIZES: [i64; 21] =
    [16, 20, 25, 30, 36, 42, 49, 56, 64, 72, 81, 100, 121, 144, 169, 196, 256, 324, 400, 625, 900];
/// A larger board is chosen only to hold what is on it.
const LARGEST_FOR_TIME: i64 = 144;
/// Snakes can stretch a game, so the board without them need take only this share of the time.
const SHARE_OF_TARGET: f64 = 0.8;

/// The least neat size that suits the target, and has a square for each of the draft's labels and marks.
pub fn suitable_size(draft: &Draft, options: &DesignOptions) -> Result<i64, Error> {
    let mut roomy = Draft::new(ROOMY_SIZE, []);
    let taken = draft.labels.len() + draft.roll_again.len() + draft.miss_turn.len();
    roomy.labels = vec![Label::word("?"); taken];
    roomy.rules = draft.rules.clone();
    size_to_hold(&roomy.check()?, options)
}

/// The least neat size that holds all that is on `base`, and suits the target.
fn size_to_hold(base: &Game, options: &DesignOptions) -> Result<i64, Error> {
    let mut findings = Findings::default();
    let (target, seating) = options.check(&mut findings);
    findings.into_warnings()?;
    let least = least_size(base, options);
    let solver = CandidateSolver::new(base, &seating, None)?;
    let is_long_enough = |size: i64| {
        let Some(wanted) = target.mean else { return size >= 100 || !base.board.labels.is_empty() };
        let game = solver.resized(size as u32);
        let mean = game.and_then(|game| solver.measure(&game).ok()?.mean);
        size >= LARGEST_FOR_TIME || mean.map_or(size >= 100, |it| it >= SHARE_OF_TARGET * wanted)
    };
    let suits = |&size: &i64| size >= least && is_long_enough(size);
    Ok(NEAT_SIZES.into_iter().find(suits).unwrap_or(ROOMY_SIZE))
}

/// `base` with the least neat size that holds it and suits the target.
#[cfg(feature = "formats")]
pub(crate) fn resized_to_suit(base: &Game, options: &DesignOptions) -> Result<Game, Error> {
    let size = Some(size_to_hold(base, options)?);
    let resized = Draft { size, ..base.draft() }.check()?;
    Ok(Game { warnings: base.warnings.clone(), ..resized })
}

fn least_size(base: &Game, options: &DesignOptions) -> i64 {
    let Draft { jumps, labels, roll_again, miss_turn, .. } = base.draft();
    let start = i64::from(base.rules.start);
    let ends = jumps.iter().flat_map(|&(from, to)| [from, to]);
    let labelled = labels.iter().filter(|it| it.text.is_some()).filter_map(|it| it.square);
    let placed: Vec<i64> = ends.chain(labelled).chain(roll_again).chain(miss_turn).collect();
    let taken = (placed.len() + base.worded.len()) as i64;
    // A sixth of the squares begin a jump, and as many end one. A quiz is content with the ends.
    let is_quiz = base.rules.quiz.contains(&Quiz::Labels);
    let with_jumps = if is_quiz { 6 * taken / 5 } else { 3 * taken / 2 };
    let counts = [options.ladders, options.snakes].map(|count| count.unwrap_or(0).min(1_000));
    let with_chosen_jumps = taken + 2 * counts.iter().sum::<u64>() as i64;
    // A third of the squares stay free, so that the jumps can be well placed.
    let with_asking_jumps = 3 * jumps_for_questions(base).iter().sum::<u64>() as i64;
    let last = placed.iter().copied().fold(start, i64::max);
    (start + 2 + with_jumps.max(with_chosen_jumps).max(with_asking_jumps)).max(last + 1)
}

/// How many ladders and how many snakes it takes to ask every question, where only jumps ask. A kind that
/// does not ask gets half as many, to keep the game in balance.
pub(super) fn jumps_for_questions(base: &Game) -> [u64; 2] {
    let asks = |kind| base.rules.quiz.contains(&kind);
    let all = if asks(Quiz::Labels) { 0 } else { base.worded.len() as u64 };
    match (asks(Quiz::Ladders), asks(Quiz::Snakes)) {
        (true, true) => [all.div_ceil(2), all / 2],
        (true, false) => [all, all / 2],
        (false, true) => [all / 2, all],
        (false, false) => [0, 0],
    }
}
