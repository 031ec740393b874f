//! The board file that this program writes.

pub(super) mod write;
