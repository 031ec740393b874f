//! The equations in whole numbers, and the lines that a student would write on the way to their solution.
//! The values at the end are the exact solver's.

use std::collections::BTreeMap;
use std::fmt;

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::Chain;
use crate::chain::{State, Transitions};
use crate::wording::joined;

/// `left` x(`square`) = `constant` + the sum of the `terms`, each a number times the x of a square.
#[derive(Clone)]
pub(super) struct Equation {
    /// What the unknowns are called: x for means, and p for chances.
    letter: char,
    pub square: u32,
    left: UBig,
    constant: UBig,
    terms: BTreeMap<u32, UBig>,
}

/// `x₁₂`.
pub(super) fn unknown(letter: char, square: u32) -> String {
    let lowered = |digit: char| "₀₁₂₃₄₅₆₇₈₉".chars().nth(digit.to_digit(10)? as usize);
    std::iter::once(letter).chain(square.to_string().chars().filter_map(lowered)).collect()
}

/// For each square but the finish, the equation of its mean number of rolls. The finish's x is 0.
pub(super) fn of_means(chain: &Chain) -> Vec<Equation> {
    let equation = |(&square, row): (&u32, &Vec<u64>)| {
        let weights = chain.squares().iter().copied().zip(row.iter().copied());
        Equation::new('x', square, chain.denominator, chain.denominator, weights)
    };
    chain.squares().iter().zip(&chain.weights).map(equation).collect()
}

/// For each square but the finish, the equation of its chance of ever landing on the `goal`. The finish's p is 0.
pub(super) fn of_chances(transitions: &Transitions, chain: &Chain, goal: u32) -> Vec<Equation> {
    let equation = |&square: &u32| {
        let mut hits = 0;
        let mut others = Vec::new();
        for edge in transitions.edges(State(square)) {
            if edge.motion.landing() == Some(goal) {
                hits += edge.weight;
            } else if edge.to != transitions.finish() {
                others.push((edge.to.0, edge.weight));
            }
        }
        Equation::new('p', square, chain.denominator, hits, others)
    };
    chain.squares().iter().map(equation).collect()
}

impl fmt::Display for Equation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let term = |square: u32, times: &UBig| match times.is_one() {
            true => self.name(square),
            false => format!("{times}{}", self.name(square)),
        };
        write!(out, "{} = {}", term(self.square, &self.left), self.right_side(term))
    }
}

impl Equation {
    fn new(
        letter: char,
        square: u32,
        left: u64,
        constant: u64,
        weights: impl IntoIterator<Item = (u32, u64)>,
    ) -> Self {
        let mut terms = BTreeMap::new();
        for (to, weight) in weights.into_iter().filter(|&(_, weight)| weight > 0) {
            *terms.entry(to).or_insert(UBig::ZERO) += weight;
        }
        Self { letter, square, left: left.into(), constant: constant.into(), terms }
    }

    /// The unknown of a square.
    pub(super) fn name(&self, square: u32) -> String {
        unknown(self.letter, square)
    }

    fn right_side(&self, term: impl Fn(u32, &UBig) -> String) -> String {
        let has_constant = !self.constant.is_zero() || self.terms.is_empty();
        let constant = has_constant.then(|| self.constant.to_string());
        let terms = self.terms.iter().map(|(&square, times)| term(square, times));
        joined(constant.into_iter().chain(terms), " + ")
    }

