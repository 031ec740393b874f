//! The numbers that elimination works in: floating point, or remainders for exact answers. It
//! never subtracts, so neither do they.

use num_modular::{Montgomery, Reducer};

/// A number's default is 0.
pub(super) trait Arithmetic: Copy {
    type Number: Copy + Default + PartialEq;

    fn whole(self, number: u64) -> Self::Number;
    fn add(self, a: Self::Number, b: Self::Number) -> Self::Number;
    fn multiply(self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// What `divide` takes in order to divide by `number`.
    fn divisor(self, number: Self::Number) -> Self::Number;
    fn divide(self, a: Self::Number, divisor: Self::Number) -> Self::Number;

    /// Adds `by` times each of `terms` to `sums`.
    #[inline]
    fn add_times(self, sums: &mut [Self::Number], by: Self::Number, terms: &[Self::Number]) {
        for (sum, &term) in sums.iter_mut().zip(terms) {
            *sum = self.add(*sum, self.multiply(by, term));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Float;

impl Arithmetic for Float {
    type Number = f64;

    fn whole(self, number: u64) -> f64 {
        number as f64
    }

    fn add(self, a: f64, b: f64) -> f64 {
        a + b
    }

    fn multiply(self, a: f64, b: f64) -> f64 {
        a * b
    }

    /// A rounded reciprocal would err the same way on each of a million squares.
    fn divisor(self, number: f64) -> f64 {
        number
    }

    fn divide(self, a: f64, divisor: f64) -> f64 {
        a / divisor
    }
}

/// Remainders modulo a prime.
#[derive(Clone, Copy)]
pub(super) struct Modulo(Montgomery<u64>);

impl Modulo {
    pub(super) fn new(prime: u64) -> Self {
        Self(Reducer::new(&prime))
    }

    pub(super) fn remainder(self, number: u64) -> u64 {
        self.0.residue(number)
    }
}

impl Arithmetic for Modulo {
    type Number = u64;

    fn whole(self, number: u64) -> u64 {
        self.0.transform(number)
    }

    fn add(self, a: u64, b: u64) -> u64 {
        self.0.add(&a, &b)
    }

    fn multiply(self, a: u64, b: u64) -> u64 {
        self.0.mul(&a, &b)
    }

    /// The inverse, or 0 if there is none.
    fn divisor(self, number: u64) -> u64 {
        self.0.inv(number).unwrap_or(0)
    }

    fn divide(self, a: u64, divisor: u64) -> u64 {
        self.multiply(a, divisor)
    }
}
