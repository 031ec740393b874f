//! What the checker found, as data.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::class::Student;

/// A submission and its results.
pub struct Graded {
    /// Whose it is.
    pub student: Student,
    /// What came of it.
    pub outcome: Outcome,
}

/// Work that was not judged has no score.
pub enum Outcome {
    /// The checker judged it.
    Marked(Marks),
    /// This machine could not judge it, for a reason that is given in whole sentences.
    NotMarked(String),
    /// The marking was stopped before its turn.
    NotReached,
    /// The student handed nothing in.
    Missing,
}

/// The checker's judgement.
#[derive(Deserialize)]
pub struct Marks {
    /// Gradescope's results.json, as the checker wrote it. A class's marks do without it.
    pub json: String,
    /// What is read of that.
    #[serde(skip)]
    pub results: Results,
    /// The results in words, for the student.
    pub feedback: String,
    /// What went wrong, in words that are the same for all who did the same.
    pub mistakes: Vec<String>,
    /// What failed and which file was marked, on one line for the teacher.
    pub note: String,
    /// A hash of the code that was marked, unless the student wrote none.
    pub digest: Option<String>,
}

impl Outcome {
    /// Reads the checker's answer.
    pub(crate) fn read(answer: Value) -> serde_json::Result<Self> {
        if let Some(reason) = answer["not_marked"].as_str() {
            return Ok(Self::NotMarked(reason.into()));
        }
        let marks: Marks = serde_json::from_value(answer)?;
        Ok(Self::Marked(Marks { results: serde_json::from_str(&marks.json)?, ..marks }))
    }
}

impl Graded {
    /// The marks, if there are any.
    pub fn marks(&self) -> Option<&Marks> {
        match &self.outcome {
            Outcome::Marked(marks) => Some(marks),
            Outcome::NotMarked(_) | Outcome::NotReached | Outcome::Missing => None,
        }
    }

    /// Whether the marking got as far as this submission.
    pub fn was_reached(&self) -> bool {
        !matches!(self.outcome, Outcome::NotReached)
    }

    /// Whether the student handed nothing in.
    pub fn is_missing(&self) -> bool {
        matches!(self.outcome, Outcome::Missing)
    }

    /// Whether it was marked, and no test failed.
    pub fn passed(&self) -> bool {
        self.marks().is_some_and(|marks| marks.results.failed().next().is_none())
    }

    /// The table's `status`.
    pub fn status(&self) -> &'static str {
        match self.outcome {
            Outcome::Marked(_) => "marked",
            Outcome::NotMarked(_) | Outcome::NotReached => "not marked",
            Outcome::Missing => "missing",
        }
    }

    /// The score, as in `80/100`, or else the status.
    pub fn score_in_words(&self) -> String {
        match self.marks() {
            Some(Marks { results, .. }) => format!("{}/{}", results.score, results.max_score()),
            None => self.status().into(),
        }
    }

    /// What went wrong, on one line.
    pub fn note(&self) -> &str {
        match &self.outcome {
            Outcome::Marked(marks) => &marks.note,
            Outcome::NotMarked(reason) => reason,
            Outcome::NotReached => "The marking was stopped before this submission.",
            Outcome::Missing => "Nothing was handed in.",
        }
    }

    /// The words for the student.
    pub fn feedback(&self) -> String {
        match self.marks() {
            Some(marks) => marks.feedback.clone(),
            None => format!("Not marked: {}\n", self.note()),
        }
    }

    /// Gradescope's results.json. Work that is not marked has only an `output`.
    pub fn json(&self) -> String {
        match self.marks() {
            Some(marks) => marks.json.clone(),
            None => json!({"output": self.feedback().trim(), "output_format": "text"}).to_string(),
        }
    }
}

/// The results of one submission.
#[derive(Default, Deserialize)]
pub struct Results {
    /// The points earned.
    pub score: f64,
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
    /// The tests that failed.
    fn failed(&self) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(|test| test.status == Some(Verdict::Failed))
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
