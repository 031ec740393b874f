//! Solves x(i) = cost(i) + Σ p(i, j) x(j) over some states and edges, with x = 0 elsewhere.
//!
//! States are eliminated from the finish down, so a state's equation keeps only the snakes that
//! lead below it. Nothing is ever subtracted: as in the method of Grassmann, Taksar and Heyman, a
//! pivot is the sum of what leaves a state, not 1 minus what stays. The result keeps its relative
//! accuracy even where the finish is all but out of reach.

use std::collections::BinaryHeap;
use std::mem::take;

use crate::control::{Meter, Stop};
use crate::transitions::{Edge, State, Transitions};

/// About 1 GiB of terms.
const MOST_TERMS: usize = 1 << 26;

/// The equations in triangular form, ready for any costs.
pub(super) struct Elimination {
    states: usize,
    denominator: f64,
    /// From the highest state down.
    rows: Vec<Row>,
    terms: Vec<(State, f64)>,
}

/// One state's equation. Its terms are `terms[above..below]`, the eliminated states that were
/// substituted into it, and `terms[below..end]`, the chance of each lower state being the first
/// that a token gets to.
struct Row {
    state: State,
    above: u32,
    below: u32,
    end: u32,
    pivot: f64,
    /// The chance of leaving the system before any lower state.
    exit: f64,
}

impl Elimination {
    /// The equations of the states that are `kept`, linked by the edges that are `followed`.
    pub(super) fn of(
        transitions: &Transitions,
        kept: impl Fn(State) -> bool,
        followed: impl Fn(Edge) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let states = transitions.len();
        let denominator = transitions.denominator() as f64;
        let mut system = Self { states, denominator, rows: Vec::new(), terms: Vec::new() };
        let mut row_of = vec![0u32; states];
        let mut sum = Sum { weights: vec![0.0; states], states: BinaryHeap::new() };

        meter.control.begin(states as u64);
        for state in transitions.states().rev().filter(|&state| kept(state)) {
            let mut exit = 0.0;
            for edge in transitions.edges(state) {
                match kept(edge.to) && followed(edge) {
                    true => sum.add(edge.to, edge.weight as f64),
                    false => exit += edge.weight as f64,
                }
            }
            let above = system.terms.len();
            let mut below = above;
            while let Some((next, weight)) = sum.pop_highest() {
                if next > state {
                    let row = &system.rows[row_of[next.index()] as usize];
                    meter.spend(system.lower(row).len() + 1)?;
                    system.lower(row).iter().for_each(|&(to, chance)| sum.add(to, weight * chance));
                    exit += weight * row.exit;
                    below += 1;
                }
                if next != state {
                    system.terms.push((next, weight));
                }
            }
            let lower = &mut system.terms[below..];
            let pivot = exit + lower.iter().map(|(_, weight)| weight).sum::<f64>();
            lower.iter_mut().for_each(|(_, weight)| *weight /= pivot);
            if system.terms.len() > MOST_TERMS {
                return Err(Stop::TooCostly);
            }
            row_of[state.index()] = system.rows.len() as u32;
            let [above, below, end] = [above, below, system.terms.len()].map(|at| at as u32);
            // Nothing leaves the lowest state of a closed trap. To the others it is a way out.
            let exit = if pivot > 0.0 { exit / pivot } else { 1.0 };
            system.rows.push(Row { state, above, below, end, pivot, exit });
            meter.control.advance(1);
        }
        Ok(system)
    }

    /// x for every state.
    pub(super) fn solve(&self, cost: impl Fn(State) -> f64) -> Vec<f64> {
        let dot = |terms: &[(State, f64)], x: &[f64]| -> f64 {
            terms.iter().map(|&(state, weight)| weight * x[state.index()]).sum()
        };
        let mut x = vec![0.0; self.states];
        for row in &self.rows {
            let higher = dot(self.higher(row), &x);
            x[row.state.index()] = (cost(row.state) * self.denominator + higher) / row.pivot;
        }
        for row in self.rows.iter().rev() {
            x[row.state.index()] += dot(self.lower(row), &x);
        }
        x
    }

    /// Turns the chances of where a token begins into its expected number of rolls from each state.
    /// This is the transposed system, so it goes through the same terms the other way.
    pub(super) fn visit(&self, x: &mut [f64]) {
        let spread = |terms: &[(State, f64)], amount: f64, x: &mut [f64]| {
            terms.iter().for_each(|&(state, weight)| x[state.index()] += amount * weight);
        };
        for row in &self.rows {
            spread(self.lower(row), x[row.state.index()], x);
        }
        for row in self.rows.iter().rev() {
            if x[row.state.index()] > 0.0 {
                let share = x[row.state.index()] / row.pivot;
                spread(self.higher(row), share, x);
                x[row.state.index()] = share * self.denominator;
            }
        }
    }

    /// The work of one `solve` or `visit`.
    pub(super) fn work(&self) -> usize {
        self.terms.len() + 4 * self.rows.len()
    }

    fn higher(&self, row: &Row) -> &[(State, f64)] {
        &self.terms[row.above as usize..row.below as usize]
    }

    fn lower(&self, row: &Row) -> &[(State, f64)] {
        &self.terms[row.below as usize..row.end as usize]
    }
}

/// A weighted sum of states, taken apart from the highest down.
struct Sum {
    weights: Vec<f64>,
    states: BinaryHeap<State>,
}

impl Sum {
    fn add(&mut self, state: State, weight: f64) {
        let sum = &mut self.weights[state.index()];
        if *sum == 0.0 && weight > 0.0 {
            self.states.push(state);
        }
        *sum += weight;
    }

    fn pop_highest(&mut self) -> Option<(State, f64)> {
        self.states.pop().map(|state| (state, take(&mut self.weights[state.index()])))
    }
}
