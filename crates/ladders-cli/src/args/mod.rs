//! The groups of flags that commands share.
//!
//! The library parses their values, so that every front end accepts the same.

mod advice;
mod aliases;
mod board;
mod lengths;
mod looks;
mod names;
mod players;
mod rules;
mod times;
mod typed;

use ladders::shared::parse;
use ladders::{Error, Setting};

pub(crate) use self::advice::mended;
pub(crate) use self::aliases::with_aliases;
pub(crate) use self::board::BoardArgs;
pub(crate) use self::lengths::LengthArgs;
pub(crate) use self::looks::LookArgs;
pub(crate) use self::names::Names;
pub(crate) use self::players::{PlayerArgs, seats};
pub(crate) use self::rules::{RuleArgs, flag_name};
pub(crate) use self::times::{minutes, seconds, seconds_per_turn};
pub(crate) use self::typed::CommandLine;

/// One flag's list. Clap would take a field that says `Vec` for a flag that is repeated.
type List<T> = Vec<T>;

pub(crate) fn count(setting: Setting) -> impl Fn(&str) -> Result<u64, Error> + Clone {
    move |text| parse::count(text, setting)
}

fn squares(setting: Setting) -> impl Fn(&str) -> Result<List<i64>, Error> + Clone {
    move |text| parse::squares(text, setting)
}
