//! Numbers, rules and events in words, for every front end.

mod bins;
mod cells;
pub mod document;
mod events;
mod interval;
mod numbers;
mod rules;
mod strategy;

pub use self::bins::Bins;
pub use self::cells::csv_cell;
#[cfg(feature = "formats")]
pub(crate) use self::cells::{FORMULA, quote};
pub use self::events::{Narrator, PlayWords};
pub use self::interval::{games_needed_words, interval_words};
pub use self::numbers::{
    decimals_for, duration, fixed, margin_of_wins, measured, percent, short_duration, significant,
    up_to_decimals, whole_percent, with_unit,
};
pub use self::rules::{instructions, jump, players, summaries};
pub use self::strategy::{names_of_dice, squares_to_roll_from};
pub use crate::diagnostic::words::{
    counted, grouped, is_unprintable, joined, printable, quoted_path,
};
