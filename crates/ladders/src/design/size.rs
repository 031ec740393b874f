//! Chooses a size for a board that is to be designed, and how many of a quiz's jumps are snakes.

use super::anneal::scatter;
use super::candidates::Length;
use super::options::DesignOptions;
use super::problem::{Candidate, Problem};
use super::search::Attempt;
use crate::diagnostic::{Error, Findings};
use crate::game::{Draft, Game, Label, Quiz};
use crate::runtime::limits;
use crate::step::Players;

/// A board whose size is yet to be chosen is first read with this one, which holds all that any can.
pub(crate) const ROOMY_SIZE: i64 = limits::DESIGNED_SQUARES as i64;

/// Sizes whose rows are all full.
const NEAT_SIZES: [i64; 21] =
    [16, 20, 25, 30, 36, 42, 49, 56, 64, 72, 81, 100, 121, 144, 169, 196, 256, 324, 400, 625, 900];
/// A larger board is chosen only to hold what is on it.
const LARGEST_FOR_TIME: i64 = 400;
/// Well-placed snakes stretch a game, so a typical board need take only this share of the time.
const SHARE_OF_TARGET: f64 = 0.9;
/// A deck with no target gets a board that a group can finish in a lesson.
const SIZE_FOR_A_DECK: i64 = 36;

/// The least neat size that suits the target, and has a square for each of the draft's labels and marks.
pub fn suitable_size(draft: &Draft, options: &DesignOptions) -> Result<i64, Error> {
    let mut roomy = Draft::new(ROOMY_SIZE, []);
    let taken = draft.labels.len() + draft.roll_again.len() + draft.miss_turn.len();
    roomy.labels = vec![Label::word("a word"); taken];
    roomy.questions = draft.questions.iter().take(1).cloned().collect();
    roomy.rules = draft.rules.clone();
    size_to_hold(&roomy.check()?, options)
}

/// The least neat size that holds all that is on `base`, and suits the target.
fn size_to_hold(base: &Game, options: &DesignOptions) -> Result<i64, Error> {
    let mut findings = Findings::default();
    let (target, seating) = options.check(base, &mut findings);
    Players::seat(base, &seating, &mut findings);
    findings.into_warnings()?;
    let least = least_size(base, options);
    let usual = match base.deals_cards() {
        true => SIZE_FOR_A_DECK,
        false if base.board.labels.is_empty() => 100,
        false => least,
    };
    let suits_target = |size| {
        let resized = resized(base, size).ok()?;
        is_long_enough(&Problem::new(&resized, options, target, &seating).ok()?)
    };
    let is_large_enough = |size: i64| match target.has_lower_bound() {
        true => suits_target(size).unwrap_or(size >= 100),
        false => size >= usual,
    };
    let suits = |&size: &i64| size >= least && (size >= LARGEST_FOR_TIME || is_large_enough(size));
    Ok(NEAT_SIZES.into_iter().find(suits).unwrap_or(ROOMY_SIZE))
}

/// A right answer escapes a snake, so a quiz there makes for short games. Where the board is too small
/// for its target, and the counts are left to us, this turns some of its ladders into snakes.
pub(super) fn trade_ladders_for_snakes(problem: &mut Problem, options: &DesignOptions) {
    let are_counts_free = options.ladders.or(options.snakes).or(options.any).is_none();
    if !are_counts_free || !problem.base.rules.quiz.contains(&Quiz::Snakes) {
        return;
    }
    let all = problem.slots.len();
    let step = all.div_ceil(12);
    while problem.new_ladders() >= 2 * step && is_long_enough(problem) == Some(false) {
        let ladders = problem.new_ladders() - step;
        problem.set_counts(ladders, all - ladders);
    }
}

/// Whether a typical board comes near the target. `None` if that cannot be told.
fn is_long_enough(problem: &Problem) -> Option<bool> {
    Some(problem.target.ratio(typical_length(problem)?)? >= SHARE_OF_TARGET)
}

/// The median of a few boards whose jumps lie at random. An empty board would not do, since a quiz
/// at the jumps makes ladders far stronger than snakes.
fn typical_length(problem: &Problem) -> Option<Length> {
    let stand_in = problem.stand_in();
    let mut attempt = Attempt::new(0, 0, &|| false);
    let board = |_| stand_in.evaluate(&scatter(&stand_in, &mut attempt)?, f64::INFINITY);
    let mut boards: Vec<Candidate> = (0..9).filter_map(board).collect();
    boards.sort_unstable_by(|a, b| a.length.mean.total_cmp(&b.length.mean));
    let median = boards.get(boards.len() / 2)?;
    Some(problem.evaluate(&median.jumps, f64::INFINITY)?.length)
}

/// `base` with the least neat size that holds it and suits the target.
#[cfg(feature = "formats")]
pub(crate) fn resized_to_suit(base: &Game, options: &DesignOptions) -> Result<Game, Error> {
    resized(base, size_to_hold(base, options)?)
}

fn resized(base: &Game, size: i64) -> Result<Game, Error> {
    let resized = Draft { size: Some(size), ..base.draft() }.check()?;
    Ok(Game { warnings: base.warnings.clone(), ..resized })
}

fn least_size(base: &Game, options: &DesignOptions) -> i64 {
    let Draft { jumps, labels, roll_again, miss_turn, .. } = base.draft();
    let start = i64::from(base.rules.start);
    let ends = jumps.iter().flat_map(|&(from, to)| [from, to]);
    let labelled = labels.iter().filter(|it| it.text.is_some()).filter_map(|it| it.square);
    let placed: Vec<i64> = ends.chain(labelled).chain(roll_again).chain(miss_turn).collect();
    let taken = (placed.len() + base.worded.len()) as i64;
    // A sixth of the squares begin a jump, and as many end one. In a quiz, a label may share the square where one ends.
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
