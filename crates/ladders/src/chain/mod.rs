//! The game as a Markov chain: token states and their transitions, derived from the step.

mod inspect;
mod matrix;
mod reach;
mod stalemate;
mod transitions;

pub use self::matrix::{TransitionMatrix, transition_matrix};
pub(crate) use self::reach::{Reach, reaching};
pub(crate) use self::stalemate::Stalemate;
pub(crate) use self::transitions::{Edge, Fate, State, Transitions};
