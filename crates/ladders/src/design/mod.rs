//! Makes a board to order.

mod anneal;
mod asked;
mod bounds;
mod calibrate;
mod candidates;
mod looks;
mod options;
mod polish;
mod problem;
mod search;
mod size;
mod what_if;

use serde::{Serialize, Serializer};

use self::candidates::{FULL_EFFORT, warn_of_errors};
pub use self::options::DesignOptions;
use self::options::Target;
use self::problem::Problem;
pub use self::size::suitable_size;
#[cfg(feature = "formats")]
pub(crate) use self::size::{ROOMY_SIZE, resized_to_suit};
pub use self::what_if::{Change, Comparison, What, WhatIf, WhatIfOptions, what_if};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::estimate::solve_or_simulate;
use crate::game::die::{Rng, check_seed};
use crate::game::{Game, Jump, Quiz};
use crate::runtime::{Control, limits, threads};
use crate::solve::{Solution, SolveOptions};
use crate::step::{Players, Seating};

/// A board that was made to order. It serialises as a board file, with its mean and warnings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// The board, and its rules. Its warnings include those of the search.
    pub game: Game,
    /// The solver's whole answer for it, or a simulation's where tokens take too long to solve together.
    pub solution: Solution,
    /// The seating that this answer is for, with the unit that was counted.
    pub seating: Seating,
    /// Whether it is all that was asked for. If not, it is the closest board that was found.
    pub reached: bool,
    /// In a quiz, about how many questions a game asks.
    pub asked: Option<u64>,
    /// The seed, which gives this board again.
    pub seed: u64,
}

impl Serialize for Design {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Report<'a> {
            #[serde(flatten)]
            game: &'a Game,
            mean: Option<f64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            std_error: Option<f64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            asked: Option<u64>,
        }
        let Solution { mean, std_error, .. } = self.solution;
        Report { game: &self.game, mean, std_error, asked: self.asked }.serialize(serializer)
    }
}

/// Adds jumps to `base`, which may be an empty board, and keeps all else. No token can be trapped on
/// the result, and the new jumps make no chain. Unless they may be of any kind, tokens can take them all.
/// On a board with a deck, the squares that ask are labelled `?` afresh.
///
/// If the control is cancelled, it gives the best board so far. A request that plainly cannot be met is
/// an error with the code [`Code::Impossible`].
pub fn design(base: &Game, options: &DesignOptions, control: &Control) -> Result<Design, Error> {
    let mut findings = Findings::default();
    let (wanted, seating) = options.check(base, &mut findings);
    let players = Players::seat(base, &seating, &mut findings);
    let seed = check_seed(&base.rules.die, Rng::Fast, options.seed, &mut findings);
    let threads = findings.keep(threads::count(options.threads)).unwrap_or(1);
    let what = "the size of a board to design";
    let size = base.board.size.into();
    findings.keep(limits::within(Setting::Size, what, size, 1..=limits::DESIGNED_SQUARES));
    findings.into_warnings()?;

    let base = &base.without_question_marks()?;
    let mut problem = Problem::new(base, options, wanted, &seating)?;
    size::trade_ladders_for_snakes(&mut problem, options);
    let solver = &problem.solver;
    // Single answers are quick on boards of this size, and are wanted even after a cancellation.
    let uncancelled =
        if solver.are_tied { Control::with_budget(limits::QUICK_WORK) } else { Control::new() };
    let as_it_is = finished(&problem, &[])?;
    let own_mean = solve_or_simulate(&as_it_is, &solver.options(), FULL_EFFORT, &uncancelled)?.mean;
    bounds::check(&problem, &players, options.any.is_some())?;
    // Without a target, aim for what bought boards take: a little longer than without jumps.
    let has_target = wanted.mean.is_some() || wanted.max_p90.is_some();
    if let Some(mean) = own_mean
        && !has_target
        && problem.is_balanced()
    {
        problem.target = Target { mean: Some(1.1 * mean), tolerance: 0.1 * mean, ..wanted };
    }

    // Jumps of any kind are only a means to the target, which the board may meet already.
    let may_add_none = options.any.is_some() && wanted.has_lower_bound();
    let (found, timed_out) =
        if may_add_none && let Some(as_it_is) = problem.evaluate(&[], f64::MIN_POSITIVE) {
            (Some(as_it_is), false)
        } else {
            search::search(&problem, options, seed, threads, control)?
        };
    let found = found.ok_or_else(|| {
        if own_mean.is_none() {
            let message =
                "a game on this board may never end, and no jumps were found that mend that";
            let cure =
                "choose another die or overshoot rule, or in a quiz let more answers be right";
            return Diagnostic::error(Code::Impossible, message).cure(cure);
        }
        let message = "no way was found to fit these jumps on the board and let every game be won";
        let cure = "ask for fewer jumps or a larger board, \
            or check whether the rules trap a token";
        Diagnostic::error(Code::Impossible, message).cure(cure)
    })?;

    let mut game = finished(&problem, &found.jumps)?;
    // The jumps look well only in these columns.
    game.board.print.columns = options.columns.or(game.board.print.columns);
    // Which questions and marks act changes with the jumps. Other warnings keep their places in files.
    let is_renewed = |it: &Diagnostic| matches!(it.code, Code::IdleQuestion | Code::IdleMark);
    game.warnings.retain(is_renewed);
    game.warnings.splice(..0, base.warnings.iter().filter(|it| !is_renewed(it)).cloned());

    let in_full = SolveOptions { seating: seating.clone(), ..SolveOptions::default() };
    let solution = solve_or_simulate(&game, &in_full, FULL_EFFORT, &uncancelled)?;
    game.warnings.extend(warn_of_errors([(solution.mean, solution.std_error)]));
    let reached =
        solution.mean.is_some_and(|mean| wanted.miss(mean, solution.quantile(0.9)) == 0.0);
    if !reached {
        game.warnings.push(target_missed(options, wanted, &solution, control.is_cancelled()));
    } else if timed_out {
        let message = "time ran out, so this seed may give another board next time";
        game.warnings.push(Diagnostic::warning(Code::TimeLimit, message));
    }
    let asked = asked::questions_in_a_game(&game, &seating)?;
    game.warnings.extend(asked.and_then(|asked| asked::warn_of_repeats(&game, asked)));
    Ok(Design { game, solution, seating, reached, asked, seed })
}

