//! Reads and writes files. A reader takes what its grammar knows, and refuses the rest.
//!
//! `load` opens each file as a `document`. JSON, TOML and YAML (in `data/`) and pasted `literals`
//! become a `tree`, and other text becomes rows of `cells`. `board/` and `questions/` read those into
//! the draft that a `reading` holds.

pub(crate) mod schema;
#[cfg(any(feature = "draw", feature = "formats"))]
pub mod whole_file;

#[cfg(feature = "formats")]
mod board;
#[cfg(feature = "formats")]
pub(crate) mod cells;
#[cfg(feature = "formats")]
mod data;
#[cfg(feature = "formats")]
pub(crate) mod document;
#[cfg(feature = "formats")]
mod literals;
#[cfg(feature = "formats")]
pub(crate) mod load;
#[cfg(feature = "formats")]
mod names;
#[cfg(feature = "formats")]
mod numbers;
#[cfg(feature = "formats")]
mod place;
#[cfg(feature = "formats")]
mod questions;
#[cfg(feature = "formats")]
mod reading;
#[cfg(feature = "formats")]
pub(crate) mod save;
#[cfg(feature = "formats")]
mod tree;
#[cfg(feature = "formats")]
mod workbook;
#[cfg(feature = "formats")]
mod write;
