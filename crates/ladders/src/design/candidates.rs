//! Solves many games that differ a little from one.
//!
//! Tokens that are tied together take too long to solve or simulate for thousands of boards. A search goes
//! by a *stand-in* in which they are not, and measures only the best boards in the game itself.

use super::options::Target;
use crate::diagnostic::{Code, Diagnostic, Error, Findings};
use crate::estimate::{Effort, solve_or_simulate};
use crate::game::lengths::{Shares, Unit};
use crate::game::{Draft, Game, Jump, Label, Print, Quiz};
use crate::runtime::{Control, limits};
use crate::solve::{Solution, SolveOptions, solve, solve_roughly, solve_seating_quickly};
use crate::step::{Players, Seating};

/// For one of many boards. On `classic` its standard error is about 0.15% of the mean.
const BRIEF_EFFORT: Effort = Effort { turns: 10_000_000, most_games: 500_000, seed: 1 };
/// For a board that is reported by itself. Its games are others than those that it was chosen by.
pub(super) const FULL_EFFORT: Effort = Effort { turns: 50_000_000, most_games: 2_000_000, seed: 2 };

/// What a search needs to know of a game's length.
#[derive(Clone, Copy)]
pub(super) struct Length {
    pub mean: f64,
    /// Nine games in ten are no longer. It may be left out where it cannot matter.
    pub p90: Option<u64>,
}

pub(super) enum Sifted {
    Lasts(Length),
    HasNoMean,
    TooCostly,
}

/// A game without its texts, and who plays it.
#[derive(Clone)]
pub(super) struct CandidateSolver {
    draft: Draft,
    pub seating: Seating,
    players: Players,
    /// Whether the players' tokens are tied together.
    pub are_tied: bool,
    /// Whether each board gets its own `?` squares, as one for a deck does when it is designed.
    pub lays_question_marks: bool,
}

impl CandidateSolver {
    /// A quiz's questions are spread over a grid of so many `columns`.
    pub(super) fn new(game: &Game, seating: &Seating, columns: Option<u64>) -> Result<Self, Error> {
        let mut findings = Findings::default();
        let players = Players::seat(game, seating, &mut findings);
        findings.into_warnings()?;
        let Draft { size, jumps, roll_again, miss_turn, rules, labels, print, .. } = game.draft();
        let mut draft = Draft { size, jumps, roll_again, miss_turn, rules, ..Draft::default() };
        // In a quiz on labels it matters which squares have one, though not what it says.
        if game.rules.quiz.contains(&Quiz::Labels) {
            let initial = |text: &str| text.trim().chars().take(1).collect::<String>();
            let shortened = |label: Label| Label {
                text: label.text.as_deref().map(initial),
                answer: None,
                ..label
            };
            draft.labels = labels.into_iter().map(shortened).collect();
            draft.print = print.map(|print| Print { in_words: print.in_words, ..Print::default() });
            draft.spread_words = game.board.grid(columns).ok();
        }
        let are_tied = players.are_tied(game);
        Ok(Self { draft, seating: seating.clone(), players, are_tied, lays_question_marks: false })
    }

    /// The same but for capture, and counted in turns rather than rolls.
    pub(super) fn stand_in(&self) -> Self {
        let mut stand_in = Self { are_tied: false, ..self.clone() };
        if self.are_tied {
            stand_in.draft.rules.capture = None;
            stand_in.players.capture = false;
            if self.players.unit == Unit::Rolls {
                stand_in.players.unit = Unit::Turns;
                stand_in.seating.count = Some(Unit::Turns);
            }
        }
        stand_in
    }

    /// `None` if the change does not give a valid game.
    pub(super) fn changed(&self, change: impl FnOnce(&mut Draft)) -> Option<Game> {
        let mut draft = self.draft.clone();
        change(&mut draft);
        let game = draft.check().ok()?;
        Some(if self.lays_question_marks { game.with_question_marks() } else { game })
    }

    pub(super) fn with(&self, jumps: &[Jump]) -> Option<Game> {
        self.changed(|draft| draft.jumps.extend(jumps.iter().map(|jump| jump.pair())))
    }

    /// For the mean and the deviation only, unless the tokens are tied: then the rest costs no more.
    pub(super) fn options(&self) -> SolveOptions {
        SolveOptions { seating: self.seating.clone(), brief: !self.are_tied, ..Default::default() }
    }

    /// Solves a game, or simulates it if its tokens are tied and that would be slow. It has a control of
    /// its own, so that it does not disturb the progress of the whole.
    pub(super) fn measure(&self, game: &Game) -> Result<Solution, Error> {
        let control = Control::with_budget(limits::QUICK_WORK);
        solve_or_simulate(game, &self.options(), BRIEF_EFFORT, &control)
    }

    /// The length, to about six digits, if the tokens are not tied. It has a `p90` if that may miss the
    /// `target`.
    pub(super) fn sift(&self, game: &Game, target: Option<Target>) -> Sifted {
        // For one player a mean is quicker to solve for than to race, but a `p90` is not.
        let needs_p90 = target.is_some_and(|target| target.min_p90.is_some());
        if (self.players.len() > 1 || needs_p90)
            && let Some(rough) = solve_roughly(game, &self.players)
        {
            return Sifted::Lasts(Length { mean: rough.mean, p90: Some(rough.p90) });
        }
        let control = Control::with_budget(limits::QUICK_WORK);
        let Ok(solution) = solve(game, &self.options(), &control) else { return Sifted::TooCostly };
        let Some((mean, std_dev)) = solution.sure_mean().zip(solution.std_dev) else {
            return Sifted::HasNoMean;
        };
        // By Cantelli's inequality nine in ten are within three deviations, which saves the distribution.
        let is_short_enough = |most| mean + 3.0 * std_dev <= most;
        if target.is_none_or(|it| it.min_p90.is_none() && it.max_p90.is_none_or(is_short_enough)) {
            return Sifted::Lasts(Length { mean, p90: None });
        }
        let solved = solve_seating_quickly(game, &self.seating, control.meter(u64::MAX));
        let Some(distribution) = solved.distribution else { return Sifted::TooCostly };
        let p90 = Shares::of(distribution.into_iter(), 1.0).quantile(0.9);
        Sifted::Lasts(Length { mean, p90 })
    }
}

/// A warning that gives the greatest relative error among these, if any was simulated.
pub(super) fn warn_of_errors(
    means_and_errors: impl IntoIterator<Item = (Option<f64>, Option<f64>)>,
) -> Option<Diagnostic> {
    let shares = means_and_errors.into_iter().filter_map(|(mean, error)| Some(error? / mean?));
    let percent = 100.0 * shares.reduce(f64::max)?;
    let message = format!(
        "the figures come from simulated games, since so many tokens take too long to solve \
        together; their standard error is at most {percent:.2}%"
    );
    Some(Diagnostic::warning(Code::Estimated, message))
}
