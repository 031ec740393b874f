//! Dice, spinners and what they show.

mod roll;
mod roller;
mod spelling;

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

pub use self::roll::Roll;
pub(crate) use self::roll::Throw;
pub(crate) use self::roller::{
    OWN_GENERATOR, check_answers, check_seed, deck_generator, fair_pick, shuffle, throw_by,
};
pub use self::roller::{Rng, Roller};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};

/// Whatever is rolled: a die, several dice, or a spinner with uneven chances.
///
/// ```
/// # use ladders::Die;
/// for spelling in ["d6", "2d6", "1,1,2,3", "1:0.25,2:3/4"] {
///     assert_eq!(spelling.parse::<Die>()?.to_string(), spelling);
/// }
/// # Ok::<(), ladders::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Die {
    spelling: String,
    /// How many like dice are added up.
    dice: u32,
    /// Each total with its weight, in order. Weights are positive and share no factor.
    totals: Vec<(u32, u64)>,
    /// For each total, its weight and those before it.
    ends: Vec<u64>,
}

/// One thing that a die can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub throw: Throw,
    /// Its chance is this over the sum of all weights.
    pub weight: u64,
}

impl Die {
    fn new(spelling: String, dice: u32, totals: Vec<(u32, u64)>) -> Self {
        let ends = running_totals(totals.iter().map(|&(_, weight)| weight));
        Self { spelling, dice, totals, ends }
    }

    /// By total. If doubles are told apart, they follow the other ways to make their total.
    pub(crate) fn outcomes(&self, tell_doubles: bool) -> Vec<Outcome> {
        let split = |&(total, weight): &(u32, u64)| {
            // Of all the ways in which dice can fall, one is doubles for each face.
            let doubles = u64::from(tell_doubles && total % self.dice == 0);
            [(false, weight - doubles), (true, doubles)]
                .map(|(doubles, weight)| Outcome { throw: Throw::new(total, doubles), weight })
        };
        self.totals.iter().flat_map(split).filter(|outcome| outcome.weight > 0).collect()
    }

    /// The sum of the outcomes' weights.
    pub(crate) fn denominator(&self) -> u64 {
        self.ends[self.ends.len() - 1]
    }

    pub(crate) fn lowest(&self) -> u32 {
        self.totals[0].0
    }

    /// The highest total.
    pub fn highest(&self) -> u32 {
        self.totals[self.totals.len() - 1].0
    }

    /// Whether a roll is the total of several dice.
    pub fn has_several_dice(&self) -> bool {
        self.dice > 1
    }

    /// How many dice are rolled, and the faces that one of them can show.
    pub fn faces(&self) -> (u32, Vec<u32>) {
        let faces = match self.dice {
            1 => self.totals.iter().map(|&(total, _)| total).collect(),
            dice => (1..=self.highest() / dice).collect(),
        };
        (self.dice, faces)
    }

    /// The total, if this die can show it.
    pub(crate) fn total(&self, total: i64) -> Option<u32> {
        let shown =
            |total: &u32| self.totals.binary_search_by_key(total, |&(total, _)| total).is_ok();
        u32::try_from(total).ok().filter(shown)
    }

    /// Whether this is one fair die with the faces 1 to N.
    pub(crate) fn is_plain(&self) -> bool {
        self.totals.iter().zip(1..).all(|(&total, face)| total == (face, 1))
    }

    /// What the players are told to roll, such as `2 dice`.
    pub(crate) fn in_words(&self) -> String {
        let list = self.spelling.replace(',', ", ");
        match self.spelling.split_once('d') {
            Some(("" | "1", "6")) => "a die".into(),
            Some(("" | "1", sides)) => format!("a die with {sides} sides"),
            Some((dice, "6")) => format!("{dice} dice"),
            Some((dice, sides)) => format!("{dice} dice with {sides} sides"),
            None if self.spelling.len() > 60 => "this board's own die".into(),
            None if list.contains(':') => format!("a die with the faces and weights {list}"),
            None => format!("a die with the faces {list}"),
        }
    }

    /// A warning if this was written as `6`, which is more often a slip for `d6` than meant.
    pub(crate) fn doubt(&self) -> Option<Diagnostic> {
        let face = self.spelling.parse().ok().filter(|&face: &u32| face > 1)?;
        let cure = format!("write d{face} for faces 1 to {face}, or {face}:1 if you meant it");
        let message = format!("the die has one face, and always shows {face}");
        Some(Diagnostic::warning(Code::OneFace, message).cure_by(Setting::Die, cure))
    }
}

/// Each weight added to those before it.
pub(crate) fn running_totals(weights: impl Iterator<Item = u64>) -> Vec<u64> {
    let add = |sum: &mut u64, weight| {
        *sum += weight;
        Some(*sum)
    };
    weights.scan(0, add).collect()
}

/// Dice that roll alike are equal, however they were spelt.
impl PartialEq for Die {
    fn eq(&self, other: &Self) -> bool {
        (self.dice, &self.totals) == (other.dice, &other.totals)
    }
}

impl Default for Die {
    fn default() -> Self {
        Self::new("d6".into(), 1, (1..=6).map(|face| (face, 1)).collect())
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
