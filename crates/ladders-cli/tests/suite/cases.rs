//! Known answers. A case has a command line, perhaps a board, and the JSON fields to expect: each
//! a dotted path with `*` for every item, or `P(=n)` or `P(<=n)` of the distribution. Numbers must
//! match to `within`.

use serde_json::Value;

use crate::{ladders, run};

#[test]
fn the_exercises_hold() {
    check_all(include_str!("../cases/exercises.json"));
}

/// Each case names its source.
#[test]
fn published_figures_hold() {
    check_all(include_str!("../cases/published.json"));
}

#[test]
fn the_optional_rules_hold() {
    check_all(include_str!("../cases/rules.json"));
}

#[test]
fn quizzes_hold() {
    check_all(include_str!("../cases/quiz.json"));
}

#[test]
fn capture_holds() {
    check_all(include_str!("../cases/capture.json"));
}

#[test]
fn strategies_hold() {
    check_all(include_str!("../cases/strategy.json"));
}

#[test]
fn explanations_hold() {
    check_all(include_str!("../cases/explain.json"));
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
        let within = case["within"].as_f64().unwrap_or(0.0);
        let id = &case["id"];
        for (path, expected) in case["expect"].as_object().unwrap() {
            let got = field(&report, path);
            assert!(matches(&got, expected, within), "{id}: {path} is {got}, not {expected}");
        }
    }
}

fn field(report: &Value, path: &str) -> Value {
    if let Some((relation, last)) = path.strip_prefix("P(").and_then(|rest| rest.split_once('=')) {
        let last: u64 = last.trim_end_matches(')').parse().unwrap();
        let lengths = if relation == "<" { 0..=last } else { last..=last };
        let distribution: Vec<(u64, f64)> =
            serde_json::from_value(report["distribution"].clone()).unwrap();
        let chosen = distribution.iter().filter(|(length, _)| lengths.contains(length));
        return chosen.map(|(_, chance)| chance).sum::<f64>().into();
    }
    if let Some((list, rest)) = path.split_once(".*.") {
        let list = field(report, list);
        return list.as_array().unwrap().iter().map(|item| field(item, rest)).collect();
    }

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
