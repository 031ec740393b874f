//! Known answers. A case has a command line, perhaps a board, and the JSON fields to expect: each
//! a dotted path, whose numbers must match to `within`.

use serde_json::Value;

use crate::{ladders, run};

#[test]
fn the_exercises_hold() {
    check_all(include_str!("../cases/exercises.json"));
}

fn check_all(cases: &str) {
    let cases: Vec<Value> = serde_json::from_str(cases).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let mut command = ladders(case["run"].as_str().unwrap());
        let board = tempfile::NamedTempFile::new().unwrap();
        if let Some(contents) = case.get("board") {
            serde_json::to_writer(&board, contents).unwrap();
            command.arg(board.path());
        }
        let report = run(command.arg("--json")).json();
        for (path, expected) in case["expect"].as_object().unwrap() {
            let (got, within) = (field(&report, path), case["within"].as_f64().unwrap_or(0.0));
            assert!(
                matches(&got, expected, within),
                "{}: {path} is {got}, not {expected}",
                case["id"]
            );
        }
    }
}

fn field(report: &Value, path: &str) -> Value {
    let pointer = format!("/{}", path.replace('.', "/"));
    report.pointer(&pointer).unwrap_or_else(|| panic!("no {path} in {report}")).clone()
}

fn matches(got: &Value, expected: &Value, within: f64) -> bool {
    match (got, expected) {
        (Value::Array(got), Value::Array(expected)) => {
            got.len() == expected.len()
                && got.iter().zip(expected).all(|(g, e)| matches(g, e, within))
        }
        (Value::Number(got), Value::Number(expected)) => {
            (got.as_f64().unwrap() - expected.as_f64().unwrap()).abs() <= within
        }
        _ => got == expected,
    }
}
