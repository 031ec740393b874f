//! What the checker found, as data.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

/// A submission and its results.
pub struct Graded {
    /// Where the student's work is.
    pub path: PathBuf,
    /// The student's name.
    pub student: String,
    /// Gradescope's results.json, as the checker wrote it.
    pub json: String,
    /// What is read of that.
    pub results: Results,
    /// The same in words, for the student.
    pub feedback: String,
    /// What went wrong, in words that are the same for all who did the same.
    pub mistakes: Vec<String>,
}

impl Graded {
    /// Reads the checker's answer.
    pub(crate) fn new(path: PathBuf, student: String, answer: Value) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Answer {
            json: String,
            feedback: String,
            mistakes: Vec<String>,
        }
        let Answer { json, feedback, mistakes } = serde_json::from_value(answer)?;
        let results = serde_json::from_str(&json)?;
        Ok(Self { path, student, json, results, feedback, mistakes })
    }
}

/// The results of one submission.
#[derive(Deserialize)]
pub struct Results {
    /// The points earned.
    pub score: f64,
    /// A fault of the whole submission, or nothing.
    pub output: String,
    /// The tests, in the order that they are shown.
    pub tests: Vec<Test>,
}

/// The result of one test.
#[derive(Deserialize)]
pub struct Test {
    /// Its name, for students.
    pub name: String,
    /// Its key, for programs.
    pub tags: [String; 1],
    /// There is none if it was not run.
    pub status: Option<Verdict>,
    /// The points earned, if it carries any.
    pub score: Option<f64>,
    /// The points that it carries.
    pub max_score: Option<f64>,
    /// The feedback.
    pub output: String,
}

/// Whether a test passed.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Verdict {
    Passed,
    Failed,
}

impl Results {
    /// Whether no test failed.
    pub fn passed(&self) -> bool {
        self.failed().next().is_none()
    }

    /// The tests that failed.
    fn failed(&self) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(|test| test.status == Some(Verdict::Failed))
    }

    /// What went wrong, on one line.
    pub fn note(&self) -> String {
        let failed: Vec<&str> = self.failed().map(|test| test.tags[0].as_str()).collect();
        match self.output.lines().next() {
            Some(fault) => fault.into(),
            None if failed.is_empty() => String::new(),
            None => format!("Failed: {}", failed.join(", ")),
        }
    }

    /// The score, as in `80/100`.
    pub fn out_of(&self) -> String {
        format!("{}/{}", self.score, self.max_score())
    }

    /// The points of all the tests that were run.
    pub fn max_score(&self) -> f64 {
        rounded(self.tests.iter().filter_map(|test| test.max_score).sum())
    }
}

/// Tenths of points should add up to what they would on paper.
pub(crate) fn rounded(points: f64) -> f64 {
    // The sum of nothing is minus zero.
    (points.abs() * 1e6).round() / 1e6
}