/// The board with these new jumps, and with its questions where they will be asked.
fn finished(problem: &Problem, jumps: &[Jump]) -> Result<Game, Error> {
    let base = problem.base;
    let mut draft = base.draft();
    draft.jumps.extend(jumps.iter().map(|jump| jump.pair()));
    // Questions that were all at the start would be over before the game is.
    draft.spread_words = base.rules.quiz.contains(&Quiz::Labels).then_some(problem.grid);
    let game = match draft.spread_words {
        Some(_) => draft.check()?.with_words_pinned(),
        None => draft.check()?,
    };
    if base.deals_cards() { game.with_question_marks().draft().check() } else { Ok(game) }
}

/// A warning, with advice on what to relax.
fn target_missed(
    options: &DesignOptions,
    target: Target,
    solution: &Solution,
    was_cancelled: bool,
) -> Diagnostic {
    let mean = solution.mean.unwrap_or(f64::INFINITY);
    let missed_mean = target.mean.filter(|wanted| (mean - wanted).abs() > target.tolerance);
    let off = missed_mean.map(|wanted| mean / wanted - 1.0);
    let off = off.or_else(|| Some(solution.quantile(0.9)? as f64 / target.min_p90? - 1.0));
    // The search gives up some of the mean to keep the long games short.
    let p90s = solution.quantile(0.9).zip(target.max_p90);
    let p90_is_tight =
        options.max_p90.is_some() && p90s.is_some_and(|(p90, most)| p90 as f64 > 0.9 * most);
    let longer = "for a longer game, allow a larger board, fewer ladders or more snakes";
    let shorter = "for a shorter game, allow a smaller board or more ladders, \
        or let a roll past the finish win";
    let (setting, cure) = match off {
        _ if was_cancelled => (Setting::TimeLimit, "let the search go on for longer"),
        None | Some(..0.0) if p90_is_tight => {
            (Setting::MaxP90, "search for longer, or let the long games be longer")
        }
        None => (Setting::TimeLimit, "search for longer"),
        Some(off) if off.abs() < 0.02 && target.mean.is_some() => {
            (Setting::Tolerance, "search for longer, or allow a wider tolerance")
        }
        Some(_) if options.any.is_some() => (Setting::Any, "allow more jumps, or change the size"),
        Some(..0.0) => (Setting::Snakes, longer),
        Some(_) => (Setting::Ladders, shorter),
    };
    let message = "the target was not reached; this is the closest board that was found";
    Diagnostic::warning(Code::TargetMissed, message).cure_by(setting, cure)
}
