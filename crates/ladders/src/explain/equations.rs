//! The equations in whole numbers, and the lines that a student would write on the way to their solution.
//! The values at the end are the exact solver's.

use std::collections::BTreeMap;
use std::fmt;

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::Chain;
use crate::wording::joined;

/// `left` x(`square`) = `constant` + the sum of the `terms`, each a number times the x of a square.
#[derive(Clone)]
pub(super) struct Equation {
    pub square: u32,
    left: UBig,
    constant: UBig,
    terms: BTreeMap<u32, UBig>,
}

/// `x₁₂`.
pub(super) fn unknown(square: u32) -> String {
    let lowered = |digit: char| "₀₁₂₃₄₅₆₇₈₉".chars().nth(digit.to_digit(10)? as usize);
    std::iter::once('x').chain(square.to_string().chars().filter_map(lowered)).collect()
}

impl fmt::Display for Equation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let term = |(&square, times): (&u32, &UBig)| match times.is_one() {
            true => unknown(square),
            false => format!("{times}{}", unknown(square)),
        };
        write!(out, "{} = {}", term((&self.square, &self.left)), self.constant)?;
        self.terms.iter().try_for_each(|one| write!(out, " + {}", term(one)))
    }
}

impl Equation {
    /// That of a row of the chain, in which each state is called by its square in `names`. The finish's x is 0.
    pub(super) fn new(chain: &Chain, row: usize, names: &[u32]) -> Self {
        let mut terms = BTreeMap::new();
        for (&name, &weight) in names.iter().zip(&chain.weights[row]).filter(|(_, it)| **it > 0) {
            *terms.entry(name).or_insert(UBig::ZERO) += weight;
        }
        let all = UBig::from(chain.denominator);
        Self { square: names[row], left: all.clone(), constant: all, terms }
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
        let name = unknown(other.square);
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
        Some(format!("Take {times}{} from both sides", unknown(self.square)))
    }

    fn simplify(&mut self) -> Option<String> {
        let common = self.numbers().map(|it| it.clone()).reduce(|a, b| a.gcd(b))?;
        self.numbers().for_each(|number| *number /= &common);
        (!common.is_one()).then(|| format!("Divide by {common}"))
    }

    /// The sum that gives its x, from the `value` of each other square.
    pub(super) fn sum<'a>(&self, value: impl Fn(u32) -> &'a str) -> Option<String> {
        let term = |(&square, times): (&u32, &UBig)| match times.is_one() {
            true => value(square).to_owned(),
            false => format!("{times} × {}", value(square)),
        };
        let sum = format!("{} + {}", self.constant, joined(self.terms.iter().map(term), " + "));
        let sum = if self.left.is_one() { sum } else { format!("({sum}) / {}", self.left) };
        (!self.terms.is_empty()).then_some(sum)
    }
}

/// For each square, the lowest of its group. Squares are in one group if a roll from either has the same chance
/// to lead into each group, and to the finish. They then have the same equation, and the same mean.
pub(super) fn groups(chain: &Chain) -> Vec<u32> {
    let squares = chain.squares();
    // All begin as one group, which is split until it holds.
    let mut names = vec![squares[0]; squares.len()];
    loop {
        let mut first_of = BTreeMap::new();
        let name = |row: usize| {
            let kind = (names[row], Equation::new(chain, row, &names).terms);
            *first_of.entry(kind).or_insert(squares[row])
        };
        let split: Vec<u32> = (0..squares.len()).map(name).collect();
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
    // No token comes back below this square, so those squares need no such work.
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
