//! A settings file as it was written. Values keep their places, for the errors of `check.rs`.

use std::collections::BTreeMap;

use ladders::Overshoot;
use serde::Deserialize;
use toml::Spanned;

use super::bans::Construct;

pub(super) type Word = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    pub seed: Option<u64>,
    pub seconds: Option<Spanned<f64>>,
    pub hidden: Vec<Word>,
    pub exercise: Exercise,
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
