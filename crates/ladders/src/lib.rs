//! A Snakes and Ladders engine: it referees a game from its rolls, simulates games by the hundred
//! million, and answers the same questions without sampling.
//!
//! A [`Draft`] is checked into a [`Game`]. Each operation, such as [`simulate`], [`solve`] or [`design`],
//! takes a game, its options and a [`Control`], and returns a report of plain data. A report
//! serialises to what the `ladders` command prints with `--json`, and a [`Simulation`] or a [`Solution`]
//! reads back from that.
//!
//! ```
//! use ladders::{Control, Draft, SimulateOptions, SolveOptions};
//!
//! let game = Draft::new(9, [(4, 7), (8, 2)]).check()?;
//! let control = Control::new();
//!
//! let solved = ladders::solve(&game, &SolveOptions::default(), &control)?;
//! assert!((solved.mean.unwrap() - 300.0 / 31.0).abs() < 1e-12);
//!
//! let mut options = SimulateOptions::default();
//! options.seed = Some(1);
//! let simulated = ladders::simulate(&game, &options, &control)?;
//! assert!((simulated.mean.unwrap() - 300.0 / 31.0).abs() < 0.03);
//! # Ok::<(), ladders::Error>(())
//! ```
//!
//! Only `load` and `save` touch files. Two features are on by default: `formats` adds `load` and
//! `save` for board files, and `draw` adds the module of that name for pictures. The feature `svg`
//! gives that module with SVG alone, and needs far fewer crates.

mod chain;
mod design;
mod diagnostic;
#[cfg(feature = "svg")]
pub mod draw;
mod estimate;
mod exercise;
mod explain;
mod files;
mod game;
mod referee;
mod runtime;
mod simulate;
mod solve;
mod step;
mod wording;

pub use chain::{TransitionMatrix, transition_matrix};
pub use design::{
    Change, Comparison, Design, DesignOptions, What, WhatIf, WhatIfOptions, design, what_if,
};
pub use diagnostic::{Code, Diagnostic, Entry, Error, Excerpt, Offer, Place, Setting, Severity};
pub use exercise::Track;
pub use explain::{Explanation, Outcome, Sheet, Worksheet, WorksheetOptions, explain, worksheet};
#[cfg(feature = "formats")]
pub use files::load::{Source, load};
#[cfg(feature = "formats")]
pub use files::save::{FileType, save};
pub use game::die::{Die, Rng, Roll};
pub use game::lengths::Unit;
pub use game::{
    Again, Board, Card, Chains, Chance, Changes, Deal, Draft, Game, Grid, Jump, Label, Overshoot,
    Preset, Print, Quiz, RuleOverrides, Rules, Side, Third,
};
pub use referee::{Event, Move, PlayOptions, Question, Referee, Replay, play, play_each};
pub use runtime::{Control, Progress};
pub use simulate::{SimulateOptions, Simulation, simulate};
pub use solve::{
    BestDie, Details, Exact, ExactMean, MeanStatus, Solution, SolveOptions, Square, Strategy,
    StrategyOptions, Usage, solve, strategy,
};
pub use step::Seating;

/// What our own front ends share, so that each says a thing in the same way. None of it is promised.
#[doc(hidden)]
pub mod shared {
    pub use crate::design::suitable_size;
    pub use crate::estimate::{Estimate, estimate, games_in_seconds};
    pub use crate::exercise::move_along;
    #[cfg(feature = "formats")]
    pub use crate::files::cells::rows_as_written;
    #[cfg(feature = "formats")]
    pub use crate::files::document::decode;
    #[cfg(feature = "formats")]
    pub use crate::files::load::{
        check_rewrite, list_instead, load_to_design, text_to_mend, unchecked,
    };
    pub use crate::files::schema::{FORMAT, GameFile};
    #[cfg(feature = "formats")]
    pub use crate::files::whole_file;
    pub use crate::game::QUESTION_MARK;
    pub use crate::game::die::Roller;
    pub use crate::game::lengths::check_seconds_per_turn;
    pub use crate::game::parse;
    pub use crate::game::rules::{Form, RULES, Rule, spelt};
    pub use crate::simulate::Kernel;
    pub use crate::solve::die_to_suit;
    pub use crate::wording::*;
}
