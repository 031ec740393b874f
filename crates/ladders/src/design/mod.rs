//! Makes a board to order.

mod anneal;
mod bounds;
mod brief;
mod looks;
mod options;
mod polish;
mod search;

use serde::{Serialize, Serializer};

use self::brief::Brief;
pub use self::options::DesignOptions;
use self::options::Target;
use crate::control::Control;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::die::{Rng, check_seed};
use crate::game::Game;
use crate::players::{Players, Seating};
use crate::solve::{Solution, SolveOptions, solve};
use crate::{limits, threads};

/// A board that was made to order. It serialises as a board file, with its mean and warnings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// The board, and its rules. Its warnings include those of the search.
    pub game: Game,
    /// The solver's whole answer for it.
    pub solution: Solution,
    /// The seating that this answer is for, with the unit that was counted.
    pub seating: Seating,
    /// Whether it is all that was asked for. If not, it is the closest board that was found.
    pub reached: bool,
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
        }
        Report { game: &self.game, mean: self.solution.mean }.serialize(serializer)
    }
}

/// Adds jumps to `base`, which may be an empty board, and keeps all else. No token can be trapped on
/// the result, and the new jumps make no chain.
///
/// If the control is cancelled, it gives the best board so far. A request that plainly cannot be met is
/// an error with the code [`Code::Impossible`].
pub fn design(base: &Game, options: &DesignOptions, control: &Control) -> Result<Design, Error> {
    let mut findings = Findings::default();
    let (asked, seating) = options.check(&mut findings);
    let players = Players::seat(base, &seating, &mut findings);
    let seed = check_seed(&base.rules.die, Rng::Fast, options.seed, &mut findings);
    let threads = findings.keep(threads::count(options.threads)).unwrap_or(1);
    findings.keep(limits::within(
        Setting::Size,
        "the size of a board to design",
        base.board.size.into(),
        1..=limits::DESIGNED_SQUARES,
    ));
    findings.into_warnings()?;

    // Single solves are brief on boards of this size, and are wanted even after a cancellation.
    let uncancelled = Control::new();
    // This also refuses the games that the solver cannot answer for.
    let solving = SolveOptions { seating: seating.clone(), ..SolveOptions::default() };
    let as_it_is =
        solve(base, &SolveOptions { brief: true, ..solving.clone() }, &uncancelled)?.mean;
    // Bought boards take a little longer than they would without jumps.
    let ordinary = as_it_is.filter(|_| asked.mean.or(asked.max_p90).is_none()).map(|mean| Target {
        mean: Some(1.1 * mean),
        tolerance: 0.1 * mean,
        ..asked
    });
    let brief = Brief::new(base, options, ordinary.unwrap_or(asked), &seating)?;
    ordinary.map_or_else(|| bounds::check(&brief, &players), |_| Ok(()))?;

    let unchanged = options
        .any
        .and(asked.mean)
        .and_then(|_| brief.judge(&[]))
        .filter(|unchanged| unchanged.miss == 0.0);
    let (found, timed_out) = if unchanged.is_some() {
        (unchanged, false)
    } else {
        search::search(&brief, options, seed, threads, control)?
    };
    let found = found.ok_or_else(|| {
        Diagnostic::error(Code::Impossible, "no way was found to place these jumps so that every game can be won")
            .cure("ask for fewer jumps or a larger board, or see with `check` whether the rules trap a token")
    })?;

    let mut draft = base.draft();
    draft.jumps.extend(found.jumps.iter().map(|jump| jump.pair()));
    let mut game = Game { warnings: base.warnings.clone(), ..draft.check()? };

    let solution = solve(&game, &solving, &uncancelled)?;
    let reached = solution.mean.is_some_and(|mean| asked.miss(mean, solution.quantile(0.9)) == 0.0);
    game.warnings.extend(
        (!reached).then(|| missed(options, asked, &solution, control.is_cancelled() || timed_out)),
    );
    game.warnings.extend((reached && timed_out).then(|| {
        Diagnostic::warning(
            Code::TimeLimit,
            "time ran out, so this seed may give another board next time",
        )
    }));
    Ok(Design { game, solution, seating, reached, seed })
}

fn missed(
    options: &DesignOptions,
    target: Target,
    solution: &Solution,
    was_cut_short: bool,
) -> Diagnostic {
    let mean = solution.mean.unwrap_or(f64::INFINITY);
    let (setting, cure) = match target
        .mean
        .filter(|wanted| (mean - wanted).abs() > target.tolerance)
        .map(|wanted| mean / wanted - 1.0)
    {
        _ if was_cut_short => (Setting::TimeLimit, "allow more time, or a wider tolerance"),
        None => {
            (Setting::MaxP90, "allow longer games in the one case in ten, or ask for a lower mean")
        }
        Some(off) if off.abs() < 0.02 => {
            (Setting::Tolerance, "allow a wider tolerance, or more time")
        }
        Some(_) if options.any.is_some() => (Setting::Any, "allow more jumps, or change the size"),
        Some(..0.0) => (
            Setting::Snakes,
            "for a longer game, allow a larger board, fewer ladders or more snakes",
        ),
        Some(_) => (
            Setting::Ladders,
            "for a shorter game, allow a smaller board, fewer snakes or more ladders",
        ),
    };
    Diagnostic::warning(
        Code::TargetMissed,
        "the target was not reached; this is the closest board that was found",
    )
    .cure_by(setting, cure)
}
