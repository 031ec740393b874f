//! Tries every small change to a game, and ranks them by the mean.

use std::cmp::Ordering;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::report::{Change, What, WhatIf};
use crate::design::candidates::{CandidateSolver, Sifted, warn_of_errors};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::game::{Draft, Game, Jump, Overshoot};
use crate::runtime::{Control, Pool, limits, threads};
use crate::solve::{Landings, solve};
use crate::step::Seating;

/// How many new jumps of each sort, and how many spinners, are listed.
const LISTED: usize = 5;
/// How many of each are measured, where a stand-in chose them.
const SHORTLISTED: usize = 15;
const MOST_SIDES: u32 = 100;
/// Up to this size, every new jump is tried even if that takes a solve for each.
const MOST_SOLVED_IN_FULL: u32 = 150;
/// A smaller relative change is rounding.
const NO_CHANGE: f64 = 1e-9;

/// Tries changes to one game, on all threads.
struct Ranker<'a> {
    solver: CandidateSolver,
    stand_in: CandidateSolver,
    mean: Option<f64>,
    pool: Pool,
    control: &'a Control,
    /// How many changes took too much work.
    left_out: AtomicU64,
}

pub(super) fn rank_all(game: &Game, seating: &Seating, control: &Control) -> Result<WhatIf, Error> {
    let size = game.board.size;
    let what = "the size of a board to try changes on";
    limits::within(Setting::Size, what, size.into(), 1..=limits::DESIGNED_SQUARES)?;
    let solver = CandidateSolver::new(game, seating, None)?;
    // If it is simulated, it is with the same rolls as each change, so that their errors partly cancel.
    let before = if solver.are_tied {
        solver.measure(game)
    } else {
        solve(game, &solver.options(), control)
    }?;
    let mean = before.sure_mean();
    let mut warnings = before.warnings;
    let pool = Pool::new(threads::count(None)?)?;
    let stand_in = solver.stand_in();
    let ranker = Ranker { solver, stand_in, mean, pool, control, left_out: AtomicU64::new(0) };

    let remove = |&Jump { from, to }| What::Remove { from, to };
    let mut changes = ranker.rank(game.board.jumps.iter().map(remove).collect());
    if let Some(strongest) = ranker.strongest_jumps(game) {
        changes.extend(strongest);
    } else {
        let message = format!(
            "new jumps were not tried: with these players and rules, \
            that is done on boards of up to {MOST_SOLVED_IN_FULL} squares"
        );
        let warning = Diagnostic::warning(Code::TooCostly, message);
        warnings.push(warning.cure_by(Setting::Jumps, "name a jump to try"));
    }
    let overshoots = Overshoot::NAMES.iter().filter_map(|name| name.parse().ok());
    changes
        .extend(ranker.rank(overshoots.map(|overshoot| What::Overshoot { overshoot }).collect()));
    changes.extend(ranker.best_spinners(size));
    control.check()?;

    warnings.extend(ranker.warnings());
    let std_error = before.std_error;
    let errors = changes.iter().map(|change| (change.mean, change.std_error));
    warnings.extend(warn_of_errors(errors.chain([(mean, std_error)])));
    Ok(WhatIf { unit: before.unit, mean, std_error, changes, comparison: None, warnings })
}

