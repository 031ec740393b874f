//! The table of rules, from which the page makes its controls.

use ladders::{NEWEST_FORMAT, RULES, Rule, RuleValue, Values};
use serde_json::{Value, json};

pub(crate) fn table() -> Value {
    json!({
        "rows": RULES.iter().map(row).collect::<Value>(),
        "newest_format": NEWEST_FORMAT,
        "first_format_with_lists": RuleValue::FIRST_FORMAT_WITH_LISTS,
        "first_format_with_answers": ladders::FIRST_FORMAT_WITH_ANSWERS,
    })
}

fn row(rule: &Rule) -> Value {
    let (control, placeholder) = match rule.values {
        Values::Words { .. } | Values::Switch { .. } => ("menu", ""),
        Values::Die => ("die", ""),
        Values::Square => ("number", ""),
        Values::Rolls { none } => ("numbers", none),
    };
    let option = |(value, meaning): (RuleValue, &str)| {
        let word = value.to_string();
        json!({"word": word, "value": value, "meaning": meaning})
    };
    json!({
        "key": rule.key(),
        "label": rule.label,
        "format": rule.format,
        "default": rule.default(),
        "control": control,
        "placeholder": placeholder,
        "options": rule.values.options().into_iter().map(option).collect::<Value>(),
    })
}
