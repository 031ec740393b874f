//! The rows that elimination is working on. As in a frontal solver, only these are held in full.
//!
//! A *tail* is a row that a higher row leads back to, as the tail of a snake is. It is *open* from
//! the first such row until its own turn comes. A row that is done is *needed* until the lowest
//! row that leads to it is done too. The front holds each needed row as a sum over the open tails.

use super::arithmetic::Arithmetic;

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
        let places = vec![0; rows];
        Self { arithmetic, open: vec![0], needed: Vec::new(), places, spare: Vec::new() }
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
        let place = self.places[row] as usize;
        if place == 0 {
            return None;
        }
        let last = self.open[self.open.len() - 1];
        self.places[last as usize] = place as u32;
        self.open.swap_remove(place);
        Some(place)
    }

    /// Replaces the term of the tail that was just closed by its `sum`, in every needed row, and
    /// adds each row that had that term to `terms`, with the term.
    pub(super) fn substitute(
        &mut self,
        place: usize,
        sum: &[A::Number],
        terms: &mut Vec<(u32, A::Number)>,
    ) {
        for (row, other) in &mut self.needed {
            other.resize(sum.len() + 1, A::Number::default());
            let chance = other.swap_remove(place);
            if chance != A::Number::default() {
                self.arithmetic.add_times(other, chance, sum);
                terms.push((*row, chance));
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
            let (last, _) = self.needed[self.needed.len() - 1];
            self.places[last as usize] = place as u32;
            self.spare.push(self.needed.swap_remove(place).1);
        }
    }
}
