//! Solves many games that differ a little from one.

use crate::game::{Draft, Game, Jump};
use crate::runtime::{Control, limits};
use crate::solve::{Solution, SolveOptions, solve};
use crate::step::Seating;

/// A game without its words, and who plays it.
pub(super) struct CandidateSolver {
    draft: Draft,
    /// They ask for the mean and the deviation only.
    pub options: SolveOptions,
}

impl CandidateSolver {
    pub(super) fn new(game: &Game, seating: &Seating) -> Self {
        let Draft { size, jumps, roll_again, miss_turn, rules, .. } = game.draft();
        let draft = Draft { size, jumps, roll_again, miss_turn, rules, ..Draft::default() };
        let seating = seating.clone();
        Self { draft, options: SolveOptions { seating, brief: true, ..SolveOptions::default() } }
    }

    /// `None` if the change does not give a valid game.
    pub(super) fn changed(&self, change: impl FnOnce(&mut Draft)) -> Option<Game> {
        let mut draft = self.draft.clone();
        change(&mut draft);
        draft.check().ok()
    }

    pub(super) fn with(&self, jumps: &[Jump]) -> Option<Game> {
        self.changed(|draft| draft.jumps.extend(jumps.iter().map(|jump| jump.pair())))
    }

    /// It has a control of its own, so that it does not disturb the progress of the whole.
    pub(super) fn solve(&self, game: &Game) -> Option<Solution> {
        solve(game, &self.options, &Control::with_budget(limits::QUICK_WORK)).ok()
    }
}
