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
//! The engine does no input or output. Two features are on by default: `formats` adds `load` and
//! `save` for board files, and `draw` adds the module of that name for pictures.

mod board;
mod check;
mod choice;
mod control;
mod design;
mod diagnostic;
mod die;
mod draft;
#[cfg(feature = "draw")]
pub mod draw;
#[cfg(feature = "formats")]
mod formats;
mod game;
mod grid;
mod inspect;
mod lengths;
mod limits;
#[cfg(feature = "formats")]
mod load;
mod matrix;
mod movement;
#[doc(hidden)]
pub mod parse;
mod play;
mod players;
mod position;
mod presets;
mod reach;
mod referee;
mod rules;
#[cfg(feature = "formats")]
mod save;
mod simulate;
mod solve;
mod stalemate;
mod step;
mod threads;
mod track;
mod transitions;
mod trial;
mod what_if;
#[cfg(any(feature = "draw", feature = "formats"))]
mod whole_file;
mod words;

pub use board::{Board, Jump};
pub use control::{Control, Progress};
pub use design::{Design, DesignOptions, design};
pub use diagnostic::{Code, Diagnostic, Entry, Error, Excerpt, Place, Setting, Severity};
pub use die::{Die, Rng, Roll, Roller};
pub use draft::{Changes, Draft};
pub use game::Game;
pub use grid::Grid;
pub use lengths::{SECONDS_PER_TURN, Unit, seconds_per_turn};
#[cfg(feature = "formats")]
pub use load::{Source, load};
pub use matrix::{TransitionMatrix, transition_matrix};
pub use play::{PlayOptions, Replay, play};
pub use players::Seating;
pub use presets::Preset;
pub use referee::{Event, Move, Referee};
pub use rules::{Again, Chains, Overshoot, RuleOverrides, Rules, Third};
#[cfg(feature = "formats")]
pub use save::{FileType, save};
#[doc(hidden)]
pub use simulate::Kernel;
pub use simulate::{SimulateOptions, Simulation, simulate};
pub use solve::{Details, Exact, MeanStatus, Solution, SolveOptions, Square, Usage, solve};
pub use track::Track;
pub use what_if::{Change, Comparison, What, WhatIf, WhatIfOptions, what_if};
