//! What the strict reader and the importer share: text with its places, trees and rows, and the
//! collecting of a draft.

pub(super) mod collector;
pub(super) mod document;
pub(super) mod numbers;
mod place;
pub(super) mod rows;
pub(super) mod settings;
pub(super) mod toml;
pub(super) mod tree;
