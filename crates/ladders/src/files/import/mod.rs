//! Other people's board files, in the shapes that they write them.
//!
//! A file is one document of text, or one for each of its `sheets`. The `language` of a document tells
//! whether it is a `tree` or a `table`. Their readers hand what they understand to one `reading`, and
//! pass over the rest. The `audit` then refuses the file if that rest may hold a jump.

mod audit;
mod board;
mod language;
pub(super) mod reading;
pub(super) mod sheets;
mod table;
mod tokens;
pub(super) mod tree;
