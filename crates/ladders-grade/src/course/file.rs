//! A settings file as it was written. Values keep their places, for the errors of `check.rs`.

use std::collections::BTreeMap;

use ladders::Overshoot;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::bans::Construct;

pub(super) type Word = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    pub seed: Option<u64>,
    pub seconds: Option<Spanned<f64>>,
    pub hidden: Vec<Word>,
    pub partial: bool,
    pub hints: Option<bool>,
    pub exercise: Exercise,
    pub handout: Handout,
    pub points: BTreeMap<Word, Spanned<f64>>,
    pub bans: Bans,
    pub ruff: Ruff,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Exercise {
    pub kind: Kind,
    pub file: Option<Word>,
    pub overshoot: Option<Spanned<Overshoot>>,
    /// Any value is taken, so that the error for the number 3.10 can say to quote it.
    pub python: Option<Spanned<toml::Value>>,
    pub board: Option<Word>,
    pub names: BTreeMap<Word, Word>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    #[default]
    Referee,
    Simulation,
}

/// The teacher's own words.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Handout {
    #[serde(deserialize_with = "text")]
    pub title: Option<String>,
    #[serde(deserialize_with = "text")]
    pub due: Option<String>,
    #[serde(deserialize_with = "text")]
    pub introduction: Option<String>,
    /// A checked course always has them.
    pub words: Option<Words>,
}

/// What the jumps that lead down are called.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Words {
    Chutes,
    Snakes,
}

/// Text that is not blank. A date needs no quotes in TOML, and is shown as it is written.
fn text<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    match toml::Value::deserialize(value)? {
        toml::Value::String(text) => Ok((!text.trim().is_empty()).then_some(text)),
        toml::Value::Datetime(date) => Ok(Some(date.to_string())),
        _ => Err(serde::de::Error::custom("this must be text, in quotes")),
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Bans {
    pub constructs: Option<Vec<Spanned<Construct>>>,
    pub calls: Option<Vec<Word>>,
    pub penalty: Option<Spanned<f64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Ruff {
    pub select: Option<Spanned<Vec<Word>>>,
}
