//! A roll as people report it, and as the rules see it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Die;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Error};

/// All that the rules ask of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Throw {
    pub total: u32,
    /// Whether there were several dice, and all showed the same.
    pub doubles: bool,
}

/// A roll as somebody reports it: a total such as `7`, or each of several dice, as in `3+4`.
/// It serialises as that number or that text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll(pub(super) Vec<i64>);

impl Roll {
    pub(crate) fn is_total(&self) -> bool {
        self.0.len() == 1
    }
}

impl Die {
    /// The throw, if this die can show the roll.
    pub(crate) fn read(&self, Roll(faces): &Roll) -> Option<Throw> {
        let on_a_die = |face| (1..=i64::from(self.highest() / self.dice)).contains(face);
        let (total, doubles) = match faces[..] {
            [total] => (total, false),
            [first, ..] if faces.len() == self.dice as usize && faces.iter().all(on_a_die) => {
                (faces.iter().sum(), faces.iter().all(|&face| face == first))
            }
            _ => return None,
        };
        self.total(total).map(|total| Throw { total, doubles })
    }

    /// Dice, one by one, that make a throw.
    pub(crate) fn faces_of(&self, throw: Throw) -> Roll {
        let mut left = throw.total;
        let face = |dice_after: u32| {
            let highest = (left - dice_after).min(self.highest() / self.dice);
            let face = if throw.doubles { throw.total / self.dice } else { highest };
            left -= face;
            face.into()
        };
        Roll((0..self.dice).rev().map(face).collect())
    }
}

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

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0[..] {
            [total] => serializer.serialize_i64(total),
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Roll {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a roll is a whole number, or dice as text like 3+4")]
        enum Written {
            Total(i64),
            Dice(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Total(total) => Ok(Self(vec![total])),
            Written::Dice(dice) => dice.parse().map_err(de::Error::custom),
        }
    }
}
