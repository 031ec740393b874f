//! Floating point with no end to its range, for boards whose chances fall below 1e-308 on the way
//! to an answer. It is several times slower, so it is only the second try.

use super::arithmetic::Arithmetic;

/// 2^256.
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

/// `digits` times a `power` of the base. The digits are 0, or from 1 up to the base.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Scaled {
    digits: f64,
    power: i64,
}

impl Scaled {
    /// The digits may be off by one power of the base.
    fn new(digits: f64, power: i64) -> Self {
        match digits {
            0.0 => Self::default(),
            ..1.0 => Self { digits: digits * BASE, power: power - 1 },
            BASE.. => Self { digits: digits / BASE, power: power + 1 },
            _ => Self { digits, power },
        }
    }

    pub(super) fn sqrt(self) -> Self {
        let odd = if self.power % 2 == 0 { 1.0 } else { BASE };
        Self::new((self.digits * odd).sqrt(), self.power.div_euclid(2))
    }

    /// It is 0 or infinite beyond the usual range.
    pub(super) fn to_f64(self) -> f64 {
        let step = if self.power < 0 { 1.0 / BASE } else { BASE };
        (0..self.power.abs().min(7)).fold(self.digits, |number, _| number * step)
    }
}

/// The arithmetic of [`Scaled`] numbers.
#[derive(Clone, Copy)]
pub(super) struct ScaledFloat;

impl Arithmetic for ScaledFloat {
    type Number = Scaled;

    fn whole(self, number: u64) -> Scaled {
        Scaled::new(number as f64, 0)
    }

    fn add(self, a: Scaled, b: Scaled) -> Scaled {
        let a_leads = b.digits == 0.0 || a.digits != 0.0 && a.power >= b.power;
        let (large, small) = if a_leads { (a, b) } else { (b, a) };
        match large.power - small.power {
            0 => Scaled::new(large.digits + small.digits, large.power),
            1 => Scaled::new(large.digits + small.digits / BASE, large.power),
            _ => large,
        }
    }

    fn multiply(self, a: Scaled, b: Scaled) -> Scaled {
        Scaled::new(a.digits * b.digits, a.power + b.power)
    }

    fn divisor(self, number: Scaled) -> Scaled {
        number
    }

    fn divide(self, a: Scaled, divisor: Scaled) -> Scaled {
        Scaled::new(a.digits / divisor.digits, a.power - divisor.power)
    }
}