    /// The equation with each square called by its group's name.
    pub(super) fn grouped(&self, names: &BTreeMap<u32, u32>) -> Self {
        let mut terms = BTreeMap::new();
        for (square, times) in &self.terms {
            *terms.entry(names[square]).or_insert(UBig::ZERO) += times;
        }
        Self { square: names[&self.square], terms, ..self.clone() }
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut UBig> {
        [&mut self.left, &mut self.constant].into_iter().chain(self.terms.values_mut())
    }

    /// Puts in another square's equation for its x, and tells what was done.
    fn put_in(&mut self, other: &Self) -> String {
        let times = self.terms.remove(&other.square).unwrap_or_default();
        let common = (&times).gcd(&other.left);
        let (scale, times) = (&other.left / &common, times / &common);
        self.numbers().for_each(|number| *number *= &scale);
        self.constant += &times * &other.constant;
        for (&square, number) in &other.terms {
            *self.terms.entry(square).or_default() += &times * number;
        }
        let name = self.name(other.square);
        if scale.is_one() {
            format!("Put in {name}")
        } else {
            format!("Multiply by {scale}, and put in {name}")
        }
    }

    /// Takes the square's own term from both sides, if it has one.
    fn gather(&mut self) -> Option<String> {
        let own = self.terms.remove(&self.square)?;
        self.left -= &own;
        let times = if own.is_one() { String::new() } else { own.to_string() };
        Some(format!("Take {times}{} from both sides", self.name(self.square)))
    }

    fn simplify(&mut self) -> Option<String> {
        let common = self.numbers().map(|it| it.clone()).reduce(|a, b| a.gcd(b))?;
        self.numbers().for_each(|number| *number /= &common);
        (!common.is_one()).then(|| format!("Divide by {common}"))
    }

    /// The sum that gives its x, from the `value` of each other square.
    pub(super) fn sum<'a>(&self, value: impl Fn(u32) -> &'a str) -> Option<String> {
        let term = |square: u32, times: &UBig| match times.is_one() {
            true => value(square).to_owned(),
            false => format!("{times} × {}", value(square)),
        };
        let sum = self.right_side(term);
        let sum = if self.left.is_one() { sum } else { format!("({sum}) / {}", self.left) };
        (!self.terms.is_empty()).then_some(sum)
    }
}

/// For each square, the lowest of its group. Squares are in one group if their equations are the same once every
/// square is called by its group's name. They then have the same value.
pub(super) fn groups(equations: &[Equation]) -> BTreeMap<u32, u32> {
    // All begin as one group, which is split until it holds.
    let mut names = equations.iter().map(|it| (it.square, equations[0].square)).collect();
    loop {
        let mut first_of = BTreeMap::new();
        let name = |equation: &Equation| {
            let Equation { square: group, constant, terms, .. } = equation.grouped(&names);
            (equation.square, *first_of.entry((group, constant, terms)).or_insert(equation.square))
        };
        let split = equations.iter().map(name).collect();
        if split == names {
            return names;
        }
        names = split;
    }
}

/// One line of working.
pub(super) struct Line {
    pub step: String,
    pub equation: Equation,
}

/// Goes through the equations from the highest square down, until each has only lower squares on its right.
/// It gives the working, and then the equations in an order in which each needs only those before it.
pub(super) fn solve(equations: &[Equation]) -> (Vec<Line>, Vec<Equation>) {
    // No equation leads back to a square below this one. So those are best found last, from the values above them.
    let backs = equations.iter().filter_map(|it| it.terms.keys().find(|&&to| to < it.square));
    let lowest_return = backs.min().copied().unwrap_or(u32::MAX);
    let mut lines = Vec::new();
    let mut done: BTreeMap<u32, Equation> = BTreeMap::new();
    for equation in equations.iter().rev() {
        let mut equation = equation.clone();
        let mut note = |step: Option<String>, equation: &Equation| {
            lines.extend(step.map(|step| Line { step, equation: equation.clone() }));
        };
        while equation.square >= lowest_return
            && let Some(higher) = equation.terms.keys().next_back().and_then(|it| done.get(it))
        {
            note(Some(equation.put_in(higher)), &equation);
        }
        note(equation.gather(), &equation);
        note(equation.simplify(), &equation);
        done.insert(equation.square, equation);
    }
    let (mut in_order, below): (Vec<_>, Vec<_>) =
        done.into_values().partition(|it| it.square >= lowest_return);
    in_order.extend(below.into_iter().rev());
    (lines, in_order)
}
