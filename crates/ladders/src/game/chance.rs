//! The chance of a right answer.

use std::fmt;
use std::str::FromStr;

use num_integer::Integer;

use super::parse;
use crate::diagnostic::words::{grouped, quoted};
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::runtime::limits;

/// An exact chance from 0 to 1. By default it is 3/4.
///
/// ```
/// # use ladders::Chance;
/// for spelling in ["7/10", "0.7", "70%"] {
///     assert_eq!(spelling.parse::<Chance>()?.fraction(), (7, 10));
/// }
/// # Ok::<(), ladders::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Chance {
    spelling: String,
    above: u64,
    below: u64,
}

impl Chance {
    /// Its numerator and denominator, in lowest terms.
    pub fn fraction(&self) -> (u64, u64) {
        (self.above, self.below)
    }
}

/// Chances of one size are equal, however they were spelt.
impl PartialEq for Chance {
    fn eq(&self, other: &Self) -> bool {
        self.fraction() == other.fraction()
    }
}

impl Default for Chance {
    fn default() -> Self {
        Self { spelling: "3/4".into(), above: 3, below: 4 }
    }
}

impl FromStr for Chance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |code, what: &str, cure: &str| {
            let message = format!("the chance {} {what}", quoted(text));
            Error::from(Diagnostic::error(code, message).cure_by(Setting::Success, cure))
        };
        // No chance has thousands, so a comma can only be a decimal one.
        let spelling = text.trim().replace(" %", "%").replace("\u{a0}%", "%").replace(',', ".");
        let (number, scale) = spelling.strip_suffix('%').map_or((&*spelling, 1), |it| (it, 100));
        let forms = "write it from 0 to 1, like 3/4, 0.7 or 70%";
        let Some((above, below)) = parse::fraction(number) else {
            return Err(refuse(Code::BadValue, "cannot be read", forms));
        };
        let below = below.saturating_mul(scale);
        if above > below {
            let may_be_percent = scale == 1 && below == 1 && above <= 100;
            let cure =
                if may_be_percent { &format!("write {above}% for a percentage") } else { forms };
            return Err(refuse(Code::BadValue, "is more than a certainty", cure));
        }
        let factor = above.gcd(&below);
        if below / factor > limits::CHANCE_DENOMINATOR.into() {
            let limit = grouped(limits::CHANCE_DENOMINATOR);
            let what = format!("has a denominator past the limit of {limit}");
            return Err(refuse(Code::Limit, &what, "round it, or write a fraction like 2/3"));
        }
        Ok(Self { spelling, above: (above / factor) as u64, below: (below / factor) as u64 })
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spelling)
    }
}

impl serde::Serialize for Chance {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
