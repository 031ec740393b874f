//! What each small change would do to the mean length of a game.

use serde::Serialize;

use crate::design::candidates::Trials;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::game::die::Die;
use crate::game::lengths::Unit;
use crate::game::{Changes, Draft, Game, Jump, Overshoot};
use crate::runtime::{Control, Pool, limits, threads};
use crate::solve::{Landings, MeanStatus, Solution, SolveOptions, solve};
use crate::step::Seating;

/// How many new jumps of each sort, and how many spinners, are listed.
const LISTED: usize = 5;
const MOST_SIDES: u32 = 100;
/// Up to this size, every new jump is tried even if that takes a solve for each.
const MOST_SOLVED_IN_FULL: u32 = 150;
/// A smaller relative change is rounding.
const NO_CHANGE: f64 = 1e-9;

/// What [`what_if`] is to try.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WhatIfOptions {
    /// Who plays.
    pub seating: Seating,
    /// If there are any, adding these jumps is the one change to try, together with `remove`.
    pub jumps: Vec<(i64, i64)>,
    /// The squares whose jumps that change takes away.
    pub remove: Vec<i64>,
}

/// A game's mean, and what changes would make of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WhatIf {
    /// What lengths are counted in.
    pub unit: Unit,
    /// Of the game as it is. `None` if it may never end, or has no mean that can be vouched for.
    pub mean: Option<f64>,
    /// By kind, and within a kind from the shortest game to the longest.
    pub changes: Vec<Change>,
    /// For a change that was asked for, the whole answer before and after it.
    #[serde(skip)]
    pub comparison: Option<Comparison>,
    /// What was doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// A game with and without one change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// For the game as it is.
    pub before: Solution,
    /// For the changed game.
    pub after: Solution,
}

/// One change, and its effect.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What changes.
    #[serde(flatten)]
    pub what: What,
    /// The mean after it, if there is one.
    pub mean: Option<f64>,
    /// That less the mean before, if there are both.
    pub delta: Option<f64>,
}

/// What a [`Change`] is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are named as everywhere else")]
pub enum What {
    /// One jump is taken away.
    Remove { from: u32, to: u32 },
    /// One jump is added.
    Add { from: u32, to: u32 },
    /// Another overshoot rule is played.
    Overshoot { overshoot: Overshoot },
    /// A fair spinner takes the place of the die.
    Die { die: Die },
    /// Several jumps are added or taken away, as was asked.
    Edit { added: Vec<Jump>, removed: Vec<Jump> },
}

/// Tries taking away each jump, adding each new one that makes no chain, each overshoot rule, and
/// each spinner of up to 100 sides. Of the new jumps and spinners, it lists those that do most.
pub fn what_if(game: &Game, options: &WhatIfOptions, control: &Control) -> Result<WhatIf, Error> {
    if !options.jumps.is_empty() || !options.remove.is_empty() {
        return compare(game, options, control);
    }
    limits::within(
        Setting::Size,
        "the size of a board to try changes on",
        game.board.size.into(),
        1..=limits::DESIGNED_SQUARES,
    )?;
    let before = solve(
        game,
        &SolveOptions { seating: options.seating.clone(), brief: true, ..SolveOptions::default() },
        control,
    )?;
    let (mean, trials, mut warnings) =
        (sure_mean(&before), Trials::new(game, &options.seating), before.warnings);
    let pool = Pool::new(threads::count(None)?)?;
    let ranked = |whats: Vec<What>| {
        control.begin(whats.len() as u64);
        let attempt = |what: What| {
            control.advance(1);
            let changed = control
                .check()
                .ok()
                .and_then(|()| trials.changed(|draft| what.apply(draft)).ok())?;
            trials.solve(&changed).ok().map(|after| Change::new(what, mean, &after))
        };
        let mut changes: Vec<Change> = pool.filter_map(whats, attempt);
        changes.sort_by(|a, b| {
            a.mean.unwrap_or(f64::INFINITY).total_cmp(&b.mean.unwrap_or(f64::INFINITY))
        });
        changes
    };

    let mut changes = ranked(
        game.board.jumps.iter().map(|&Jump { from, to }| What::Remove { from, to }).collect(),
    );
    let add = |Jump { from, to }| What::Add { from, to };
    let promising = match Landings::new(game, &options.seating) {
        Some(landings) => {
            most_telling(new_jumps(game).map(|jump| (jump, landings.mean_with(jump))), mean)
        }
        None if game.board.size <= MOST_SOLVED_IN_FULL => {
            let jump = |change: Change| {
                if let What::Add { from, to } = change.what {
                    Some((Jump { from, to }, change.mean))
                } else {
                    None
                }
            };
            most_telling(
                ranked(new_jumps(game).map(add).collect()).into_iter().filter_map(jump),
                mean,
            )
        }
        None => {
            let message = format!(
                "new jumps were not tried: with these players and rules, that is done on boards of up to {MOST_SOLVED_IN_FULL} squares"
            );
            warnings.push(
                Diagnostic::warning(Code::TooCostly, message)
                    .cure_by(Setting::Jumps, "name a jump to try"),
            );
            Vec::new()
        }
    };
    changes.extend(ranked(promising.into_iter().map(add).collect()));
    changes.extend(ranked(
        [Overshoot::Bounce, Overshoot::Stay, Overshoot::Win]
            .map(|overshoot| What::Overshoot { overshoot })
            .into(),
    ));
    let spinners = (1..=game.board.size.min(MOST_SIDES))
        .filter_map(|sides| Some(What::Die { die: format!("d{sides}").parse().ok()? }));
    changes.extend(
        ranked(spinners.collect()).into_iter().filter(|change| change.mean.is_some()).take(LISTED),
    );
    control.check()?;
    Ok(WhatIf { unit: before.unit, mean, changes, comparison: None, warnings })
}

