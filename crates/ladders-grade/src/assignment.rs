//! The checker, and the file `assignment.json` from which it knows a course.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::course::Course;
use crate::starter::starter;

macro_rules! embedded {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!($name))),+] };
}

pub(crate) const PROGRAM: &[(&str, &str)] = embedded![
    "autograder/__init__.py",
    "autograder/__main__.py",
    "autograder/behaviours.py",
    "autograder/browser.py",
    "autograder/calls.py",
    "autograder/checker.py",
    "autograder/child.py",
    "autograder/confinement.py",
    "autograder/dice.py",
    "autograder/docstring.py",
    "autograder/engine.py",
    "autograder/feedback.py",
    "autograder/hints.py",
    "autograder/lint.py",
    "autograder/linux.py",
    "autograder/loader.py",
    "autograder/macos.py",
    "autograder/notebook.py",
    "autograder/plot.py",
    "autograder/process.py",
    "autograder/referee.py",
    "autograder/repairs.py",
    "autograder/results.py",
    "autograder/ruff.py",
    "autograder/rules.py",
    "autograder/runner.py",
    "autograder/scratch.py",
    "autograder/shell.py",
    "autograder/simulation.py",
    "autograder/submission.py",
    "autograder/syntax.py",
    "autograder/system_calls.py",
    "autograder/trace.py",
    "autograder/tracer.py",
    "autograder/trial.py",
    "autograder/versions.py",
];

/// The folders of a virtual environment, in small letters. They hold nobody's work.
pub(crate) const PARTS_OF_ENVIRONMENT: [&str; 6] =
    ["bin", "include", "lib", "lib64", "scripts", "share"];

/// How the name of a file of Python can end. Notepad adds the second.
pub(crate) const PYTHON_ENDINGS: [&str; 3] = [".py", ".py.txt", ".ipynb"];

/// A pattern for the course's file, and for what browsers, file managers and platforms call a second
/// file of that name. Rust and Python read it alike.
pub(crate) fn file_pattern(course: &Course) -> String {
    let stem = regex_lite::escape(course.file.to_lowercase().trim_end_matches(".py"));
    let endings = PYTHON_ENDINGS.map(regex_lite::escape).join("|");
    format!(r"(?i)^{stem}((?:(?: |%20|_)?\([0-9]+\)|[- ][0-9]+)*)(?:{endings})+$")
}

/// A pattern for the `def` of the course's first function, not indented, which marks a file as a solution.
/// The others have names that any program may use.
pub(crate) fn definition_pattern(course: &Course) -> String {
    format!(r"(?:^|[^ ])def +{} *\(", course.names[0].1)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reader {
    Teacher,
    /// Who gets nothing of the hidden tests.
    Student,
}

/// The name and text of each file of the Python package `autograder`.
pub(crate) fn checker(course: &Course, reader: Reader) -> Vec<(&'static str, String)> {
    let mut files: Vec<_> = PROGRAM.iter().map(|&(name, text)| (name, text.to_owned())).collect();
    files.push(("autograder/assignment.json", assignment(course, reader).to_string()));
    files
}

pub(crate) fn assignment(course: &Course, reader: Reader) -> Value {
    let mut functions = course.exercise.functions(course.seed);
    for (key, function) in &mut functions {
        function["behaviours"] = json!(course.exercise.behaviours(key));
        for (list, field) in [("mistakes", "hint"), ("behaviours", "words")] {
            for item in function[list].as_array_mut().into_iter().flatten() {
                item[field] = course.fill(item[field].as_str().unwrap_or_default()).into();
            }
        }
    }
    let mut tests = Vec::new();
    for test in &course.tests {
        if test.is_hidden && reader == Reader::Student {
            functions.remove(test.key);
        } else {
            tests.push(json!({"key": test.key, "points": test.points, "hidden": test.is_hidden}));
        }
    }
    let mut banned_constructs = BTreeMap::new();
    for construct in &course.bans.constructs {
        let (words, nodes) = construct.spelling();
        banned_constructs.extend(nodes.iter().map(|node| (node, words)));
    }
    let names: BTreeMap<_, _> = course.names.iter().cloned().collect();
    json!({
        "exercise": course.exercise.terms(),
        "parts_of_environment": PARTS_OF_ENVIRONMENT,
        "file": course.file,
        "file_pattern": file_pattern(course),
        "definition_pattern": definition_pattern(course),
        "python_endings": PYTHON_ENDINGS,
        "python": course.python,
        "names": names,
        "starter": starter(course),
        "seconds": course.seconds,
        "is_partial": course.is_partial,
        "has_hints": course.has_hints,
        "tests": tests,
        "has_more_tests": tests.len() < course.tests.len(),
        "banned_constructs": banned_constructs,
        "banned_calls": course.bans.calls,
        "penalty": course.bans.penalty,
        "ruff": course.ruff,
        "functions": functions,
        "probe": course.exercise.probe(),
    })
}
