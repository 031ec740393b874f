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
