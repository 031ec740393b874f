//! JSON, TOML and YAML, each parsed by a library into a tree that keeps its places.

pub(super) mod json;
pub(super) mod toml;
pub(super) mod yaml;
