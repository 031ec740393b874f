//! Solves many games that differ a little from one.

use crate::diagnostic::Error;
use crate::game::{Draft, Game, Jump};
use crate::runtime::{Control, limits};
use crate::solve::{Solution, SolveOptions, solve};
use crate::step::Seating;

/// A game without its words, and who plays it.
pub(crate) struct Trials {
    draft: Draft,
    options: SolveOptions,
}

impl Trials {
    pub(crate) fn new(game: &Game, seating: &Seating) -> Self {
        let draft = Draft { name: None, labels: Vec::new(), words: Vec::new(), ..game.draft() };
        Self {
            draft,
            options: SolveOptions {
                seating: seating.clone(),
                brief: true,
                ..SolveOptions::default()
            },
        }
    }

    pub(crate) fn seating(&self) -> &Seating {
        &self.options.seating
    }

    pub(crate) fn changed(&self, change: impl FnOnce(&mut Draft)) -> Result<Game, Error> {
        let mut draft = self.draft.clone();
        change(&mut draft);
        draft.check()
    }

    pub(crate) fn with(&self, jumps: &[Jump]) -> Result<Game, Error> {
        self.changed(|draft| draft.jumps.extend(jumps.iter().map(|jump| jump.pair())))
    }

    /// It has a control of its own, so that it does not disturb the progress of the whole.
    pub(crate) fn solve(&self, game: &Game) -> Result<Solution, Error> {
        solve(game, &self.options, &Control::with_budget(limits::QUICK_WORK))
    }
}
