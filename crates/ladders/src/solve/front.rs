//! What elimination holds in hand as it works from the finish down, and what that will cost.
//!
//! A *tail* is a row that a higher row leads back to, as the tail of a snake is. It is *open* from
//! the first such row until its own turn comes. A row that is done is *needed* until the lowest
//! row that leads to it is done too. The front holds each needed row as a sum over the open tails.

use super::arithmetic::Arithmetic;
use super::system::System;

/// The longest links that elimination takes, in rows. Longer ones are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Longest {
    pub back: usize,
    pub forward: usize,
}

impl Longest {
    pub(super) const ANY: Self = Self::either_way(usize::MAX);

    pub(super) const fn either_way(rows: usize) -> Self {
        Self { back: rows, forward: rows }
    }

    #[inline]
    pub(super) fn leaves_out(self, row: usize, to: usize) -> bool {
        to < row.saturating_sub(self.back) || to > row.saturating_add(self.forward)
    }
}

/// For each row, the highest and the lowest row that lead to it, itself included.
pub(super) struct Spans {
    pub highest: Vec<u32>,
    pub lowest: Vec<u32>,
    pub longest: Longest,
}

#[derive(Clone, Copy)]
pub(super) struct Cost {
    /// Multiplications.
    pub work: u64,
    /// Numbers to be stored.
    pub terms: u64,
}

impl Spans {
    pub(super) fn of(system: &System, longest: Longest) -> Self {
        let mut highest = Vec::from_iter(0..system.len() as u32);
        let mut lowest = highest.clone();
        for row in 0..system.len() {
            for to in system
                .links(row)
                .map(|link| link.to())
                .filter(|&to| to < system.len() && !longest.leaves_out(row, to))
            {
                highest[to] = highest[to].max(row as u32);
                lowest[to] = lowest[to].min(row as u32);
            }
        }
        Self { highest, lowest, longest }
    }

    /// What elimination will take, without doing it.
    pub(super) fn cost(&self, system: &System) -> Cost {
        // How the numbers of open tails and of needed rows change from each row to the next up.
        let mut changes = vec![[0i32; 2]; system.len() + 1];
        for (row, (&highest, &lowest)) in self.highest.iter().zip(&self.lowest).enumerate() {
            changes[row + 1][0] += 1;
            changes[highest as usize + 1][0] -= 1;
            changes[lowest as usize][1] += 1;
            changes[row][1] -= 1;
        }
        let (mut cost, mut open, mut needed) = (Cost { work: 0, terms: 0 }, 1, 1);
        for (row, &highest) in self.highest.iter().enumerate() {
            (open, needed) = (open + changes[row][0], needed + changes[row][1]);
            let is_tail = u64::from(highest as usize > row);
            let products = open as u64 * (system.weights.len() as u64 + is_tail * needed as u64);
            cost.work = cost.work.saturating_add(products);
            cost.terms += is_tail * (open + needed) as u64;
        }
        cost
    }
}

/// A sum has the chance of getting out of the system, then that of coming to each open tail first.
/// Tails that opened after it was last changed are left off its end.
pub(super) struct Front<A: Arithmetic> {
    arithmetic: A,
    /// The row of each term of a sum. The first, for the way out, is a dummy.
    pub open: Vec<u32>,
    /// The needed rows, with their sums.
    needed: Vec<(u32, Vec<A::Number>)>,
    /// For each row, its place in `open` while it is there, and then in `needed`.
    places: Vec<u32>,
    /// Allocating a sum for each row would take longer than the arithmetic.
    spare: Vec<Vec<A::Number>>,
}

impl<A: Arithmetic> Front<A> {
    pub(super) fn new(arithmetic: A, rows: usize) -> Self {
        Self {
            arithmetic,
            open: vec![0],
            needed: Vec::new(),
            places: vec![0; rows],
            spare: Vec::new(),
        }
    }

    pub(super) fn empty_sum(&mut self) -> Vec<A::Number> {
        let mut sum = self.spare.pop().unwrap_or_default();
        sum.clear();
        sum.resize(self.open.len(), A::Number::default());
        sum
    }

    /// Adds a row that is needed to a sum.
    pub(super) fn add_needed(&self, sum: &mut [A::Number], weight: A::Number, row: usize) {
        self.arithmetic.add_times(sum, weight, &self.needed[self.places[row] as usize].1);
    }

    /// Adds a tail to a sum, and opens it if need be.
    pub(super) fn add_tail(&mut self, sum: &mut Vec<A::Number>, weight: A::Number, tail: usize) {
        if self.places[tail] == 0 {
            self.places[tail] = self.open.len() as u32;
            self.open.push(tail as u32);
            sum.push(A::Number::default());
        }
        let term = &mut sum[self.places[tail] as usize];
        *term = self.arithmetic.add(*term, weight);
    }

    /// If `row` is an open tail, closes it, and returns the place that its term had.
    pub(super) fn close(&mut self, row: usize) -> Option<usize> {
        let place = Some(self.places[row] as usize).filter(|&place| place > 0)?;
        self.places[self.open[self.open.len() - 1] as usize] = place as u32;
        self.open.swap_remove(place);
        Some(place)
    }

    /// Replaces the term of the tail that was just closed by its `sum`, in every needed row, and
    /// tells `note` each row with that term.
    pub(super) fn substitute(
        &mut self,
        place: usize,
        sum: &[A::Number],
        mut note: impl FnMut(u32, A::Number),
    ) {
        for (row, other) in &mut self.needed {
            other.resize(sum.len() + 1, A::Number::default());
            let chance = other.swap_remove(place);
            if chance != A::Number::default() {
                self.arithmetic.add_times(other, chance, sum);
                note(*row, chance);
            }
        }
    }

    pub(super) fn keep(&mut self, row: usize, sum: Vec<A::Number>) {
        self.places[row] = self.needed.len() as u32;
        self.needed.push((row as u32, sum));
    }

    /// Lets go of a row, unless that was done already.
    pub(super) fn release(&mut self, row: usize) {
        let place = self.places[row] as usize;
        if self.needed.get(place).is_some_and(|&(there, _)| there as usize == row) {
            self.places[self.needed[self.needed.len() - 1].0 as usize] = place as u32;
            self.spare.push(self.needed.swap_remove(place).1);
        }
    }
}
