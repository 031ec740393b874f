//! A function's calls and known mistakes, as the checker reads them.

use serde_json::{Value, json};

pub(crate) fn function(parameters: &[&str], cases: Vec<Value>, mistakes: Vec<Value>) -> Value {
    json!({"parameters": parameters, "cases": cases, "mistakes": mistakes})
}

/// A known mistake, of whose `results` only the wrong ones are kept.
pub(crate) fn mistake(hint: &str, cases: &[Value], results: impl Iterator<Item = String>) -> Value {
    let wrong = results.enumerate().filter(|(index, result)| cases[*index]["right"] != *result);
    json!({"hint": hint, "wrong": wrong.collect::<Vec<_>>()})
}

/// The behaviours that a call tries, in the order of the rules.
pub(crate) fn needs(has_jump: bool, overshoots: bool) -> &'static [&'static str] {
    match (has_jump, overshoots) {
        (false, _) => &["forward"],
        (true, false) => &["jump"],
        (true, true) => &["forward", "jump"],
    }
}
