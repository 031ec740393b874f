//! Finds the board in a tree of somebody's own making, and reads YAML and pasted code into trees.

mod jumps;
mod keys;
pub(crate) mod literal;
mod objects;
pub(crate) mod program;
pub(super) mod yaml;
