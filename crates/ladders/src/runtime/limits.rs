//! The largest inputs that are accepted. `docs/limits.md` lists them for users.

use std::ops::RangeInclusive;

use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Setting};

pub(crate) const SQUARES: u32 = 10_000_000;

pub(crate) const OUTCOMES: u64 = 1_000;
pub(crate) const DICE: u64 = 20;
/// For a strategy.
pub(crate) const CHOSEN_DICE: u64 = 100;
pub(crate) const FACE: u64 = 10_000_000;
/// The common denominator of a die's chances stays below this.
pub(crate) const DENOMINATOR: u128 = 1 << 63;

/// That of the chance of a right answer. It allows for the digits of any float from 0.1 up.
pub(crate) const CHANCE_DENOMINATOR: u64 = 100_000_000_000_000_000;

/// Token states times outcomes.
pub(crate) const EDGES: u64 = 1 << 28;
/// The same, where each is stored.
pub(crate) const MATRIX_ENTRIES: u64 = 1 << 26;

/// Of tokens that are solved together.
pub(crate) const POSITIONS: u64 = 50_000_000;

pub(crate) const CARDS: usize = 10_000;
/// Of a question with its choices and its answer.
pub(crate) const CARD_BYTES: usize = 4_000;
/// Each has a letter.
pub(crate) const CHOICES: usize = 26;

pub(crate) const PLAYERS: u64 = 100;
pub(crate) const GAMES: u64 = 1_000_000_000_000_000;
pub(crate) const LISTED_GAMES: u64 = 10_000_000;
pub(crate) const ROLLS: u64 = 1_000_000_000_000_000;
/// Seeds stay below this, so that they pass through any JSON reader unchanged.
pub(crate) const SEED: u64 = 1 << 53;
pub(crate) const THREADS: u64 = 1_024;

/// About a tenth of a second of the solver's work: the budget of a figure that is shown beside others.
pub(crate) const QUICK_WORK: u64 = 1 << 27;

pub(crate) const DRAWN_SQUARES: u64 = 2_500;
/// Columns or rows.
pub(crate) const DRAWN_SIDE: u64 = 100;
/// The sheets of a poster, across or down.
#[cfg(feature = "svg")]
pub(crate) const TILES: u32 = 8;
/// The bytes of the questions and answers on a board's other sheets.
#[cfg(feature = "svg")]
pub(crate) const LISTED_BYTES: usize = 1 << 20;
/// The squares where a token can rest, in an explanation.
pub(crate) const EXPLAINED_STATES: usize = 40;
pub(crate) const WORKSHEETS: u64 = 500;
/// For `design`, `what_if` and `explain`.
pub(crate) const DESIGNED_SQUARES: u64 = 1_000;

#[cfg(feature = "formats")]
pub(crate) const FILE_BYTES: u64 = 64 << 20;
#[cfg(feature = "formats")]
pub(crate) const NESTING: usize = 64;
/// The jumps, marks, labels and answers in the files of a board.
#[cfg(feature = "formats")]
pub(crate) const ENTRIES: usize = 10_000_000;
/// The lists and maps in a file. The largest that we write has 5.7 million.
#[cfg(feature = "formats")]
pub(crate) const COLLECTIONS: usize = 6_000_000;
/// The tokens of a TOML value that cannot be parsed in pieces: an inline table, or a list in a list.
#[cfg(feature = "formats")]
pub(crate) const TOML_TOKENS: usize = 2_000_000;
/// In a table of labels or questions.
#[cfg(feature = "formats")]
pub(crate) const LABEL_CELLS: usize = 4_000_000;
#[cfg(feature = "formats")]
pub(crate) const SHEETS: usize = 256;
#[cfg(feature = "formats")]
pub(crate) const ROW_CELLS: usize = 100_000;
/// Of pasted code, and of YAML.
#[cfg(feature = "formats")]
pub(crate) const CODE_BYTES: usize = 1 << 20;

/// The value of a setting, which a fault calls `what`, if it is within its limits.
pub(crate) fn within(
    setting: Setting,
    what: &str,
    value: u64,
    limits: RangeInclusive<u64>,
) -> Result<u64, Diagnostic> {
    if limits.contains(&value) {
        return Ok(value);
    }
    let message = format!("{what}, {}, is outside the limits", grouped(value));
    let cure = format!("choose from {} to {}", limits.start(), grouped(*limits.end()));
    Err(Diagnostic::error(Code::Limit, message).cure_by(setting, cure))
}
