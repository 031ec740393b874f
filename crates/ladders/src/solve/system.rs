//! The equations x(i) = gain(i) + Σ p(i, j) x(j), stored for many sweeps.

use crate::chain::{Edge, Fate, State, Transitions};
use crate::runtime::{Control, Stop};
use crate::step::AfterRoll;

/// Some of a game's states, as rows in the order of their squares. Most edges then lead to a
/// slightly higher row, which is what makes the equations quick to solve.
///
/// Two more rows, which have no equation, stand for the finish and for everywhere else.
pub(super) struct System {
    pub states: Vec<State>,
    /// For each row and outcome, the row that it leads to and, in the top bits, its [`AfterRoll`].
    links: Vec<u32>,
    /// Of each outcome. They add up to `denominator`.
    pub weights: Vec<u64>,
    pub denominator: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Link(u32);

impl Link {
    const AFTER_ROLL_SHIFT: u32 = 30;

    #[inline]
    pub(super) fn to(self) -> usize {
        (self.0 % (1 << Self::AFTER_ROLL_SHIFT)) as usize
    }

    pub(super) fn after_roll(self) -> AfterRoll {
        let by_value = [AfterRoll::RollAgain, AfterRoll::TurnOver, AfterRoll::MissTurn];
        by_value[(self.0 >> Self::AFTER_ROLL_SHIFT) as usize]
    }
}

impl System {
    /// The equations of the states from which a token can finish.
    pub(super) fn live(transitions: &Transitions, control: &Control) -> Result<Self, Stop> {
        Self::new(
            transitions,
            |state| transitions.fate(state) == Fate::Live,
            |edge| Some(edge.to),
            control,
        )
    }

    /// The equations of the states that are `kept`. `leads` tells where an edge counts as leading, or `None` for elsewhere.
    pub(super) fn new(
        transitions: &Transitions,
        kept: impl Fn(State) -> bool,
        leads: impl Fn(Edge) -> Option<State>,
        control: &Control,
    ) -> Result<Self, Stop> {
        let mut states: Vec<State> = transitions.states().filter(|&state| kept(state)).collect();
        states.sort_by_key(|&state| transitions.token(state).square);
        let finish = states.len() as u32;
        let elsewhere = finish + 1;
        let mut rows = vec![elsewhere; transitions.len()];
        rows[transitions.finish().index()] = finish;
        for (state, row) in states.iter().zip(0..) {
            rows[state.index()] = row;
        }

        let mut links = Vec::with_capacity(states.len() * transitions.outcomes().len());
        for &state in &states {
            control.check()?;
            links.extend(transitions.edges(state).map(|edge| {
                let to = leads(edge).map_or(elsewhere, |to| rows[to.index()]);
                (edge.after_roll as u32) << Link::AFTER_ROLL_SHIFT | to
            }));
        }
        let weights = transitions.outcomes().iter().map(|outcome| outcome.weight).collect();
        Ok(Self { states, links, weights, denominator: transitions.denominator() })
    }

    /// The equations of a token that is on one of these squares before each roll, and goes on to the square
    /// that `next` gives for each of the `weights`.
    pub(super) fn of_squares(
        squares: &[u32],
        finish: u32,
        weights: Vec<u64>,
        next: impl Fn(u32, usize) -> u32,
    ) -> Self {
        let elsewhere = squares.len() as u32 + 1;
        let mut rows = vec![elsewhere; finish as usize + 1];
        for (&square, row) in squares.iter().chain([&finish]).zip(0..) {
            rows[square as usize] = row;
        }
        let after_roll = (AfterRoll::TurnOver as u32) << Link::AFTER_ROLL_SHIFT;
        let mut links = Vec::with_capacity(squares.len() * weights.len());
        for &square in squares {
            let targets = (0..weights.len()).map(|outcome| next(square, outcome));
            links.extend(targets.map(|to| after_roll | rows[to as usize]));
        }
        let states = squares.iter().map(|&square| State(square)).collect();
        Self { states, links, denominator: weights.iter().sum(), weights }
    }

    /// The number of equations, which is also the row of the finish.
    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    /// The length of a vector with a value for every row.
    pub(super) fn rows(&self) -> usize {
        self.len() + 2
    }

    /// The work of one sweep.
    pub(super) fn work(&self) -> usize {
        self.links.len()
    }

    pub(super) fn row_of(&self, state: State) -> Option<usize> {
        self.states.iter().position(|&other| other == state)
    }

    /// In the order of `weights`.
    #[inline]
    pub(super) fn links(
        &self,
        row: usize,
    ) -> impl DoubleEndedIterator<Item = Link> + ExactSizeIterator {
        let width = self.weights.len();
        self.links[row * width..][..width].iter().map(|&link| Link(link))
    }

    /// The row that each link leads to.
    #[inline]
    pub(super) fn targets(&self, row: usize) -> impl Iterator<Item = usize> {
        self.links(row).map(Link::to)
    }

    /// For each row, what one roll is expected to gain, times the denominator.
    pub(super) fn gains(&self, gain: impl Fn(usize, Link) -> f64) -> Vec<f64> {
        let of_row = |row| {
            let links = self.links(row).zip(&self.weights);
            links.map(|(link, &weight)| weight as f64 * gain(row, link)).sum()
        };
        (0..self.len()).map(of_row).collect()
    }
}
