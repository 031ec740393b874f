//! Dice, spinners and what they show.

mod spelling;

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::words::quoted;

/// Whatever is rolled: a die, several dice, or a spinner with uneven chances.
///
/// ```
/// # use ladders::Die;
/// for spelling in ["d6", "2d6", "1,1,2,3", "1:0.25,2:3/4"] {
///     assert_eq!(spelling.parse::<Die>()?.to_string(), spelling);
/// }
/// # Ok::<(), ladders::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Die {
    spelling: String,
    /// How many like dice are added up.
    dice: u32,
    /// By total, with weights that are positive and share no factor.
    outcomes: Vec<Outcome>,
}

/// One thing that a die can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub total: u32,
    /// Its chance is this over the sum of all weights.
    pub weight: u64,
}

impl Die {
    pub(crate) fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The sum of the outcomes' weights.
    pub(crate) fn denominator(&self) -> u64 {
        self.outcomes.iter().map(|outcome| outcome.weight).sum()
    }

    /// N, if this is one fair die with the faces 1 to N.
    pub(crate) fn sides(&self) -> Option<u32> {
        let plain = self.outcomes.iter().zip(1..).all(|(o, face)| (o.total, o.weight) == (face, 1));
        plain.then_some(self.outcomes.len() as u32)
    }

    /// A warning if this was written as `6`, which is more often a slip for `d6` than meant.
    pub(crate) fn doubt(&self) -> Option<Diagnostic> {
        let face = self.spelling.parse().ok().filter(|&face: &u32| face > 1)?;
        let cure = format!("write d{face} for faces 1 to {face}, or {face}:1 if you meant it");
        let message = format!("the die has one face, and always shows {face}");
        Some(Diagnostic::warning(Code::OneFace, message).cure_by(Setting::Die, cure))
    }

    /// The total of a roll, if this die can show it.
    pub(crate) fn read(&self, roll: &Roll) -> Option<u32> {
        let total = match roll.0[..] {
            [total] => total,
            ref faces => {
                let sides = self.outcomes.last()?.total / self.dice;
                let on_a_die = |face| (1..=i64::from(sides)).contains(face);
                let fits = faces.len() == self.dice as usize && faces.iter().all(on_a_die);
                fits.then(|| faces.iter().sum())?
            }
        };
        let total = u32::try_from(total).ok()?;
        self.outcomes.binary_search_by_key(&total, |outcome| outcome.total).ok().map(|_| total)
    }
}

impl Default for Die {
    fn default() -> Self {
        let outcomes = (1..=6).map(|total| Outcome { total, weight: 1 }).collect();
        Self { spelling: "d6".into(), dice: 1, outcomes }
    }
}

impl FromStr for Die {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        spelling::parse(text).map_err(|mut fault| {
            fault.message = format!("the die {} {}", quoted(text), fault.message);
            fault.into()
        })
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spelling)
    }
}

impl Serialize for Die {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.spelling)
    }
}

/// A roll as somebody reports it: a total such as `7`, or each of several dice, as in `3+4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll(Vec<i64>);

impl From<u32> for Roll {
    fn from(total: u32) -> Self {
        Self(vec![total.into()])
    }
}

impl FromStr for Roll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let faces: Result<_, _> = text.split('+').map(|face| face.trim().parse()).collect();
        faces.map(Self).map_err(|_| {
            Diagnostic::error(Code::BadValue, format!("{} is not a roll", quoted(text)))
                .cure("write a whole number, or two dice as 3+4")
                .into()
        })
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces: Vec<String> = self.0.iter().map(i64::to_string).collect();
        f.pad(&faces.join("+"))
    }
}
