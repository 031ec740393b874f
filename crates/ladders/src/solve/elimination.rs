//! Solves a [`System`] by eliminating its rows from the finish down. `docs/solving.md` works an
//! example.
//!
//! Nothing is ever subtracted: as in the method of Grassmann, Taksar and Heyman, a pivot is the sum
//! of what leaves a row, not 1 minus what stays. The result keeps its relative accuracy even where
//! the finish is all but out of reach.

use super::arithmetic::{Arithmetic, Float};
use super::front::Front;
use super::spans::{LinkLimit, Spans};
use super::system::{Link, System};
use crate::runtime::{Control, Meter, Resource, Stop};

/// About 1 GiB of terms.
pub(super) const MOST_TERMS: u64 = 1 << 26;

/// A system made ready for any gains. Only what concerns tails is stored: once they are known,
/// every other row follows from its own equation.
pub(super) struct Elimination<'a, A: Arithmetic> {
    arithmetic: A,
    pub system: &'a System,
    weights: Vec<A::Number>,
    pub limit: LinkLimit,
    /// Each row's pivot, as a divisor.
    pub divisors: Vec<A::Number>,
    /// From the highest down.
    tails: Vec<Tail>,
    terms: Vec<(u32, A::Number)>,
}

/// `terms[above..below]` are the needed rows that this tail was substituted into, each with its
/// chance of coming here. `terms[below..end]` are the tail's chances of coming to lower ones.
struct Tail {
    row: u32,
    above: u32,
    below: u32,
    end: u32,
}

impl<'a> Elimination<'a, Float> {
    /// Eliminates with no link left out, if the meter allows.
    pub(super) fn whole(system: &'a System, meter: &mut Meter) -> Result<Self, Stop> {
        Self::within(Float, system, &Spans::of(system, LinkLimit::NONE), meter)
    }

    /// Turns the chances of where a token begins, by state, into its expected number of rolls from
    /// each. That is the transposed system, so this is `solve` run backwards.
    pub(super) fn visit(&self, by_state: &mut [f64]) {
        let system = self.system;
        let first_chances = system.states.iter().map(|state| by_state[state.index()]);
        let mut flow: Vec<f64> = first_chances.chain([0.0; 2]).collect();
        let mut visits = vec![0.0; system.len()];
        let mut pass_on = |row: usize, flow: &mut [f64]| {
            // A closed trap has a pivot of 0, and infinite visits only if anything comes to it.
            if flow[row] > 0.0 {
                let share = flow[row] / self.divisors[row];
                visits[row] += share * system.denominator as f64;
                for (to, weight) in system.targets(row).zip(&self.weights) {
                    flow[to] += share * weight;
                }
            }
        };

        // Up: as far as the tails.
        let mut tails = self.tails.iter().rev().peekable();
        for row in 0..system.len() {
            if tails.next_if(|tail| tail.row as usize == row).is_none() {
                pass_on(row, &mut flow);
            }
        }
        // Down: from tail to tail.
        let mut arrivals = Vec::new();
        for tail in &self.tails {
            let arrived = flow[tail.row as usize];
            for &(lower, chance) in self.lower(tail) {
                flow[lower as usize] += arrived * chance;
            }
            arrivals.push(arrived);
        }
        // Up: on from the tails.
        flow.fill(0.0);
        let mut tails = self.tails.iter().zip(arrivals).rev().peekable();
        for row in 0..system.len() {
            if let Some((tail, arrived)) = tails.next_if(|(tail, _)| tail.row as usize == row) {
                let returning = |&(higher, chance): &(u32, f64)| chance * flow[higher as usize];
                flow[row] += arrived + self.higher(tail).iter().map(returning).sum::<f64>();
            }
            pass_on(row, &mut flow);
        }
        for (state, visits) in system.states.iter().zip(visits) {
            by_state[state.index()] = visits;
        }
    }
}

impl<'a, A: Arithmetic> Elimination<'a, A> {
    /// Eliminates if the meter allows.
    pub(super) fn within(
        arithmetic: A,
        system: &'a System,
        spans: &Spans,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let cost = spans.cost(system);
        if cost.terms > MOST_TERMS {
            return Err(Stop::TooCostly(Resource::Memory));
        }
        meter.spend(cost.work)?;
        Self::new(arithmetic, system, spans, meter.control)
    }

