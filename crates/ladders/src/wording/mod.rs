//! Numbers, rules and events in words, for every front end. It is for our own, and no promise.

mod rules;

pub use self::rules::{instructions, players, summaries};
pub use crate::diagnostic::words::{counted, grouped, joined};
