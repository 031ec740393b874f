//! Finds the board in a tree of somebody's own making, and reads YAML and pasted code into trees.

mod ends;
mod jumps;
mod keys;
pub(super) mod literal;
mod statements;
pub(super) mod yaml;