    pub(super) fn new(
        arithmetic: A,
        system: &'a System,
        spans: &Spans,
        control: &Control,
    ) -> Result<Self, Stop> {
        let zero = A::Number::default();
        let limit = spans.limit;
        let weights: Vec<_> = system.weights.iter().map(|&whole| arithmetic.whole(whole)).collect();
        let mut divisors = vec![zero; system.len()];
        let mut tails = Vec::new();
        let mut terms = Vec::new();
        let mut front = Front::new(arithmetic, system.len());
        // Most rows have the same pivot as the one before, and finding a divisor can be slow.
        let mut last_pivot = zero;
        let mut divisor = zero;

        for row in (0..system.len()).rev() {
            control.check()?;
            let mut sum = front.empty_sum();
            let mut leaving = system.denominator;
            for ((to, &weight), &whole) in system.targets(row).zip(&weights).zip(&system.weights) {
                match to {
                    to if to >= system.len() || limit.leaves_out(row, to) => {
                        sum[0] = arithmetic.add(sum[0], weight)
                    }
                    to if to > row => front.add_needed(&mut sum, weight, to),
                    to if to < row => front.add_tail(&mut sum, weight, to),
                    _ => leaving -= whole,
                }
            }
            for to in system.targets(row) {
                if to > row && spans.lowest.get(to) == Some(&(row as u32)) {
                    front.release(to);
                }
            }

            // What comes back to a tail is dropped, and the rest is scaled up to make up for it.
            let place = front.close(row);
            let pivot = match place {
                Some(place) => {
                    sum.swap_remove(place);
                    sum.iter().fold(zero, |pivot, &term| arithmetic.add(pivot, term))
                }
                None => arithmetic.whole(leaving),
            };
            if pivot != last_pivot {
                last_pivot = pivot;
                divisor = arithmetic.divisor(pivot);
            }
            divisors[row] = divisor;
            if pivot == zero {
                // Nothing leaves the lowest row of a closed trap. To the others it is a way out.
                sum[0] = arithmetic.whole(1);
            } else {
                for term in &mut sum {
                    *term = arithmetic.divide(*term, divisor);
                }
            }

            if let Some(place) = place {
                let above = terms.len() as u32;
                front.substitute(place, &sum, &mut terms);
                let below = terms.len() as u32;
                let lower = front.open.iter().copied().zip(sum.iter().copied()).skip(1);
                terms.extend(lower.filter(|&(_, chance)| chance != zero));
                tails.push(Tail { row: row as u32, above, below, end: terms.len() as u32 });
                control.report(1.0 - row as f64 / system.len() as f64);
            }
            front.keep(row, sum);
            if spans.lowest[row] as usize == row {
                front.release(row);
            }
        }
        Ok(Self { arithmetic, system, weights, limit, divisors, tails, terms })
    }

    /// x for every row, given its gain times the denominator. A link that was left out gains the
    /// value of its row in `beyond`.
    pub(super) fn solve(&self, gains: &[A::Number], beyond: &[A::Number]) -> Vec<A::Number> {
        let mut x = vec![A::Number::default(); self.system.rows()];
        self.solve_into::<1>(x.as_chunks_mut().0, |row| [gains[row]], beyond.as_chunks().0);
        x
    }

    /// For every row, the expected sum of what each link on the way gains. No link may be left out.
    pub(super) fn expect(&self, gain: impl Fn(Link) -> A::Number) -> Vec<A::Number> {
        let arithmetic = self.arithmetic;
        let mut gains = vec![A::Number::default(); self.system.len()];
        for (row, sum) in gains.iter_mut().enumerate() {
            for (link, &weight) in self.system.links(row).zip(&self.weights) {
                *sum = arithmetic.add(*sum, arithmetic.multiply(weight, gain(link)));
            }
        }
        self.solve(&gains, &[])
    }

    /// The mean and the mean square of the sum of what each link costs, from the row `start`.
    pub(super) fn mean_and_square(
        &self,
        start: usize,
        cost: impl Fn(Link) -> A::Number,
    ) -> [A::Number; 2] {
        let arithmetic = self.arithmetic;
        let means = self.expect(&cost);
        let squares = self.expect(|link| {
            let twice_the_mean = arithmetic.add(means[link.to()], means[link.to()]);
            arithmetic.multiply(cost(link), arithmetic.add(cost(link), twice_the_mean))
        });
        [means[start], squares[start]]
    }

    /// Solves for `N` gains at once, which takes hardly longer: each row waits for the one above.
    pub(super) fn solve_into<const N: usize>(
        &self,
        x: &mut [[A::Number; N]],
        gain: impl Fn(usize) -> [A::Number; N],
        beyond: &[[A::Number; N]],
    ) {
        let arithmetic = self.arithmetic;
        let zero = [A::Number::default(); N];
        // A row that is not known yet is 0, and so drops out.
        let equation = |row: usize, x: &[[A::Number; N]]| {
            let mut sum = gain(row);
            for (link, &weight) in self.system.links(row).zip(&self.weights).rev() {
                let values = if self.limit.leaves_out(row, link.to()) { beyond } else { x };
                arithmetic.add_times(&mut sum, weight, &values[link.to()]);
            }
            sum.map(|sum| arithmetic.divide(sum, self.divisors[row]))
        };

        // Down: what each tail gains before it comes to a lower one.
        x.fill(zero);
        let mut own_gains = Vec::with_capacity(self.tails.len());
        let mut done = self.system.len();
        for tail in &self.tails {
            for row in (tail.row as usize..done).rev() {
                x[row] = equation(row, x);
            }
            done = tail.row as usize;
            let own = x[done];
            for &(higher, chance) in self.higher(tail) {
                arithmetic.add_times(&mut x[higher as usize], chance, &own);
            }
            own_gains.push(own);
        }
        // Up: the tails.
        x[done..].fill(zero);
        for (tail, mut sum) in self.tails.iter().zip(own_gains).rev() {
            for &(lower, chance) in self.lower(tail) {
                arithmetic.add_times(&mut sum, chance, &x[lower as usize]);
            }
            x[tail.row as usize] = sum;
        }
        // Down: the rest.
        let mut tails = self.tails.iter().peekable();
        for row in (0..self.system.len()).rev() {
            if tails.next_if(|tail| tail.row as usize == row).is_none() {
                x[row] = equation(row, x);
            }
        }
    }

    /// The work of one `solve` or `visit`.
    pub(super) fn work(&self) -> usize {
        2 * self.system.work() + self.terms.len()
    }

    fn higher(&self, tail: &Tail) -> &[(u32, A::Number)] {
        &self.terms[tail.above as usize..tail.below as usize]
    }

    fn lower(&self, tail: &Tail) -> &[(u32, A::Number)] {
        &self.terms[tail.below as usize..tail.end as usize]
    }
}
