//! The table of rules, as Python's keywords.

use ladders::RuleOverrides;
use ladders::shared::{Form, RULES, Rule};
use pyo3::prelude::*;
use serde_json::json;

use crate::diagnostics::Raised;
use crate::keywords::Keywords;
use crate::values::{Value, die, integer, is_text, list, squares, switch, text};

/// Each rule's keyword, with a line about it.
#[pyfunction]
pub(crate) fn rule_help() -> Vec<(&'static str, String)> {
    let help = |rule: &Rule| match rule.form {
        Form::Words { words, .. } => format!("{}. One of {words:?}.", rule.help),
        _ => format!("{}.", rule.help),
    };
    RULES.iter().map(|rule| (rule.key(), help(rule))).collect()
}

/// Takes the rules out of some keywords.
pub(crate) fn take(keywords: &Keywords) -> PyResult<RuleOverrides> {
    let mut rules = RuleOverrides::default();
    for rule in RULES {
        let Some(value) = keywords.take(rule.key())? else { continue };
        // `None` leaves a rule as it is, unless it is one of that rule's values.
        if !value.is_none() || rule.default().is_null() {
            rule.set(&mut rules, &as_json(rule, &value)?).map_err(Raised::from)?;
        }
    }
    Ok(rules)
}

/// The value as a board file would have it.
fn as_json(rule: &Rule, value: &Value) -> PyResult<serde_json::Value> {
    let name = &rule.key();
    Ok(match rule.form {
        _ if value.is_none() => json!(null),
        Form::Bool { .. } => json!(switch(value, name)?),
        _ if is_text(value) => json!(text(value, name)?),
        Form::Words { .. } => match integer(value, name) {
            Ok(number) => json!(number),
            Err(_) => json!(text(value, name)?),
        },
        Form::SomeWords { .. } => json!(list(value, name, text)?),
        // A float, a Fraction and a Decimal all print as a flag would have them.
        Form::Chance => json!(value.str()?.to_string()),
        Form::Die => json!(die(value, name)?),
        Form::Rolls { .. } if value.try_iter().is_ok() => json!(squares(value, name)?),
        Form::Square | Form::Rolls { .. } => json!(integer(value, name)?),
    })
}
