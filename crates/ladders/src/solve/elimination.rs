//! Solves a [`System`] by eliminating its rows from the finish down. `docs/solving.md` works an
//! example.
//!
//! Nothing is ever subtracted: as in the method of Grassmann, Taksar and Heyman, a pivot is the sum
//! of what leaves a row, not 1 minus what stays. The result keeps its relative accuracy even where
//! the finish is all but out of reach.

use super::arithmetic::{Arithmetic, Float};
use super::front::{Front, Longest, Spans};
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
    pub longest: Longest,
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
        Self::within(Float, system, &Spans::of(system, Longest::ANY), meter)
    }

    /// Turns the chances of where a token begins, by state, into its expected number of rolls from
    /// each. That is the transposed system, so this is `solve` run backwards.
    pub(super) fn visit(&self, by_state: &mut [f64]) {
        let system = self.system;
        let mut flow = Vec::from_iter(
            system.states.iter().map(|state| by_state[state.index()]).chain([0.0; 2]),
        );
        let mut visits = vec![0.0; system.len()];
        let mut pass_on = |row: usize, flow: &mut [f64]| {
            // A closed trap has a pivot of 0, and infinite visits only if anything comes to it.
            if flow[row] > 0.0 {
                let share = flow[row] / self.divisors[row];
                visits[row] += share * system.denominator as f64;
                system
                    .links(row)
                    .zip(&self.weights)
                    .for_each(|(link, weight)| flow[link.to()] += share * weight);
            }
        };

        let mut tails = self.tails.iter().rev().peekable();
        for row in (0..system.len())
            .filter(|&row| tails.next_if(|tail| tail.row as usize == row).is_none())
        {
            pass_on(row, &mut flow);
        }
        let mut arrivals = Vec::new();
        for tail in &self.tails {
            let arrived = flow[tail.row as usize];
            self.lower(tail)
                .iter()
                .for_each(|&(lower, chance)| flow[lower as usize] += arrived * chance);
            arrivals.push(arrived);
        }
        flow.fill(0.0);
        let mut tails = self.tails.iter().zip(arrivals).rev().peekable();
        for row in 0..system.len() {
            if let Some((tail, arrived)) = tails.next_if(|(tail, _)| tail.row as usize == row) {
                let returning: f64 = self
                    .higher(tail)
                    .iter()
                    .map(|&(higher, chance)| chance * flow[higher as usize])
                    .sum();
                flow[row] += arrived + returning;
            }
            pass_on(row, &mut flow);
        }
        system
            .states
            .iter()
            .zip(visits)
            .for_each(|(state, visits)| by_state[state.index()] = visits);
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
        meter.spend(cost.work as usize)?;
        Self::new(arithmetic, system, spans, meter.control)
    }

    pub(super) fn new(
        arithmetic: A,
        system: &'a System,
        spans: &Spans,
        control: &Control,
    ) -> Result<Self, Stop> {
        let (zero, longest) = (A::Number::default(), spans.longest);
        let weights = system.weights.iter().map(|&weight| arithmetic.whole(weight)).collect();
        let divisors = vec![zero; system.len()];
        let mut this = Self {
            arithmetic,
            system,
            weights,
            longest,
            divisors,
            tails: Vec::new(),
            terms: Vec::new(),
        };
        let mut front = Front::new(arithmetic, system.len());
        // Most rows have the same pivot, and finding a divisor can be slow.
        let mut latest = (zero, zero);

        for row in (0..system.len()).rev() {
            control.check()?;
            let (mut sum, mut leaving) = (front.empty_sum(), system.denominator);
            for ((link, &weight), &whole) in
                system.links(row).zip(&this.weights).zip(&system.weights)
            {
                match link.to() {
                    to if to >= system.len() || longest.leaves_out(row, to) => {
                        sum[0] = arithmetic.add(sum[0], weight)
                    }
                    to if to > row => front.add_needed(&mut sum, weight, to),
                    to if to < row => front.add_tail(&mut sum, weight, to),
                    _ => leaving -= whole,
                }
            }
            for to in system.links(row).map(|link| link.to()) {
                if to > row && spans.lowest.get(to) == Some(&(row as u32)) {
                    front.release(to);
                }
            }

            // What comes back to a tail is dropped, and the rest is scaled up to make up for it.
            let place = front.close(row);
            let pivot = place.map_or(arithmetic.whole(leaving), |place| {
                sum.swap_remove(place);
                sum.iter().fold(zero, |pivot, &term| arithmetic.add(pivot, term))
            });
            if pivot != latest.0 {
                latest = (pivot, arithmetic.divisor(pivot));
            }
            this.divisors[row] = latest.1;
            if pivot == zero {
                // Nothing leaves the lowest row of a closed trap. To the others it is a way out.
                sum[0] = arithmetic.whole(1);
            } else {
                sum.iter_mut().for_each(|term| *term = arithmetic.divide(*term, latest.1));
            }

            if let Some(place) = place {
                let above = this.terms.len() as u32;
                front.substitute(place, &sum, |higher, chance| this.terms.push((higher, chance)));
                let below = this.terms.len() as u32;
                let lower = front.open.iter().copied().zip(sum.iter().copied()).skip(1);
                this.terms.extend(lower.filter(|&(_, chance)| chance != zero));
                this.tails.push(Tail {
                    row: row as u32,
                    above,
                    below,
                    end: this.terms.len() as u32,
                });
                control.report(1.0 - row as f64 / system.len() as f64);
            }
            front.keep(row, sum);
            if spans.lowest[row] as usize == row {
                front.release(row);
            }
        }
        Ok(this)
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
        let add = |sum, (link, &weight)| {
            self.arithmetic.add(sum, self.arithmetic.multiply(weight, gain(link)))
        };
        let of_row =
            |row| self.system.links(row).zip(&self.weights).fold(A::Number::default(), add);
        self.solve(&Vec::from_iter((0..self.system.len()).map(of_row)), &[])
    }

    /// The mean and the mean square of the sum of what each link costs, from the row `start`.
    pub(super) fn mean_and_square(
        &self,
        start: usize,
        cost: impl Fn(Link) -> A::Number,
    ) -> [A::Number; 2] {
        let (arithmetic, means) = (self.arithmetic, self.expect(&cost));
        let twice = |number| arithmetic.add(number, number);
        let squares = self.expect(|link| {
            arithmetic.multiply(cost(link), arithmetic.add(cost(link), twice(means[link.to()])))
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
        let (arithmetic, zero) = (self.arithmetic, [A::Number::default(); N]);
        // A row that is not known yet is 0, and so drops out.
        let equation = |row: usize, x: &[[A::Number; N]]| {
            let mut sum = gain(row);
            for (link, &weight) in self.system.links(row).zip(&self.weights).rev() {
                let values = if self.longest.leaves_out(row, link.to()) { beyond } else { x };
                arithmetic.add_times(&mut sum, weight, &values[link.to()]);
            }
            sum.map(|sum| arithmetic.divide(sum, self.divisors[row]))
        };

        // Down: what each tail gains before it comes to a lower one.
        x.fill(zero);
        let (mut own_gains, mut done) = (Vec::with_capacity(self.tails.len()), self.system.len());
        for tail in &self.tails {
            (tail.row as usize..done).rev().for_each(|row| x[row] = equation(row, x));
            done = tail.row as usize;
            let own = x[done];
            self.higher(tail).iter().for_each(|&(higher, chance)| {
                arithmetic.add_times(&mut x[higher as usize], chance, &own)
            });
            own_gains.push(own);
        }
        // Up: the tails.
        x[done..].fill(zero);
        for (tail, mut sum) in self.tails.iter().zip(own_gains).rev() {
            self.lower(tail).iter().for_each(|&(lower, chance)| {
                arithmetic.add_times(&mut sum, chance, &x[lower as usize])
            });
            x[tail.row as usize] = sum;
        }
        // Down: the rest.
        let mut tails = self.tails.iter().peekable();
        for row in (0..self.system.len())
            .rev()
            .filter(|&row| tails.next_if(|tail| tail.row as usize == row).is_none())
        {
            x[row] = equation(row, x);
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
