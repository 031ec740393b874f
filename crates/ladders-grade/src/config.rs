//! The teacher's settings.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::Error;

const MOST_BYTES: u64 = 1 << 20;

/// The points, bans and limits of a course.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// It chooses the random calls.
    pub(crate) seed: u64,
    /// For all the calls of one function.
    #[serde(deserialize_with = "seconds")]
    pub(crate) seconds: f64,
    pub(crate) points: Points,
    pub(crate) bans: Bans,
    pub(crate) ruff: Ruff,
}

#[derive(Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Points {
    make_track: Worth,
    r#move: Worth,
    play: Worth,
    docstring: Worth,
    play_calls_move: Worth,
    ruff: Worth,
}

#[derive(Deserialize, Serialize)]
struct Worth(#[serde(deserialize_with = "points")] f64);

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bans {
    pub constructs: Vec<Construct>,
    #[serde(deserialize_with = "names")]
    pub calls: Vec<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Construct {
    While,
    In,
    Slice,
    ListComprehension,
    OtherComprehension,
    Break,
    Continue,
    Global,
    Import,
    Lambda,
    Try,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ruff {
    #[serde(deserialize_with = "names")]
    pub select: Vec<String>,
}

impl Config {
    /// Reads a TOML file. What it leaves out keeps its default.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut text = String::new();
        let read =
            File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_string(&mut text));
        if let Err(cause) = read {
            let cause = format!("cannot read {path:?}: {cause}");
            return Err(Error::new(cause, "name a TOML file in UTF-8"));
        }
        let cure =
            "it may have seed, seconds, [points], [bans] and [ruff]; see `ladders grade --help`";
        if text.len() as u64 == MOST_BYTES {
            return Err(Error::new(format!("{path:?} is past the limit of 1 MiB"), cure));
        }
        toml::from_str(&text).map_err(|fault| {
            let before = fault.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            Error::new(format!("{}, line {line}: {}", path.display(), fault.message()), cure)
        })
    }
}

impl Construct {
    /// What students call it, and the kinds of node that stand for it in Python's syntax tree.
    pub(crate) fn spelling(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::While => ("a `while` loop", &["While"]),
            Self::In => ("`in` or `not in` as a test", &["In", "NotIn"]),
            Self::Slice => ("a slice", &["Slice"]),
            Self::ListComprehension => ("a list comprehension", &["ListComp"]),
            Self::OtherComprehension => {
                ("a set, dict or generator comprehension", &["SetComp", "DictComp", "GeneratorExp"])
            }
            Self::Break => ("`break`", &["Break"]),
            Self::Continue => ("`continue`", &["Continue"]),
            Self::Global => ("`global`", &["Global"]),
            Self::Import => ("an import", &["Import", "ImportFrom"]),
            Self::Lambda => ("a `lambda`", &["Lambda"]),
            Self::Try => ("`try`", &["Try", "TryStar"]),
        }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            seed: 1,
            seconds: 5.0,
            points: Points::default(),
            bans: Bans::default(),
            ruff: Ruff::default(),
        }
    }
}

impl Default for Points {
    fn default() -> Self {
        Self {
            make_track: Worth(20.0),
            r#move: Worth(25.0),
            play: Worth(25.0),
            docstring: Worth(10.0),
            play_calls_move: Worth(10.0),
            ruff: Worth(10.0),
        }
    }
}

impl Default for Bans {
    fn default() -> Self {
        use Construct::{In, ListComprehension, Slice, While};
        let constructs = vec![While, In, Slice, ListComprehension];
        let calls = ["copy", "list", "count", "index", "extend", "sum", "max", "min"];
        Self { constructs, calls: calls.map(String::from).into() }
    }
}

/// Ruff's own defaults change with its releases, and some advise `list()`, which is banned.
impl Default for Ruff {
    fn default() -> Self {
        Self { select: ["E4", "E7", "E9", "F"].map(String::from).into() }
    }
}

fn points<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    match f64::deserialize(from)? {
        points @ 0.0..=1e6 => Ok(points),
        _ => Err(de::Error::custom("points must be from 0 to a million")),
    }
}

fn seconds<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    match f64::deserialize(from)? {
        seconds @ 0.5..=100.0 => Ok(seconds),
        _ => Err(de::Error::custom("seconds must be from 0.5 to 100")),
    }
}

fn names<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let names = Vec::<String>::deserialize(from)?;
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    match names.iter().find(|name| !is_name(name)) {
        Some(odd) => Err(de::Error::custom(format!("{odd:?} is not one plain name"))),
        None => Ok(names),
    }
}
