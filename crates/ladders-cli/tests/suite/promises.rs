//! What `docs/promises.md` promises. `tests/promises` holds what released versions printed and
//! saved: add to it, but change nothing there unless it was wrong.

use std::fs;

use serde_json::Value;

use crate::{ladders, run};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/promises");

/// Each line of the file is a command line, a tab, and its JSON less what is not promised.
#[test]
fn commands_print_what_they_did() {
    let pinned = fs::read_to_string(format!("{FOLDER}/reports.tsv")).unwrap();
    for (line, expected) in pinned.lines().map(|row| row.split_once('\t').unwrap()) {
        let printed = run(ladders(line).arg("--json").current_dir(FOLDER)).json();
        let kept = keeps(&printed, &serde_json::from_str(expected).unwrap());
        assert!(kept, "{line}\n{printed}\n{expected}");
    }
    assert!(pinned.lines().count() > 20);
}

/// Objects may gain fields, the lists of warnings and of presets may gain items, and floats may
/// differ in their last digits. `"*"` is any value.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::String(any)) if any == "*" => true,
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| match (&**key, new.get(key), old) {
                ("warnings" | "boards", Some(Value::Array(new)), Value::Array(old)) => {
                    old.iter().all(|old| new.iter().any(|new| keeps(new, old)))
                }
                (_, new, _) => new.is_some_and(|new| keeps(new, old)),
            })
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        (Value::Number(new), Value::Number(old)) if new.is_f64() && old.is_f64() => {
            let old = old.as_f64().unwrap();
            (new.as_f64().unwrap() - old).abs() <= 1e-9 * old.abs() + 1e-12
        }
        _ => new == old,
    }
}