impl Ranker<'_> {
    /// What `work` makes of each changed game. A change that the rules do not allow is left out.
    fn try_each<T: Send>(
        &self,
        solver: &CandidateSolver,
        candidates: Vec<What>,
        work: impl Fn(&Game) -> Option<T> + Sync,
    ) -> Vec<(What, T)> {
        self.control.begin(candidates.len() as u64);
        self.pool.filter_map(candidates, |what| {
            self.control.advance(1);
            self.control.check().ok()?;
            let result = work(&solver.changed(|draft| apply(&what, draft))?)?;
            Some((what, result))
        })
    }

    /// Measures the changes, and sorts them from the shortest game to the longest.
    fn rank(&self, candidates: Vec<What>) -> Vec<Change> {
        let measure = |game: &Game| {
            let measured = self.solver.measure(game);
            if measured.as_ref().is_err_and(|error| error.has(Code::TooCostly)) {
                self.left_out.fetch_add(1, Relaxed);
            }
            measured.ok()
        };
        let measured = self.try_each(&self.solver, candidates, measure).into_iter();
        let mut changes: Vec<Change> =
            measured.map(|(what, after)| Change::new(what, self.mean, &after)).collect();
        changes.sort_by(by_mean);
        changes
    }

    /// Each change with a rough mean of the stand-in, from the shortest game to the longest.
    fn sift(&self, candidates: Vec<What>) -> Vec<(What, f64)> {
        let mut means = self.try_each(&self.stand_in, candidates, |game| self.rough_mean(game));
        means.sort_by(|a, b| a.1.total_cmp(&b.1));
        means
    }

    fn rough_mean(&self, game: &Game) -> Option<f64> {
        match self.stand_in.sift(game, None) {
            Sifted::Lasts(length) => Some(length.mean),
            Sifted::HasNoMean => Some(f64::INFINITY),
            Sifted::TooCostly => None,
        }
    }

    fn shortlisted(&self) -> usize {
        // Rough means may put those that are nearly equal in the wrong order.
        if self.solver.are_tied { SHORTLISTED } else { LISTED + 3 }
    }

    /// `None` if there are too many to try.
    fn strongest_jumps(&self, game: &Game) -> Option<Vec<Change>> {
        let add = |Jump { from, to }| What::Add { from, to };
        let jumps = new_jumps(game).into_iter();
        let shortlist = if let Some(landings) = Landings::new(game, &self.solver.seating) {
            let mean_with = |jump| (jump, or_infinite(landings.mean_with(jump)));
            strongest(jumps.map(mean_with).collect(), or_infinite(self.mean), LISTED)
        } else if game.board.size <= MOST_SOLVED_IN_FULL {
            let as_it_is = self.stand_in.changed(|_| {}).and_then(|game| self.rough_mean(&game));
            let sifted = self.sift(jumps.map(add).collect());
            let means = sifted.iter().filter_map(|(what, mean)| Some((added(what)?, *mean)));
            strongest(means.collect(), or_infinite(as_it_is), self.shortlisted())
        } else {
            return None;
        };
        let mut changes = self.rank(shortlist.into_iter().map(add).collect());
        let means = changes.iter().filter_map(|it| Some((added(&it.what)?, or_infinite(it.mean))));
        let listed = strongest(means.collect(), or_infinite(self.mean), LISTED);
        let place = |change: &Change| listed.iter().position(|&jump| add(jump) == change.what);
        changes.retain(|change| place(change).is_some());
        changes.sort_by(|a, b| by_mean(a, b).then(place(a).cmp(&place(b))));
        Some(changes)
    }

    fn best_spinners(&self, size: u32) -> impl Iterator<Item = Change> {
        let dice = (1..=size.min(MOST_SIDES)).filter_map(|sides| format!("d{sides}").parse().ok());
        let sifted = self.sift(dice.map(|die| What::Die { die }).collect());
        let shortlist = sifted.into_iter().take(self.shortlisted()).map(|(what, _)| what);
        let spinners = self.rank(shortlist.collect());
        spinners.into_iter().filter(|change| change.mean.is_some()).take(LISTED)
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        let left_out = self.left_out.load(Relaxed);
        if left_out > 0 {
            let message = format!("left out as too much work: {}", counted(left_out, "change"));
            let warning = Diagnostic::warning(Code::TooCostly, message);
            warnings.push(warning.cure_by(Setting::Remove, "name one change to try"));
        }
        if self.solver.are_tied {
            let message = "new jumps and spinners were shortlisted by the turns of a game without \
                capture, so a stronger one may be missing";
            warnings.push(Diagnostic::warning(Code::Estimated, message));
        }
        warnings
    }
}

fn by_mean(a: &Change, b: &Change) -> Ordering {
    or_infinite(a.mean).total_cmp(&or_infinite(b.mean))
}

fn added(what: &What) -> Option<Jump> {
    let &What::Add { from, to } = what else { return None };
    Some(Jump { from, to })
}

/// A game with no mean ranks as the longest.
fn or_infinite(mean: Option<f64>) -> f64 {
    mean.unwrap_or(f64::INFINITY)
}

fn apply(what: &What, draft: &mut Draft) {
    match *what {
        What::Remove { from, .. } => draft.jumps.retain(|jump| jump.0 != i64::from(from)),
        What::Add { from, to } => draft.jumps.push(Jump { from, to }.pair()),
        What::Overshoot { overshoot } => draft.rules.overshoot = Some(overshoot),
        What::Die { ref die } => draft.rules.die = Some(die.clone()),
        What::Edit { .. } => unreachable!("an edit is compared, and never ranked"),
    }
}

/// Every jump between squares of the board that would make no chain.
fn new_jumps(game: &Game) -> Vec<Jump> {
    let board = &game.board;
    let mut jumps = Vec::new();
    for from in 1..board.size {
        if board.jumps.iter().all(|jump| jump.from != from && jump.to != from) {
            let ends = (1..=board.size).filter(|&to| to != from && game.track[to as usize] == to);
            jumps.extend(ends.map(|to| Jump { from, to }));
        }
    }
    jumps
}

/// Of the ladders and of the snakes, those that shorten the game most and those that lengthen it most.
fn strongest(mut means: Vec<(Jump, f64)>, before: f64, most: usize) -> Vec<Jump> {
    means.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
    let mut listed = Vec::new();
    for is_ladder in [true, false] {
        let of_kind = || means.iter().filter(|(jump, _)| jump.is_ladder() == is_ladder);
        let shorter = of_kind().take_while(|&&(_, mean)| mean < before * (1.0 - NO_CHANGE));
        let longer = of_kind().rev().take_while(|&&(_, mean)| mean > before * (1.0 + NO_CHANGE));
        listed.extend(shorter.take(most).chain(longer.take(most)).map(|&(jump, _)| jump));
    }
    listed
}