fn compare(game: &Game, options: &WhatIfOptions, control: &Control) -> Result<WhatIf, Error> {
    let edit = Changes {
        jumps: options.jumps.clone(),
        remove: options.remove.clone(),
        ..Changes::default()
    };
    let changed = Draft { words: Vec::new(), ..game.draft() }.check_with(&edit)?;
    let solving = SolveOptions { seating: options.seating.clone(), ..SolveOptions::default() };
    let [before, after] = [solve(game, &solving, control)?, solve(&changed, &solving, control)?];

    let only_in = |one: &Game, other: &Game| {
        Vec::from_iter(
            one.board
                .jumps
                .iter()
                .copied()
                .filter(|jump| other.board.jumps.binary_search(jump).is_err()),
        )
    };
    let (added, removed) = (only_in(&changed, game), only_in(game, &changed));
    let what = match (&added[..], &removed[..]) {
        (&[Jump { from, to }], []) => What::Add { from, to },
        ([], &[Jump { from, to }]) => What::Remove { from, to },
        _ => What::Edit { added, removed },
    };
    let mut warnings = before.warnings.clone();
    warnings.extend(
        after
            .warnings
            .iter()
            .filter(|new| before.warnings.iter().all(|old| old.message != new.message))
            .cloned(),
    );
    let mean = sure_mean(&before);
    Ok(WhatIf {
        unit: before.unit,
        mean,
        changes: vec![Change::new(what, mean, &after)],
        warnings,
        comparison: Some(Comparison { before, after }),
    })
}

fn sure_mean(solution: &Solution) -> Option<f64> {
    solution.mean.filter(|_| solution.mean_status == MeanStatus::Ok)
}

impl Change {
    fn new(what: What, before: Option<f64>, after: &Solution) -> Self {
        let mean = sure_mean(after);
        Self { what, mean, delta: mean.zip(before).map(|(after, before)| after - before) }
    }
}

impl What {
    fn apply(&self, draft: &mut Draft) {
        match self {
            &Self::Remove { from, .. } => draft.jumps.retain(|jump| jump.0 != i64::from(from)),
            &Self::Add { from, to } => draft.jumps.push(Jump { from, to }.pair()),
            &Self::Overshoot { overshoot } => draft.rules.overshoot = Some(overshoot),
            Self::Die { die } => draft.rules.die = Some(die.clone()),
            Self::Edit { .. } => unreachable!("an edit is compared, and never ranked"),
        }
    }
}

/// Every jump between squares of the board that would make no chain.
fn new_jumps(game: &Game) -> impl Iterator<Item = Jump> {
    let board = &game.board;
    let is_free =
        |from: &u32| board.jumps.iter().all(|jump| jump.from != *from && jump.to != *from);
    let from_one = move |from| {
        (1..=board.size)
            .filter(move |&to| to != from && game.track[to as usize] == to)
            .map(move |to| Jump { from, to })
    };
    (1..board.size).filter(is_free).flat_map(from_one)
}

/// Of the ladders and of the snakes, those that shorten the game most and those that lengthen it most.
fn most_telling(tried: impl Iterator<Item = (Jump, Option<f64>)>, mean: Option<f64>) -> Vec<Jump> {
    let mut tried = Vec::from_iter(tried.map(|(jump, mean)| (jump, mean.unwrap_or(f64::INFINITY))));
    tried.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
    let mean = mean.unwrap_or(f64::INFINITY);
    let of_kind = |is_ladder| {
        let jumps = || tried.iter().filter(move |(jump, _)| jump.is_ladder() == is_ladder);
        let shorter = jumps().take_while(|&&(_, new)| new < mean * (1.0 - NO_CHANGE)).take(LISTED);
        shorter
            .chain(
                jumps().rev().take_while(|&&(_, new)| new > mean * (1.0 + NO_CHANGE)).take(LISTED),
            )
            .map(|&(jump, _)| jump)
    };
    of_kind(true).chain(of_kind(false)).collect()
}
