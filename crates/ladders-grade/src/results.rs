//! What the autograder found, as data.

use std::path::PathBuf;

use serde::Deserialize;

/// A submission and its results.
pub struct Graded {
    /// The student's file or folder.
    pub path: PathBuf,
    /// Gradescope's results.json, as the autograder printed it.
    pub json: String,
    /// What is read of that.
    pub results: Results,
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
    pub fn failed(&self) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(|test| test.status == Some(Verdict::Failed))
    }

    /// The points of all the tests that were run.
    pub fn max_score(&self) -> f64 {
        // Tenths of points should add up to what they would on paper.
        let sum: f64 = self.tests.iter().filter_map(|test| test.max_score).sum();
        (sum * 1e6).round() / 1e6
    }
}
