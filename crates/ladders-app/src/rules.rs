//! The table of rules, from which the page makes its controls.

use ladders::shared::{Form, RULES, Rule, spelt};
use ladders::{Quiz, Setting};
use serde_json::{Value, json};

pub(crate) fn table() -> Value {
    RULES.iter().map(row).collect()
}

fn row(rule: &Rule) -> Value {
    let (control, placeholder) = match rule.form {
        Form::Words { .. } | Form::SomeWords { .. } | Form::Bool { .. } => ("menu", ""),
        Form::Chance => ("text", "like 70%"),
        Form::Die => ("die", ""),
        Form::Square => ("number", ""),
        Form::Rolls { none } => ("numbers", none),
    };
    json!({
        "key": rule.key(),
        "label": rule.label,
        "default": rule.default(),
        "control": control,
        "placeholder": placeholder,
        "options": menu(rule.form),
        "is_of_quiz": matches!(rule.setting, Setting::Quiz | Setting::Success),
        "word_that_plays_labels": (rule.setting == Setting::Quiz).then_some(Quiz::Labels),
    })
}

fn menu(form: Form) -> Vec<Value> {
    match form {
        Form::Words { words, meanings } => {
            words.iter().zip(meanings).map(|(word, meaning)| option(json!(word), meaning)).collect()
        }
        Form::Bool { on, off } => vec![option(json!(true), on), option(json!(false), off)],
        Form::SomeWords { words, none } => {
            let choice = |chosen: Vec<&str>| match chosen[..] {
                [] => option(json!([]), none),
                _ => option(json!(chosen), &format!("On {}", chosen.join(", "))),
            };
            subsets(words).into_iter().map(choice).collect()
        }
        Form::Chance | Form::Die | Form::Square | Form::Rolls { .. } => Vec::new(),
    }
}

fn option(value: Value, meaning: &str) -> Value {
    json!({"word": spelt(&value), "value": value, "meaning": meaning})
}

fn subsets<'a>(words: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut subsets = vec![Vec::new()];
    for &word in words {
        let with_word: Vec<_> = subsets.iter().map(|rest| [&rest[..], &[word]].concat()).collect();
        subsets.extend(with_word);
    }
    subsets
}
