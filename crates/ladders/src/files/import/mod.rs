//! Other people's board files, in the shapes that they write them.
//!
//! A file is one document of text, or one for each sheet of a `workbook`. The `language` of a
//! document tells whether it is a `tree` or a `table`. Either comes down to jumps and settings that
//! know where they stand, and hands them to one `reading`.

pub(super) mod board;
mod language;
pub(super) mod reading;
pub(super) mod sheets;
mod table;
mod tree;
pub(super) mod workbook;
