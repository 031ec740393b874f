//! Our own board file, in TOML, JSON or CSV: a strict reader, and the writer.

mod csv;
mod json;
pub(super) mod read;
pub(super) mod write;
