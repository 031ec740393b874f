//! The autograder's results, for a student and for a class.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Deserialize;
use unicode_width::UnicodeWidthStr;

use crate::output::{ALERT, BOLD, DIM, ERROR, GOOD};
use crate::text::{counted, printable};

/// What is read of Gradescope's results.json.
#[derive(Deserialize)]
pub(super) struct Results {
    score: f64,
    output: String,
    tests: Vec<Test>,
}

#[derive(Deserialize)]
struct Test {
    name: String,
    tags: [String; 1],
    /// There is none if it was not run.
    status: Option<Verdict>,
    score: Option<f64>,
    max_score: Option<f64>,
    output: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Passed,
    Failed,
}

const COLUMNS: [&str; 9] = [
    "make_track",
    "move",
    "play",
    "bans",
    "imports",
    "docstring",
    "play_calls_move",
    "ruff",
    "loading",
];

impl Results {
    pub(super) fn passed(&self) -> bool {
        self.failed().next().is_none()
    }

    fn failed(&self) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(|test| test.status == Some(Verdict::Failed))
    }

    fn max_score(&self) -> f64 {
        // Tenths of points should add up to what they would on paper.
        let sum: f64 = self.tests.iter().filter_map(|test| test.max_score).sum();
        (sum * 1e6).round() / 1e6
    }

    /// What went wrong, on one line.
    fn note(&self) -> String {
        let failed = Vec::from_iter(self.failed().map(|test| &*test.tags[0])).join(", ");
        match self.output.lines().next() {
            Some(fault) => fault.into(),
            None if failed.is_empty() => failed,
            None => format!("Failed: {failed}"),
        }
    }
}

pub(super) fn write_feedback(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    if !results.output.is_empty() {
        writeln!(out, "{ALERT}{}{ALERT:#}\n", results.output)?;
    }
    for test in &results.tests {
        let (style, word) = match test.status {
            Some(Verdict::Passed) => (GOOD, "passed"),
            Some(Verdict::Failed) => (ERROR, "FAILED"),
            None => (DIM, "not run"),
        };
        let points = test.score.zip(test.max_score).map(|(got, most)| format!(" ({got}/{most})"));
        writeln!(out, "{style}{word:<7}{style:#} {}{}", test.name, points.unwrap_or_default())?;
        if test.status != Some(Verdict::Passed) {
            test.output.lines().try_for_each(|line| writeln!(out, "          {line}"))?;
        }
    }
    writeln!(out, "\n{BOLD}Score: {} of {}{BOLD:#}", results.score, results.max_score())
}

pub(super) fn write_summary(out: &mut dyn Write, class: &[(PathBuf, Results)]) -> io::Result<()> {
    let names = Vec::from_iter(class.iter().map(|(path, _)| printable(&path.to_string_lossy())));
    let widest = names.iter().map(|name| name.width()).max().unwrap_or(0);
    for (name, (_, results)) in names.iter().zip(class) {
        let (gap, score) =
            (widest - name.width(), format!("{}/{}", results.score, results.max_score()));
        writeln!(
            out,
            "{}",
            format!("{name}{:gap$}  {score:>8}  {}", "", results.note()).trim_end()
        )?;
    }
    let passed = class.iter().filter(|(_, results)| results.passed()).count();
    let mean = class.iter().map(|(_, results)| results.score).sum::<f64>() / class.len() as f64;
    let submissions = counted(class.len() as u64, "submission");
    writeln!(
        out,
        "\n{BOLD}{passed} of {submissions} passed. The mean score is {mean:.1}.{BOLD:#}"
    )?;
    let mut tests = class.iter().flat_map(|(_, results)| &results.tests);
    if let Some(skipped) = tests.find(|test| test.status.is_none()) {
        writeln!(out, "{}: {}", skipped.name, skipped.output)?;
    }
    if passed < class.len() {
        writeln!(out, "{DIM}For a student's feedback, grade that submission alone.{DIM:#}")?;
    }
    Ok(())
}

pub(super) fn write_csv(out: &mut dyn Write, class: &[(PathBuf, Results)]) -> io::Result<()> {
    writeln!(out, "submission,score,max_score,{},note", COLUMNS.join(","))?;
    for (path, results) in class {
        let cell = |column| match results.tests.iter().find(|test| test.tags[0] == column) {
            Some(Test { score: Some(score), .. }) => score.to_string(),
            Some(Test { status: Some(Verdict::Passed), .. }) => "passed".into(),
            Some(Test { status: Some(Verdict::Failed), .. }) => "failed".into(),
            _ => String::new(),
        };
        let (name, note) = (text_cell(&path.to_string_lossy()), text_cell(&results.note()));
        let (score, most, cells) =
            (results.score, results.max_score(), COLUMNS.map(cell).join(","));
        writeln!(out, "{name},{score},{most},{cells},{note}")?;
    }
    Ok(())
}

/// Students name their own folders, and a spreadsheet would run a name like `=1+1`.
fn text_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = format!("{guard}{}", printable(text));
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
