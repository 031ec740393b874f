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
    /// Whether the answer is right, should the roll lead to a question.
    pub is_right: bool,
}

impl Throw {
    pub(crate) fn new(total: u32, doubles: bool) -> Self {
        Self { total, doubles, is_right: true }
    }
}

/// A roll as somebody reports it: a total such as `7`, or each of several dice, as in `3+4`.
/// In a quiz, `y` or `n` after it tells whether the answer was right. It serialises as that number
/// or that text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    faces: Faces,
    answer: Option<bool>,
}

/// A list may have millions of rolls, so one number takes no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Faces {
    One(i64),
    Several(Box<[i64]>),
}

impl Roll {
    pub(super) fn new(faces: Vec<i64>, answer: Option<bool>) -> Self {
        let faces = match faces[..] {
            [total] => Faces::One(total),
            _ => Faces::Several(faces.into()),
        };
        Self { faces, answer }
    }

    fn faces(&self) -> &[i64] {
        match &self.faces {
            Faces::One(total) => std::slice::from_ref(total),
            Faces::Several(faces) => faces,
        }
    }

    /// Whether the answer was right, if there is one.
    pub fn answer(&self) -> Option<bool> {
        self.answer
    }

    /// The same dice with another answer, or with none.
    pub fn with_answer(&self, is_right: Option<bool>) -> Self {
        Self { faces: self.faces.clone(), answer: is_right }
    }

    pub(crate) fn is_total(&self) -> bool {
        self.faces().len() == 1
    }
}

impl Die {
    /// The throw, if this die can show the roll.
    pub(crate) fn read(&self, roll: &Roll) -> Option<Throw> {
        let faces = roll.faces();
        let on_a_die = |face| (1..=i64::from(self.highest() / self.dice)).contains(face);
        let (total, doubles) = match faces[..] {
            [total] => (total, false),
            [first, ..] if faces.len() == self.dice as usize && faces.iter().all(on_a_die) => {
                (faces.iter().sum(), faces.iter().all(|&face| face == first))
            }
            _ => return None,
        };
        self.total(total).map(|total| Throw {
            total,
            doubles,
            is_right: roll.answer.unwrap_or(true),
        })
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
        Roll::new((0..self.dice).rev().map(face).collect(), None)
    }
}

impl From<u32> for Roll {
    fn from(total: u32) -> Self {
        Self { faces: Faces::One(total.into()), answer: None }
    }
}

impl FromStr for Roll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let trimmed = text.trim_end();
        let (dice, answer) = match trimmed.strip_suffix(['y', 'Y', 'n', 'N']) {
            Some(dice) => (dice, Some(trimmed.ends_with(['y', 'Y']))),
            None => (trimmed, None),
        };
        let faces: Result<_, _> = dice.split('+').map(|face| face.trim().parse()).collect();
        faces.map(|faces| Self::new(faces, answer)).map_err(|_| {
            Diagnostic::error(Code::BadValue, format!("{} is not a roll", quoted(text)))
                .cure("write a whole number, or two dice as 3+4")
                .into()
        })
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces: Vec<String> = self.faces().iter().map(i64::to_string).collect();
        let answer = self.answer.map_or("", |is_right| if is_right { "y" } else { "n" });
        f.pad(&(faces.join("+") + answer))
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.faces {
            Faces::One(total) if self.answer.is_none() => serializer.serialize_i64(total),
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
            Written::Total(total) => Ok(Self::new(vec![total], None)),
            Written::Dice(dice) => dice.parse().map_err(de::Error::custom),
        }
    }
}
