//! The game as a Markov chain, for those who would do their own algebra.

use crate::chain::Transitions;
use crate::diagnostic::{Error, Setting};
use crate::game::Game;
use crate::runtime::{Control, limits};
use crate::step::Token;

/// The chance that one roll takes a lone token from each state to each other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TransitionMatrix {
    /// Each state's square. The first states are the squares themselves, from 0 to the finish, which
    /// leads to itself. Under [`Third`](crate::Third), tokens in the middle of a turn follow.
    pub squares: Vec<u32>,
    /// Each `(from, to, chance)` whose chance is not 0, in order.
    pub entries: Vec<(u32, u32, f64)>,
}

/// The sparse transition matrix of one token.
///
/// ```
/// let game = ladders::Draft::new(9, [(4, 7), (8, 2)]).check()?;
/// let matrix = ladders::transition_matrix(&game, &ladders::Control::new())?;
/// assert_eq!(matrix.entries[5], (0, 7, 1.0 / 6.0));
/// assert_eq!(matrix.entries.last(), Some(&(9, 9, 1.0)));
/// # Ok::<(), ladders::Error>(())
/// ```
pub fn transition_matrix(game: &Game, control: &Control) -> Result<TransitionMatrix, Error> {
    let transitions = Transitions::new(game, [Token::on(game.rules.start)], control)?;
    let most = (transitions.len() * transitions.outcomes().len()) as u64;
    let what = "the matrix's number of token states times outcomes";
    limits::within(Setting::Size, what, most, 1..=limits::MATRIX_ENTRIES)?;

    let mut entries = Vec::new();
    for from in transitions.states() {
        control.check()?;
        let mut edges: Vec<_> = transitions.edges(from).collect();
        edges.sort_by_key(|edge| edge.to);
        for alike in edges.chunk_by(|a, b| a.to == b.to) {
            let weight: u64 = alike.iter().map(|edge| edge.weight).sum();
            entries.push((from.0, alike[0].to.0, weight as f64 / transitions.denominator() as f64));
        }
    }
    let squares = transitions.states().map(|state| transitions.token(state).square).collect();
    Ok(TransitionMatrix { squares, entries })
}
